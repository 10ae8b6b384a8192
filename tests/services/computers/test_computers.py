"""Computer players, through the real dealer and the real commands."""

import logging

import pytest
from django.core.exceptions import ValidationError

from table.game import computer
from table.models import Bet, Member, Player, Receipt, Step, Table
from table.services.commands import commands
from table.services.common import events
from table.services.computers import practice
from table.services.money import audit
from table.services.play.transactions import lock_table
from table.services.status import presence, standings
from table.services.tables import computer_roster


@pytest.fixture
def alone(casino, caplog):
    def start(game):
        [ann] = casino.join("Ann")
        table = casino.at(practice.start(ann, game))
        table.present = {ann}
        return table, ann

    yield start
    assert [record.getMessage() for record in caplog.get_records("call") if record.levelno >= logging.WARNING] == []


@pytest.mark.parametrize("game", practice.GAMES)
def test_five_marked_computers_play_each_game_and_the_table_sleeps_when_the_person_leaves(casino, alone, game):
    table, ann = alone(game)
    for _ in range(4):
        result = table.until("result")
        assert all(bettor["computer"] == (bettor["player"] != ann.pk) for bettor in result["bettors"])
    assert Bet.objects.exclude(player=ann).values("player").distinct().count() == 5
    assert all(frame["pledges"] == [] for frame in table.frames("locked"))
    assert not any(frame["timed_out"] for frame in table.frames("choice") if frame["computer"])
    there = presence.frame(table.pk)
    assert [who["computer"] for who in there["people"]] == [False] + [True] * 5
    assert sum(row["computer"] for row in standings.of_table(table.pk)["rows"]) == 5

    table.present, table.watched = set(), False
    for _ in range(200):
        table.look()
        if table.next_look is None:
            break
        casino.time.now = table.next_look
    assert (table.row.awake, list(standings.leaderboard()), audit.run().problems) == (False, [], [])


def test_they_take_a_moment_but_bet_at_once_when_a_person_is_ready(casino, alone):
    table, ann = alone("mini")
    opened = table.until("betting")["at"]
    table.look()
    assert not Bet.objects.exists()
    table.bet(ann, player=10)
    table.do(ann, "ready")
    assert (table.until("locked")["at"], Bet.objects.count()) == (opened, 6)
    opened = table.until("betting")["at"]
    assert table.until("locked")["at"] - opened == 15_000  # they never hurry anyone
    assert max(Bet.objects.values_list("at", flat=True)) - opened < 4000


def test_a_computer_that_holds_the_cards_squeezes_them(alone, monkeypatch):
    table, _ = alone("big")
    turn, bulletins = table.until("turn"), []
    monkeypatch.setattr(events, "publish", bulletins.append)
    shown = table.until("choice")
    bends = [bulletin.bend for bulletin in bulletins if bulletin.bend]
    assert (turn["computer"], shown["timed_out"], shown["at"] - turn["at"]) == (True, False, 2400)
    assert {bend["index"] for bend in bends} == {0, 1}


@pytest.mark.parametrize("committed", [False, True])
def test_a_dealer_that_dies_around_a_computers_bet_neither_loses_nor_doubles_it(casino, alone, monkeypatch, committed):
    table, _ = alone("mini")
    table.until("betting")
    casino.time.now += 5000
    sent, real = [], commands.carry_out

    def dying(*arguments):
        sent.append(arguments)
        if committed:
            real(*arguments)
        raise ConnectionError

    with monkeypatch.context() as patch, pytest.raises(ConnectionError):  # noqa: PT012
        patch.setattr(commands, "carry_out", dying)
        table.look()
    table.look(resuming=True)
    assert {answer["type"] for answer in real(*sent[0])} == {"ack"}  # the old dealer wakes, and sends them after all
    assert (Bet.objects.count(), Receipt.objects.count()) == (5, 5)


def test_computers_finish_a_tournament_briskly_once_no_person_is_left(casino, alone):
    table, ann = alone("party")
    casino.stack("2s 9c 3h Kd")
    table.until("betting")
    table.bet(ann, player=1000)
    table.until("result")
    opened = table.until("betting")["at"]
    assert table.until("locked")["at"] - opened < 4000
    while table.row.status != "finished":
        table.until("tournament")
    assert standings.of_table(table.pk)["rows"][-1]["nickname"] == "Ann"


def test_a_computer_gives_its_seat_to_a_person(casino, alone):
    table, ann = alone("chemin")
    Table.objects.filter(pk=table.pk).update(seats=6)
    table.do(ann, "leave")
    with lock_table(table.pk) as transaction:
        computer_roster.add(transaction, "test", "steady")
    table.until("betting")
    while len(table.state.circle.seats) > 6 or None in table.state.circle.seats:
        table.until("betting")
    table.do(ann, "sit")
    seated = [seat["nickname"] for seat in table.until("betting")["circle"]["seats"]]
    assert ("Ann" in seated, len(seated)) == (True, 6)


def test_a_broke_computer_refills(casino, alone):
    table, _ = alone("mini")
    casino.stack("2s 9c 3h Kd")
    doubler = Player.objects.get(way="doubler")
    for _ in range(7):  # 20, 40, 80, 160, 320 and the rest
        table.until("result")
    assert doubler.accounts.get().credits.filter(reason="refill").count() >= 1


def test_their_number_is_bounded_and_they_never_sit_in_public(casino, alone):
    table, _ = alone("mini")
    with lock_table(table.pk) as transaction:
        for _ in range(3):
            computer_roster.add(transaction, "test")
        with pytest.raises(computer_roster.Refusal, match="8 computers at most"):
            computer_roster.add(transaction, "test")
    names = list(Member.objects.exclude(player__way="").values_list("player__nickname", flat=True))
    assert (len(set(names)), all(computer.is_reserved(name.casefold()) for name in names)) == (8, True)
    with (
        lock_table(casino.table().pk) as transaction,
        pytest.raises(computer_roster.Refusal, match="never sit at a public table"),
    ):
        computer_roster.add(transaction, "test")


def test_a_server_has_few_tables_a_persons_spare_one_gives_way_and_an_abandoned_one_closes(casino, settings):
    settings.PRACTICE_TABLES = 2
    ann, bo, cy = casino.join("Ann", "Bo", "Cy")
    first = practice.start(ann, "mini")
    assert practice.start(ann, "mini") == first
    casino.time.now += practice.ARRIVING_MS + 1
    second, busy = practice.start(ann, "party"), casino.at(practice.start(bo, "big"))
    with pytest.raises(ValidationError, match="in use"):
        practice.start(cy, "mini")
    casino.time.now += practice.ABANDONED_WHEN_FULL_MS + 1
    third = practice.start(cy, "mini")
    casino.time.now += practice.ABANDONED_MS + 1
    busy.until("betting")
    assert practice.close_abandoned() == 1
    statuses = [Table.objects.get(pk=table.pk).status for table in (first, second, third, busy)]
    assert (statuses, Step.objects.filter(table=busy.pk).exists()) == (["closed"] * 3 + ["open"], True)
