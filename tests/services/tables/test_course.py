"""A host finishes a game early, starts it again, or changes what the next one is."""

from itertools import pairwise

import pytest

from table.models import Round, Shoe, Tournament
from table.services.money import audit
from table.services.play import snapshots
from table.services.play.transactions import lock_table
from table.services.players import moderation
from table.services.tables import controls
from tests.services.tournaments.test_who_is_placed import play_out
from tests.support.evening import Evening

PARTY = {"format": "party", "tournament_rounds": 24}
KINDS = [PARTY, PARTY | {"style": "big"}, {"tournament_rounds": 24}, {"style": "chemin", "tournament_rounds": 24}, {}]


def open_a_hand(night):
    """With a stake from the host and from the first guest."""
    table, (host, guest, *_) = night.table, night.people
    table.present = set(night.people)
    night.order("start")
    if table.row.style != "chemin":
        table.until("betting")
        table.bet(host, player=100)
        table.bet(guest, banker=50)
        return
    for person in (host, guest):
        table.do(person, "sit")
    table.until("turn")
    table.do(host, "bank", amount=10_000)
    table.until("turn")


def lock_it(night):
    if night.table.row.style == "chemin":
        night.table.do(night.people[1], "banco")
    night.table.until("locked")


@pytest.mark.parametrize("kind", KINDS)
def test_finishing_plays_the_hand_out_and_keeps_the_result(casino, kind):
    night = Evening(casino, "Ann", **kind)
    open_a_hand(night)
    night.order("finish")
    night.order("finish", on=False)
    assert [step["table"]["ending"] for step in night.table.frames("table")[-2:]] == ["finish", None]
    night.order("finish")
    lock_it(night)
    play_out(night)
    kept = Tournament.objects.get()
    assert (kept.hands, night.table.row.ending, night.reason("finish")) == (1, "", "no_game")
    assert {player: chips / 100 for player, _, chips in kept.places} == {
        who.pk: night.table.chips(who) for who in night.people
    }
    assert audit.run().problems == []


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("locked", [False, True])
def test_a_restart_keeps_no_result_and_waits_for_start_with_full_stacks(casino, kind, locked):
    night = Evening(casino, "Ann", **kind)
    table = night.table
    open_a_hand(night)
    if locked:
        lock_it(night)
    for _ in range(2):
        night.order("restart")
    if locked:
        assert night.reason("start") == "restarting"
        table.until("result")
        table.until("table")
    assert (table.row.status, table.row.rounds_played, table.row.tournament_number, table.play) == (
        "waiting",
        0,
        1,
        None,
    )
    assert [table.chips(who) for who in night.people] == [1000, 1000]
    assert (
        Tournament.objects.count(),
        Round.objects.filter(sealed=True).count(),
        Round.objects.get().ended_at is None,
    ) == (0, 0, False)
    open_a_hand(night)
    lock_it(night)
    table.until("result")
    assert (list(Shoe.objects.order_by("serial").values_list("serial", flat=True)), audit.run().problems) == (
        [1, 2],
        [],
    )


def test_the_next_game_can_be_of_any_kind_and_the_one_in_play_does_not_change(casino):
    night = Evening(casino, "Ann", **PARTY)
    table = night.table
    games = [
        ("party", 24, "mini"),
        ("rounds", 3, "chemin"),
        ("open", 0, "big"),
        ("party", 8, "big"),
        ("open", 0, "chemin"),
    ]
    for (_, hands, style), (following, next_hands, next_style) in pairwise(games):
        open_a_hand(night)
        night.order("next_game", format=following, tournament_rounds=next_hands, style=next_style)
        night.order("finish")
        lock_it(night)
        play_out(night)
        assert (table.row.tournament_rounds, table.play.terms.style) == (hands, style)
        night.order("play_again")
        assert (table.row.status, table.row.tournament_rounds, table.row.public_terms().style) == (
            "waiting",
            next_hands,
            next_style,
        )
    assert list(Tournament.objects.order_by("number").values_list("format", flat=True)) == [
        name for name, _, _ in games[:4]
    ]
    assert (table.row.decks, audit.run().problems) == (6, [])


def test_before_start_the_next_game_is_this_one_and_a_wrong_choice_changes_nothing(casino):
    night = Evening(casino, "Ann", **PARTY)
    wrong = [{"style": "chemin"}, {"tournament_rounds": 3}, {"tournament_rounds": 501}, {"format": "poker"}]
    assert [night.reason("next_game", **each) for each in wrong] == [
        "needs_house_bank",
        "hands",
        "hands",
        "bad_request",
    ]
    night.order("next_game", tournament_rounds=8, rebuys=True)
    night.order("start")
    assert (night.table.state.party.hands, night.table.state.party.rebuys) == (8, True)


def test_a_pinned_announcement_is_there_for_those_who_come_later(casino):
    night = Evening(casino)
    night.order("announce", text=" Prizes  at ten ", pin=True)
    night.order("announce", text="Pizza")
    assert snapshots.admit(night.table.pk, [None], 0).public["table"]["pinned"] == "Prizes at ten"
    night.order("unpin")
    assert night.table.frames("table")[-1]["table"]["pinned"] == ""


@pytest.mark.parametrize("kind", [PARTY, {"tournament_rounds": 24}])
def test_a_leader_who_is_banned_in_the_last_hand_does_not_win(casino, kind):
    casino.stack("2s 9c 3h Kd")
    night = Evening(casino, "Ann", **kind)
    open_a_hand(night)
    night.order("finish")
    moderation.set_banned("op", night.people[1], True)
    play_out(night)
    assert Tournament.objects.get().places == [[night.host.pk, 1, 90_000]]


def test_an_operators_change_of_style_cannot_make_the_next_game_a_party_of_chemin_de_fer(casino):
    night = Evening(casino, "Ann")
    night.order("next_game", format="party", tournament_rounds=8)
    with lock_table(night.table.pk) as transaction:
        controls.configure(transaction, "op", style="chemin")
    night.order("restart")
    assert (night.table.row.format, night.table.row.style) == ("party", "mini")
