"""Tournaments at a stored table: starting, ending, their kept results and their books."""

import pytest

from table.game.formats import simple
from table.game.frames import plain
from table.models import Bet, Round, Tournament, Wager
from table.rules import proof
from table.services.money import audit, sealed
from table.services.play.transactions import lock_table
from table.services.status import stakes, standings
from table.services.tables import controls, invitations


@pytest.fixture
def party(casino):
    def make(guests=1, **settings):
        people = casino.join("Host", *(f"Guest {number}" for number in range(guests)))
        made = {"name": "Cup", "format": "party", "tournament_rounds": 4} | settings
        table = casino.at(invitations.host_table(people[0], **made))
        for guest in people[1:]:
            invitations.enrol(table.pk, guest)
        return table, *people

    return make


def play_to_the_end(table):
    while table.row.status != "finished":
        table.look()
        table.casino.time.now = max(table.casino.time.now, table.next_look)


def test_a_party_needs_two_and_whoever_comes_after_start_watches_until_let_in(casino, party):
    table, host = party(guests=0)
    assert table.refusal(host, "host", action="start") == "too_few_players"
    early, late = casino.join("Early", "Late")
    invitations.enrol(table.pk, early)
    table.do(host, "host", action="start")
    assert table.until("betting")["terms"]["minimum"] == 2000
    invitations.enrol(table.pk, late)
    assert (table.chips(late), table.refusal(late, "bet", stakes={"player": 2000})) == (0, "not_playing")
    assert [who["nickname"] for who in stakes.frame(table.pk)["sealed"]["awaited"]] == ["Host", "Early"]
    table.do(host, "host", action="admit", player=late.pk)
    table.bet(late, player=1000)


def test_a_result_is_kept_and_play_again_starts_a_new_one(casino, party):
    table, host, guest = party()
    for winner, loser in ((host, guest), (guest, host)):
        casino.stack("2s 9c 3h Kd")
        table.do(host, "host", action="start")
        table.until("betting")
        table.bet(loser, player=1000)
        table.bet(winner, banker=20)
        play_to_the_end(table)
        assert standings.of_table(table.pk)["rows"][0]["player"] == winner.pk
        table.do(host, "host", action="play_again")
        assert (table.row.status, table.chips(loser), table.state.party) == ("waiting", 1000, None)
    kept = [plain(standings.kept_rows(tournament)) for tournament in Tournament.objects.order_by("number")]
    assert [[(row["place"], row["nickname"], row["chips"]) for row in rows] for rows in kept] == [
        [(1, "Host", 102_000), (2, "Guest 0", 0)],
        [(1, "Guest 0", 102_000), (2, "Host", 0)],
    ]


def test_a_finished_table_that_is_closed_and_reopened_is_still_finished(party):
    table, host, _ = party(format="", tournament_rounds=1)
    table.do(host, "host", action="start")
    play_to_the_end(table)
    table.do(host, "host", action="close")
    with lock_table(table.pk) as transaction:
        controls.reopen(transaction, "operator")
    table.look()
    assert (table.row.status, Tournament.objects.count()) == ("finished", 1)


def test_the_audit_and_the_proof_know_automatic_bets_forfeits_and_rounding(party):
    table, host, guest = party(starting_stack=1051, side_bets=["big", "small"], tournament_rounds=24)
    table.do(host, "host", action="start")
    for _ in range(4):
        table.until("betting")
        table.bet(host, banker=21, big=1, small=1)
        table.until("result")
    records = [played.record for played in Round.objects.order_by("pk")]
    assert [record["automatic"] for record in records] == [
        [{"player": guest.pk, "stakes": {spot: 2100}}] for spot in ("banker", "banker", "forfeit", "forfeit")
    ]
    assert table.steps("locked")[-1].private[str(guest.pk)]["automatic"]
    assert (table.chips(host) % 1, audit.run().problems) == (0, [])
    for staked in ({"forfeit": 2200}, {"player": 2100}, {"banker": 2050}):
        altered = records[-1] | {"automatic": [{"player": guest.pk, "stakes": staked}]}
        assert [flaw.code for flaw in proof.check(altered)] == ["automatic"]
    Round.objects.filter(pk=records[-1]["round"]).update(record=records[-1] | {"automatic": []})
    assert "forfeited chips, and the record does not say so" in audit.run().problems[0]
    assert Wager.objects.filter(player=guest).last().returned == 0


def test_a_chemin_de_fer_tournament_ends_when_one_player_has_all_the_chips(casino, party):
    table, host, guest = party(format="", style="chemin", starting_stack=100)
    casino.stack("2s 9c 3h Kd")
    for player in (host, guest):
        table.do(player, "sit")
    table.do(host, "host", action="start")
    table.until("turn")
    table.do(host, "bank", amount=10_000)
    table.until("turn")
    table.do(guest, "banco")
    assert table.until("table")["table"]["status"] == "finished"
    assert Tournament.objects.get().places == [[host.pk, 1, 19_500], [guest.pk, 2, 0]]


def test_it_also_ends_when_the_only_other_stack_stays_out_of_the_seats(casino, party):
    table, host, guest, _ = party(guests=2, format="", style="chemin", starting_stack=100)
    casino.stack("2s 9c 3h Kd")
    for player in (host, guest):
        table.do(player, "sit")
    table.do(host, "host", action="start")
    table.until("turn")
    table.do(host, "bank", amount=10_000)
    table.until("turn")
    table.do(guest, "banco")
    decided = table.until("result")["at"]
    play_to_the_end(table)
    assert simple.NO_COUP_MS <= Tournament.objects.get().ended_at - decided < simple.NO_COUP_MS + 60_000


@pytest.mark.parametrize("kind", [{"format": "", "tournament_rounds": 1}, {}])
def test_closing_on_the_deciding_cards_keeps_the_result(casino, party, kind):
    table, host, guest = party(**kind)
    casino.stack("2s 9c 3h Kd")
    table.do(host, "host", action="start")
    table.until("betting")
    table.bet(guest, player=1000)
    table.bet(host, banker=20)
    table.until("card")
    table.do(host, "host", action="close")
    while table.next_look:
        casino.time.now = table.next_look
        table.look()
    table.look()
    assert (table.row.status, Tournament.objects.get().places[0][:2]) == ("closed", [host.pk, 1])


def test_a_cancelled_hand_stays_sealed_until_the_tournament_is_over(party):
    table, host, guest = party()
    table.do(host, "host", action="start")
    cancelled = table.until("betting")["round"]
    table.bet(guest, player=333)
    with lock_table(table.pk) as transaction:
        controls.cancel_round(transaction, "operator")
    table.until("locked")
    assert not sealed.without_sealed(Bet.objects.filter(round=cancelled)).exists()
    play_to_the_end(table)
    assert sealed.without_sealed(Bet.objects.filter(round=cancelled)).exists()
