"""What is kept of a hand once its first hour is over, and its first month."""

import pytest

from table.models import Bet, OldBets, Receipt, Replay, Round, Step
from table.rules.fairness import pledge_of
from table.services.common import clock, db
from table.services.money import audit, kept_bets
from table.services.play import replays
from table.services.site import housekeeping
from tests.support.heats import Heats


def prune_after(casino, ms):
    casino.time.now += ms
    housekeeping.prune()


@pytest.mark.parametrize("style", ["mini", "big"])
def test_a_replay_is_the_same_once_its_steps_are_packed(casino, client, style):
    table, people = casino.table(style=style), casino.join("Ann", "Bo")
    opened = table.until("betting")
    for person, seed in zip(people, "ab", strict=True):
        table.bet(person, player=5)
        table.do(person, "pledge", pledge=pledge_of(opened["commitment"], seed * 64))
    table.until("locked")
    table.do(people[0], "reveal", seed="a" * 64)
    table.until("result")
    in_play, number = table.until("betting")["round"], opened["round"]
    story, shown = replays.frames_of(number), client.get(f"/rounds/{number}/").context["steps"]
    assert set(story[-1]["proof"]["seeds"]) == {"a" * 64, None}

    prune_after(casino, clock.HOUR_MS - 60_000)
    assert not Replay.objects.exists()
    prune_after(casino, 60_000)
    assert set(Step.objects.values_list("round", flat=True)) == {in_play}
    assert (replays.frames_of(number), client.get(f"/rounds/{number}/").context["steps"]) == (story, shown)
    assert replays.locked_at(number) == story[1]["at"]
    assert audit.run().problems == []


def test_two_dealers_who_pack_one_round_keep_one_replay(casino):
    number = casino.table().until("result")["round"]
    story = replays.frames_of(number)
    for packed in [replays.pack([number]) for _ in range(2)]:
        with db.writing():
            replays.replace_steps(packed)
    assert (replays.frames_of(number), Replay.objects.count()) == (story, 1)


def test_a_packed_round_that_nobody_bet_on_goes_with_its_shoe(casino):
    table = casino.table(decks=1)
    table.until("result")
    table.until("shoe")
    prune_after(casino, 2 * clock.HOUR_MS)
    assert Replay.objects.count() == Round.objects.count() > 0
    prune_after(casino, 31 * clock.DAY_MS)
    assert Replay.objects.count() == Round.objects.count() == 0


def test_a_bets_id_is_remembered_after_its_receipt_has_gone(casino):
    table, [ann, bo] = casino.table(), casino.join("Ann", "Bo")
    bet = {"id": "once", "round": table.until("betting")["round"], "stakes": {"player": 100}}
    table.do(ann, "bet", **bet)
    prune_after(casino, 2 * clock.HOUR_MS)
    assert not Receipt.objects.exists()
    assert table.do(ann, "bet", **bet)["stakes"] == {"player": 100}
    assert table.refusal(ann, "bet", **bet | {"stakes": {"player": 200}}) == "id_reused"
    assert table.refusal(ann, "chat", id="once", text="hello") == "id_reused"
    assert table.do(bo, "bet", **bet)["stakes"] == {"player": 100}


def test_so_is_that_of_a_bet_by_which_someone_entered_a_heat(casino):
    night = Heats(casino, "Late")
    night.table.present = {night.host}
    night.table.look()
    night.order("start")
    night.hand(Host=20)
    bet = {"id": "in", "round": night.table.until("betting")["round"], "stakes": {"player": 5000}}
    first = night.table.do(night["Late"], "bet", **bet)
    prune_after(casino, 2 * clock.HOUR_MS)
    assert night.table.do(night["Late"], "bet", **bet) == first


def test_old_bets_are_packed_and_the_panel_the_audit_and_their_owners_stay_whole(casino, admin_client):
    table, [ann, bo] = casino.table(), casino.join("Ann", "Bo")
    number = table.until("betting")["round"]
    for person, stakes in ((ann, {"player": 5}), (bo, {"tie": 7}), (ann, {"banker": 9})):
        table.bet(person, **stakes)
    table.do(bo, "undo")
    table.until("result")
    table.until("betting")
    table.bet(ann, tie=1)

    def in_the_panel(**query):
        rows = admin_client.get(f"/admin/table/round/{number}/change/", query).context["bets"]
        return [(time, bet.pk, bet.player, bet.stakes, cause) for time, bet, cause in rows]

    before = in_the_panel()
    assert [cause for *_, cause in before] == [None, "taken back", None]
    prune_after(casino, 29 * clock.DAY_MS)
    assert not OldBets.objects.exists()
    prune_after(casino, 2 * clock.DAY_MS)
    kept_bets.pack(number)  # as a second dealer would
    assert (Bet.objects.get().stakes, OldBets.objects.count()) == ({"tie": 100}, 1)
    assert (in_the_panel(), in_the_panel(nickname="bo")) == (before, before[1:2])
    assert admin_client.get("/admin/table/round/", {"q": "Bo"}).context["cl"].result_list.get().pk == number
    assert audit.run().problems == []
    OldBets.objects.update(bets=OldBets.objects.get().bets[1:])
    assert "the bets and the chips debited disagree" in audit.run().problems[0]
