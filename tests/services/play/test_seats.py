"""Chemin de Fer where it meets the rest: departures, sleep, batches and changes of style."""

import pytest

from table.models import Receipt, Step, Table
from table.services.commands import commands, receipts
from table.services.common import events
from table.services.money import audit
from table.services.play.transactions import lock_table
from table.services.players import moderation
from table.services.tables import controls
from tests.support.casino import command
from tests.support.chemin import Game


@pytest.fixture
def game(casino):
    return Game(casino)


def close(game):
    with lock_table(game.table.pk) as transaction:
        controls.close(transaction, "test")


def abandon(game):
    game.table.present, game.table.watched = set(), False


@pytest.mark.parametrize("script", ["A bank 100, B cover 30", "A bank 100, B cover 30, C cover 5"])
@pytest.mark.parametrize(
    "departure",
    [
        lambda game: game.table.do(game.people["A"], "leave"),
        lambda game: moderation.set_banned("test", game.people["A"], True),
        close,
        abandon,
    ],
)
def test_no_departure_strands_chips(game, script, departure):
    game.play(script)
    if "C" in script:
        game.table.until("dealt")
    departure(game)
    for _ in range(60):
        game.table.look()
        game.casino.time.now = game.table.next_look or game.casino.time.now
    cut = sum(frame["call"].get("cut", 0) for frame in game.table.frames("result")) / 100
    assert sum(game.table.chips(game.people[name]) for name in "ABC") == pytest.approx(3000 - cut)
    assert audit.run().problems == []


def test_seats_outlast_a_reload_however_long_the_table_stood_idle(casino, game):
    for name in "BC":
        game.table.do(game.people[name], "leave")
    game.table.until("seats")
    casino.time.now += 60_000
    abandon(game)
    game.table.look()
    assert game.table.state.circle.seats[0].person.nickname == "A"
    casino.time.now += 15_000
    game.table.look()
    assert game.table.state.circle is None


def test_a_cover_returned_by_a_banco_in_the_same_batch_is_not_hidden_by_an_earlier_ack(game, monkeypatch):
    game.play("A bank 100, B cover 30")
    game.turn()
    b, c, bulletins = game.people["B"].pk, game.people["C"].pk, []
    monkeypatch.setattr(events, "publish", bulletins.append)
    batch = [(b, command("chat", "x", text="hm")), (c, command("banco", "y", round=game.table.play.id))]
    commands.carry_out(game.table.pk, [commands.Request(*request) for request in batch])
    assert (bulletins[-1].positions[b]["stakes"], list(bulletins[-1].answered)) == ({}, [c])


def test_changing_style_before_the_first_shoe_clears_the_seats(game):
    with lock_table(game.table.pk) as transaction:
        controls.configure(transaction, "test", style="mini")
    assert (game.table.state.circle, game.table.frames("seats")[-1]["circle"]) == (None, None)


def test_seats_that_an_earlier_release_left_at_another_style_are_cleared(game):
    Table.objects.filter(pk=game.table.pk).update(style="mini")
    assert "circle" not in game.table.until("betting")


def test_sitting_and_leaving_again_add_no_steps_and_leave_nothing_for_ever(casino, game):
    a, d, steps = game.people["A"], game.people["D"], Step.objects.count()
    game.table.do(a, "sit", id="again")
    game.table.do(d, "leave", id="nothing")
    assert Step.objects.count() == steps
    idle = Receipt.objects.filter(command_id__in=["again", "nothing"])
    assert [receipt.expires_at - casino.time.now for receipt in idle] == [receipts.IDLE_RECEIPT_MS] * 2
    answers = [game.table.refusal(d, kind) for kind in ["sit", "leave"] * 31]
    assert answers == [None] * 59 + ["rate_limited"] * 3
    assert not Receipt.objects.filter(expires_at=None).exists()
    assert not Step.objects.filter(expires_at=None).exists()


def test_a_leave_that_returns_a_bank_is_remembered_for_ever(casino, game):
    game.coup("2s 9c 3h Kd", "A bank 100, B banco")
    game.table.do(game.people["A"], "leave", id="with the bank")
    assert (game.chips[0], Receipt.objects.get(command_id="with the bank").expires_at) == (1095, None)


def test_a_new_colour_reaches_the_seat(game):
    game.table.do(game.people["A"], "colour", colour=11)
    assert game.table.frames("seats")[-1]["circle"]["seats"][0]["colour"] == 11
