"""How fast one person may change their stakes."""

from table.services.commands import stake_limits
from tests.support.evening import Evening

CHIP = {"player": 100}


def test_betting_and_undoing_is_limited_for_the_person_at_all_their_tables(casino):
    evening = Evening(casino)
    ann, tables = evening.host, [evening.table, casino.table()]
    for table in tables:
        table.until("betting")
    taps = [(table, *tap) for _ in range(60) for table in tables for tap in (("bet", {"stakes": CHIP}), ("undo", {}))]
    codes = [table.refusal(ann, kind, **fields) for table, kind, fields in taps]
    assert codes.count(None) == stake_limits.MOST_BEYOND + 2 * stake_limits.FREE_IN_A_ROUND
    assert set(codes) == {None, "rate_limited"}
    assert [tables[0].refusal(ann, kind) for kind in ("clear", "ready")] == [None, None]
    casino.time.now += stake_limits.WINDOW_MS
    tables[0].until("betting")
    tables[0].bet(ann, player=1)


def test_a_resent_bet_is_acknowledged_whatever_the_limit_and_a_long_id_counts_for_more(casino):
    table, [ann] = casino.table(), casino.join("Ann")
    table.until("betting")
    codes = [table.refusal(ann, "bet", id=f"{number:龙>64}", stakes=CHIP) for number in range(60)]
    assert 30 <= codes.count(None) <= 42
    assert table.refusal(ann, "bet", id=f"{0:龙>64}", stakes=CHIP) is None


def test_a_fast_tapper_and_a_bot_at_a_fast_table_are_never_refused(casino):
    [ann, bot], usual, fast = (
        casino.join("Ann", "Bot"),
        casino.table(),
        casino.table(betting_seconds=0.02, step_seconds=0.02),
    )
    for _ in range(3):
        usual.until("betting")
        for tap in range(150):  # ten a second, for the whole of the betting time
            casino.time.now += 99
            usual.do(ann, "undo") if tap % 2 else usual.bet(ann, player=1)
    for _ in range(25):
        fast.until("betting")
        for _ in range(4):
            fast.bet(bot, banker=1)
            fast.do(bot, "undo")


def test_the_hours_limit_outlasts_the_short_one(casino, monkeypatch):
    monkeypatch.setattr(stake_limits, "MOST_AN_HOUR", 5)
    table, [ann] = casino.table(betting_seconds=3600), casino.join("Ann")
    table.until("betting")
    codes = []
    for _ in range(20):
        casino.time.now += stake_limits.WINDOW_MS
        codes.append(table.refusal(ann, "bet", stakes=CHIP))
    assert codes == [None] * 17 + ["rate_limited"] * 3
