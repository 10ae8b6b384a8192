"""What a game with the computer keeps from one visit to the next."""

import pytest

from table.game.state import Phase
from table.models import Table
from table.services.common import clock
from table.services.computers import bests, practice
from table.services.money import audit
from table.services.play.transactions import lock_table
from table.services.site import housekeeping
from table.services.tables import controls, invitations

PLAYER_WINS = "9s 2c Kd 3h"


@pytest.fixture
def ann(casino, joined):
    casino.stack(PLAYER_WINS)
    return joined("Ann")


def start(casino, ann, game):
    table = casino.at(practice.start(ann.player, game))
    table.present = {ann.player}
    return table


def play(table, player, /, **chips):
    table.until("betting")
    table.bet(player, **chips)
    table.until("result")


def leave_for_an_hour(table):
    table.present, table.watched = set(), False
    while table.next_look:
        table.casino.time.now = table.next_look
        table.look()
    table.casino.time.now += practice.ABANDONED_MS + 1
    assert (practice.close_abandoned(), table.row.status) == (1, "closed")


def test_a_game_keeps_its_stack_its_shoe_and_its_best_even_once_it_is_put_away(casino, ann):
    table = start(casino, ann, "mini")
    play(table, ann.player, player=300)
    play(table, ann.player, banker=100)
    shoe = table.state.shoe.id
    leave_for_an_hour(table)
    assert "1,200 chips · <span>best 1,300</span>" in ann.get("/").text
    again = start(casino, ann, "mini")
    assert (again.pk, again.until("betting")["shoe"], again.chips(ann.player)) == (table.pk, shoe, 1200)
    assert [problem for problem in audit.run().problems if "the seeds draw" not in problem] == []


def test_starting_another_game_leaves_a_friend_in_mid_bet_alone(casino, ann):
    table, [bo] = start(casino, ann, "mini"), casino.join("Bo")
    invitations.enrol(table.pk, bo)
    table.present.add(bo)
    table.until("betting")
    table.bet(bo, player=50)
    assert start(casino, ann, "big").pk != table.pk
    table.until("result")
    assert (table.row.status, table.chips(bo)) == ("open", 1050)


def test_a_table_that_the_operator_closed_stays_closed_and_the_best_outlasts_it(casino, ann):
    table = start(casino, ann, "mini")
    play(table, ann.player, player=300)
    with lock_table(table.pk) as transaction:
        controls.close(transaction, "op")
    assert bests.of_player(ann.player.pk)["mini"][:2] == (None, 130_000)
    fresh = start(casino, ann, "mini")
    assert (fresh.chips(ann.player), table.row.status) == (1000, "closed")
    assert bests.of_player(ann.player.pk)["mini"][:2] == (100_000, 130_000)


@pytest.mark.parametrize("way", ["lobby", "table"])
def test_someone_who_is_out_starts_again_at_once_and_keeps_their_best_place(casino, ann, way):
    table = start(casino, ann, "party")
    play(table, ann.player, banker=1000)
    table.until("betting")
    assert "Your best: 6th of 6" in ann.get("/").text
    if way == "lobby":
        start(casino, ann, "party")
    else:
        table.do(ann.player, "host", action="restart")
    assert (table.row.status, table.chips(ann.player)) == (Table.Status.OPEN, 1000)
    while table.row.status != "finished":
        if (now := table.state.live_play) and now.phase is Phase.BETTING and (chips := int(table.chips(ann.player))):
            table.ask(ann.player, "bet", stakes={"player": chips * 100})
        table.look()
        casino.time.now = max(casino.time.now, table.next_look)
    assert "Your best: 1st of 6" in ann.get("/").text


def test_a_tournament_goes_on_where_it_was_left(casino, ann):
    table = start(casino, ann, "party")
    play(table, ann.player, player=200)
    leave_for_an_hour(table)
    assert "Go on with 1,200 chips" in ann.get("/").text
    again = start(casino, ann, "party")
    assert (again.until("betting")["party"]["played"], again.chips(ann.player)) == (1, 1200)


def test_chemin_de_fer_gives_the_seat_back(casino, ann):
    table = start(casino, ann, "chemin")
    table.until("turn")
    leave_for_an_hour(table)
    seats = start(casino, ann, "chemin").until("turn")["circle"]["seats"]
    assert sorted(seat["computer"] for seat in seats if seat) == [False, *[True] * 5]


@pytest.mark.parametrize("hand", ["player", "banker"])
def test_a_computer_passes_the_cards_to_the_person_who_backed_that_hand(casino, ann, hand):
    table = start(casino, ann, "big")
    play(table, ann.player, **{hand: 1})
    holders = {turn["hand"]: "a computer" if turn["computer"] else turn["nickname"] for turn in table.frames("turn")}
    assert holders == {"player": "a computer", "banker": "a computer", hand: "Ann"}


def test_a_table_that_the_operator_paused_or_closed_again_is_not_reopened_by_waiting(casino, ann):
    paused = start(casino, ann, "mini")
    play(paused, ann.player, player=1)
    with lock_table(paused.pk) as transaction:
        controls.pause(transaction, "op")
    leave_for_an_hour(paused)
    closed = start(casino, ann, "mini")
    play(closed, ann.player, player=1)
    leave_for_an_hour(closed)
    for control in (controls.reopen, controls.close):
        with lock_table(closed.pk) as transaction:
            control(transaction, "op")
    assert [start(casino, ann, "mini").row.status, paused.row.status, closed.row.status] == ["open", "closed", "closed"]


def test_months_away_cost_neither_the_stack_nor_the_computers_that_never_bet(casino, ann):
    played, untouched = start(casino, ann, "mini"), start(casino, ann, "party")
    play(played, ann.player, player=300)
    Table.objects.update(awake=False)
    for _ in range(2):
        casino.time.now += 40 * clock.DAY_MS
        housekeeping.prune()
    assert start(casino, ann, "mini").chips(ann.player) == 1300
    assert (start(casino, ann, "party").until("betting")["party"]["entrants"], untouched.row.members.count()) == (6, 6)


def test_on_a_full_server_a_players_games_take_turns(casino, ann, settings):
    settings.PRACTICE_TABLES = 1
    mini, big, again = (start(casino, ann, game) for game in ("mini", "big", "mini"))
    assert (again.pk, mini.row.status, big.row.status) == (mini.pk, "open", "closed")
