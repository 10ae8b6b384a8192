import pytest

from table.rules import fairness, proof
from tests.support import view

SEED, OTHER = "a" * 64, "b" * 64


@pytest.fixture
def scene(casino):
    table, (ann, bo) = casino.table(step_seconds=0.1), casino.join("Ann", "Bo")
    pledge = fairness.pledge_of(table.until("betting")["commitment"], SEED)
    table.do(ann, "pledge", pledge=pledge)
    return table, ann, bo, pledge


def record(table):
    table.until("result")
    return view.record(table.play, "test")


def test_pledges_are_one_each_distinct_and_before_the_lock(scene):
    table, ann, bo, pledge = scene
    assert table.refusal(ann, "pledge", pledge=OTHER) == "already_pledged"
    assert table.refusal(bo, "pledge", pledge=pledge) == "pledge_copied"
    assert table.refusal(ann, "reveal", seed=SEED) == "reveal_early"
    assert table.until("locked")["pledges"] == [pledge]
    assert table.refusal(bo, "pledge", pledge=OTHER) == "betting_closed"
    assert table.refusal(ann, "reveal", seed=OTHER) == "wrong_seed"
    assert table.refusal(bo, "reveal", seed=SEED) == "wrong_seed"


def test_the_first_32_pledges_count_and_are_listed_sorted(casino, scene):
    table, _, bo, _ = scene
    table.bet(bo, tie=1)
    for number, player in enumerate(casino.join(*(f"Guest {n}" for n in range(31)))):
        table.bet(player, tie=1)
        table.do(player, "pledge", pledge=fairness.digest(number))
    assert table.refusal(bo, "pledge", pledge=OTHER) == "pledges_full"
    listed = table.until("locked")["pledges"]
    assert (len(listed), listed) == (32, sorted(listed))


def test_the_round_goes_on_as_soon_as_every_seed_is_in(scene):
    table, ann, _, pledge = scene
    locked = table.until("locked")
    table.do(ann, "reveal", seed=SEED)
    assert table.until("card")["at"] - locked["at"] == 100
    played = record(table)
    assert (played["pledges"], proof.check(played)) == ([{"pledge": pledge, "seed": SEED}], [])


def test_a_late_reveal_changes_nothing_even_after_a_restart(scene):
    table, ann, _, pledge = scene
    locked = table.until("locked")
    assert table.until("card")["at"] - locked["at"] == 1500
    cards = table.play.undealt
    table.look(resuming=True)
    assert table.refusal(ann, "reveal", seed=SEED) == "reveal_late"
    assert table.play.undealt == cards
    assert record(table)["pledges"] == [{"pledge": pledge, "seed": None}]
    assert table.frames("result")[0]["seeds"] == {"pledged": 1, "missing": 1}


@pytest.mark.parametrize(("connected", "wait"), [(True, 1500), (False, 5000)])
def test_a_dealer_that_resumes_at_the_lock_starts_the_wait_again(casino, scene, connected, wait):
    table, ann, *_ = scene
    table.present = {ann} if connected else set()
    table.until("locked")
    casino.time.now += 60_000
    table.look(resuming=True)
    assert table.next_look == casino.time.now + wait
    table.do(ann, "reveal", seed=SEED)
    assert record(table)["pledges"][0]["seed"] == SEED


def test_people_with_no_stake_get_four_places_and_a_bettors_seed_still_counts(casino, scene):
    table, ann, bo, _ = scene
    guests = casino.join(*(f"Guest {n}" for n in range(32)))
    answers = [table.refusal(guest, "pledge", pledge=fairness.digest(guest.pk)) for guest in guests]
    assert answers == [None] * 3 + ["pledges_full"] * 29
    table.bet(ann, tie=1)  # which frees the place that she took with no stake
    assert table.refusal(guests[3], "pledge", pledge=OTHER) is None
    table.bet(bo, tie=1)
    table.do(bo, "pledge", pledge=fairness.pledge_of(table.play.commitment, OTHER))
    table.until("locked")
    table.do(bo, "reveal", seed=OTHER)
    assert OTHER in [entry["seed"] for entry in record(table)["pledges"]]


def test_three_missing_seeds_in_a_row_bar_a_player_for_ten_rounds(casino):
    table, [ann] = casino.table(), casino.join("Ann")

    def pledges(revealing=False):
        opening = table.until("betting")
        table.bet(ann, tie=1)
        taken = not table.refusal(ann, "pledge", pledge=fairness.pledge_of(opening["commitment"], SEED))
        table.until("locked")
        if taken and revealing:
            table.do(ann, "reveal", seed=SEED)
        return taken

    assert [pledges(), pledges(), pledges(revealing=True), pledges(), pledges(), pledges()] == [True] * 6
    assert [pledges() for _ in range(12)] == [False] * 10 + [True, False]
