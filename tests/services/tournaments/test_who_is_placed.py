"""Only someone who has made a bet of their own takes a place, or counts towards a cut."""

import pytest

from table.models import Tournament
from table.services.status import standings
from table.services.tables import invitations
from tests.support.evening import Evening

PARTY = {"format": "party", "tournament_rounds": 4}
BANKER_WINS = "2s 9c 3h Kd"


def places(night):
    return {row["nickname"]: row["place"] for row in standings.of_table(night.table.pk)["rows"]}


def play_out(night):
    while night.table.row.status != "finished":
        night.table.look()
        night.table.casino.time.now = max(night.table.casino.time.now, night.table.next_look)


@pytest.mark.parametrize("kind", [PARTY, {"tournament_rounds": 4}, {}])
def test_someone_who_stayed_at_home_has_no_place_however_many_chips(casino, kind):
    casino.stack(BANKER_WINS)
    night = Evening(casino, "Ann", "At home", "Dithers", **kind)
    table, (host, ann, _, dithers) = night.table, night.people
    night.order("start")
    table.until("betting")
    assert set(places(night).values()) == {None}
    table.bet(host, player=100)
    table.bet(ann, player=200)
    table.bet(dithers, player=20)
    table.do(dithers, "undo")
    table.until("result")
    expected = {"Host": 1, "Ann": 2, "At home": None, "Dithers": None}
    assert places(night) == expected
    night.order("finish")
    play_out(night)
    assert (places(night), len(Tournament.objects.get().places)) == (expected, 2)
    night.order("play_again")
    assert set(places(night).values()) == {None}


def test_those_who_never_bet_take_no_seat_in_the_final(casino):
    casino.stack(BANKER_WINS)
    night = Evening(casino, *"ABCDEF", "Ghost", "Ghost 2", **PARTY)
    night.order("start")
    night.table.until("betting")
    for number, person in enumerate(night.people[:7]):
        night.table.bet(person, player=100 + number)
    assert night.table.until("tournament")["party"]["cut"] == 89_500
    night.table.until("result")
    night.table.until("betting")
    assert set(night.table.state.party.still_in) == {person.pk for person in night.people[:6]}
    assert (places(night)["F"], places(night)["Ghost"]) == (7, None)


def test_a_game_in_which_nobody_bets_ends_with_no_places(casino):
    night = Evening(casino, *"ABCDEFG", **PARTY)
    night.order("start")
    play_out(night)
    assert Tournament.objects.get().places == []


@pytest.mark.parametrize("kind", [PARTY, {"tournament_rounds": 4}])
def test_whoever_withdraws_takes_no_place_and_is_in_the_next_game_only_if_they_say_so(casino, kind):
    casino.stack(BANKER_WINS)
    night = Evening(casino, "Ann", "Bo", "Cy", **kind)
    table, (_, _, bo, cy) = night.table, night.people
    night.order("start")
    table.until("betting")
    for person in night.people:
        table.bet(person, banker=500 if person in (bo, cy) else 20)
    for person in (bo, cy):
        table.do(person, "withdraw")
    table.do(cy, "withdraw", on=False)
    table.until("betting")
    assert [table.refusal(person, "bet", stakes={"player": 10_000}) for person in (bo, cy)] == ["not_playing"] * 2
    assert night.reason("admit", cy)
    play_out(night)
    assert places(night) == {"Host": 1, "Ann": 1, "Bo": None, "Cy": None}

    (newcomer,) = casino.join("After the end")
    invitations.enrol(table.pk, newcomer)
    night.order("play_again")
    night.order("start")
    table.until("betting")
    answers = [table.refusal(person, "bet", stakes={"player": 100_000}) for person in (bo, cy, newcomer)]
    assert answers == ["not_playing", None, None]
