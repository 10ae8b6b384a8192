import pytest

HOUR = 3_600_000


@pytest.mark.parametrize(
    ("reached", "following", "wait"),
    [
        ("shoe", "betting", 0),
        ("betting", "locked", 15_000),
        ("locked", "dealt", 1200),
        ("dealt", "dealt", 0),
        ("turn", "choice", 10_000),
        ("card", "card", 0),
        ("result", "betting", 0),
    ],
)
@pytest.mark.parametrize("restarted", [False, True])
def test_a_clock_that_is_set_back_only_starts_the_current_wait_again(casino, reached, following, wait, restarted):
    table, [ann] = casino.table(style="big"), casino.join("Ann")
    table.present = {ann}
    table.until("shoe")
    if reached != "shoe":
        table.until("betting")
        table.bet(ann, player=10)
    if reached not in ("shoe", "betting"):
        table.until(reached)
    casino.time.now -= HOUR
    set_back_to, steps = casino.time.now, len(table.steps())
    table.look(resuming=restarted)
    if len(table.steps()) == steps:
        table.until(following)
    step = table.steps()[steps].frame
    assert (step["type"], step["at"] - set_back_to) == (following, wait)
