"""The dealer's turns at a stored table."""

import json
from dataclasses import replace

import msgspec
import pytest

from table.game import state
from table.game.terms import FIRST_ODDS
from table.models import Round, Shoe, Step, Table
from table.rules import bets, fairness, proof
from table.services.dealer import leases
from table.services.money import audit
from table.services.play import snapshots
from table.services.players import erasure, players
from table.services.status import presence, stakes


def test_a_shoe_is_burned_dealt_to_the_cut_card_and_replaced(casino):
    table = casino.table(decks=1)
    table.until("shoe")
    table.until("shoe")
    first = Shoe.objects.get(table=table.pk, serial=1)
    records = [played.record for played in first.rounds.order_by("number")]
    left = [sum(record["remaining"]) - first.burn["burned"] for record in records]
    assert left[0] == 51 - first.burn["burned"]
    assert left[-1] <= 14 < left[-2]
    assert [frame["last_hand"] for frame in table.frames("betting")] == [False] * (len(records) - 1) + [True]
    assert proof.check({"format": 1, "shoe": first.pk, "decks": 1, "burn": first.burn, "rounds": records}) == []
    assert table.frames("shoe")[-1]["roads"]["beads"] == []


def test_an_unwatched_table_finishes_its_round_and_then_writes_nothing(casino):
    table = casino.table()
    [ann] = casino.join("Ann")
    table.until("betting")
    table.bet(ann, player=10)
    table.watched = False
    table.until("result")
    casino.time.now = table.next_look
    steps = Step.objects.count()
    table.look()
    assert (table.next_look, table.row.awake, Step.objects.count(), Round.objects.count()) == (None, False, steps, 1)
    assert audit.run().problems == []


@pytest.mark.parametrize("style", ["mini", "big"])
def test_the_lock_stores_each_pledgers_final_stakes(casino, style):
    table, (ann, bo) = casino.table(style=style), casino.join("Ann", "Bo")
    table.until("betting")
    for player in (ann, bo):
        table.bet(player, player=5)
    table.do(ann, "pledge", pledge="a" * 64)
    table.until("locked")
    assert {player: told["stakes"] for player, told in table.steps("locked")[0].private.items()} == {
        str(ann.pk): {"player": 500}
    }


def test_a_new_paytable_applies_to_new_rounds_and_the_old_ones_still_pass_the_audit(casino, monkeypatch):
    table, [ann] = casino.table(side_bets=["big", "small"]), casino.join("Ann")

    def play(while_betting=lambda: None):
        table.until("betting")
        table.bet(ann, big=100, small=100)
        while_betting()
        result = table.until("result")
        return result["bettors"][0]["returned"] / 100, "big" in result["winning_spots"]

    def raise_the_odds():
        for spot in ("big", "small"):
            monkeypatch.setitem(bets.SPOTS, spot, replace(bets.SPOTS[spot], odds=(300,)))

    play()
    unnamed = Round.objects.get()
    del unnamed.record["terms"]["odds"]  # as the first release stored it
    unnamed.save()
    assert play(raise_the_odds) in [(154, True), (250, False)]
    assert play()[0] == 400
    assert (audit.run().problems, FIRST_ODDS["big"]) == ([], (54,))


def test_a_state_from_a_later_release_is_never_overwritten(casino):
    table, [ann] = casino.table(), casino.join("Ann")
    table.until("betting")
    stored = json.loads(table.row.state_json)
    later = json.dumps(stored | {"version": stored["version"] + 1, "sealed": {}})
    Table.objects.filter(pk=table.pk).update(state_json=later)
    for write in (table.look, lambda: table.do(ann, "chat", text="hello")):
        with pytest.raises(state.NewerState, match="Run the newer release"):
            write()
    assert table.row.state_json == later


def test_a_field_added_to_the_stored_state_comes_with_a_new_version():
    def count_fields(kind):
        inner = [getattr(kind, name, None) for name in ("item_type", "value_type")] + list(getattr(kind, "types", ()))
        fields = getattr(kind, "fields", ())
        return len(fields) + sum(count_fields(part) for part in [*inner, *(f.type for f in fields)] if part)

    assert (state.STATE_VERSION, count_fields(msgspec.inspect.type_info(state.TableState))) == (5, 192)


def test_marks_and_leases_from_before_the_clock_went_back_have_lapsed(casino):
    table, (ann, idler) = casino.table(), casino.join("Ann", "Idler")
    table.present = {ann, idler}
    for _ in range(3):
        table.until("betting")
    leases.renew("a dealer that dies")
    casino.time.now -= 3_600_000
    assert (leases.live_dealers().exists(), presence.is_watched(table.pk)) == (False, False)
    table.look()
    table.bet(ann, tie=1)
    table.do(ann, "ready")
    asked_at = casino.time.now
    assert table.until("locked")["at"] == asked_at


@pytest.mark.parametrize(
    ("change", "name"), [(erasure.delete, "—"), (lambda player: players.rename(player, "Anna"), "Anna")]
)
def test_a_table_that_rests_on_a_result_shows_todays_names(casino, change, name):
    table, [ann] = casino.table(style="big"), casino.join("Ann Before")
    table.until("betting")
    table.bet(ann, player=10)
    table.until("result")
    change(ann)
    public = snapshots.admit(table.pk, [], table.row.seq).public
    assert public["round"]["result"]["bettors"][0]["nickname"] == name
    assert "Ann Before" not in json.dumps([public, stakes.frame(table.pk)])


def test_a_crowd_is_named_by_its_largest_and_latest_bettors_and_listed_in_pages(casino, monkeypatch):
    table, crowd = casino.table(), casino.join(*(f"Guest {number}" for number in range(30)))
    table.present = set(crowd)
    table.until("betting")
    for number, player in enumerate(crowd):
        table.bet(player, tie=100 - number)
    for player in (crowd[0], crowd[21], crowd[29]):
        table.do(player, "ready")
    frame, ids = stakes.frame(table.pk), [player.pk for player in crowd]
    assert [[who["player"] for who in frame[part]] for part in ("bettors", "latest")] == [ids[:20], ids[24:]]
    assert (frame["ready"], frame["totals"]["tie"]["bettors"]) == ([ids[0], ids[29]], 30)
    monkeypatch.setattr(presence, "PEOPLE_PER_PAGE", 20)
    first, after = presence.people(table.pk, 0)
    rest, end = presence.people(table.pk, after)
    assert ([who.player for who in first + rest], end) == (ids, None)


def test_a_command_that_moves_the_deadline_does_not_hide_a_clock_that_went_back(casino):
    table, [ann] = casino.table(), casino.join("Ann")
    commitment = table.until("betting")["commitment"]
    table.do(ann, "pledge", pledge=fairness.pledge_of(commitment, "a" * 64))
    table.until("locked")
    casino.time.now -= 3_600_000
    set_back_to = casino.time.now
    table.do(ann, "reveal", seed="a" * 64)
    assert table.until("card")["at"] - set_back_to == 1200
