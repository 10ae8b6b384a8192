"""The paths that lock both a player and a table. The `casino` fixture fails any that takes them out of order."""

import pytest

from table.models import Player
from table.services.commands import commands
from table.services.common import db, locks
from table.services.players import recovery
from tests.support.casino import Casino, command
from tests.support.evening import Evening
from tests.support.forms import FormBrowser
from tests.support.lock_order import LockOrder


@pytest.mark.django_db
def test_the_check_sees_a_table_that_is_locked_after_a_player_is_changed(monkeypatch):
    order, casino = LockOrder(monkeypatch), Casino(monkeypatch)
    table, [ann] = casino.table(), casino.join("Ann")
    with db.writing():
        Player.objects.filter(pk=ann.pk).update(colour=1)
        locks.tables([table.pk])
    assert [fault.split("\n")[0] for fault in order.faults] == [
        f"table_table {table.pk} was locked after table_player {ann.pk}"
    ]


@pytest.mark.parametrize("private", [False, True])
def test_a_batch_of_colours_locks_its_players_in_order(casino, private):
    evening = Evening(casino, "Bo", "Cy")
    table = evening.table if private else casino.table()
    requests = [commands.Request(who.pk, command("colour", "c", colour=3)) for who in reversed(evening.people)]
    assert [answer["type"] for answer in commands.carry_out(table.pk, requests)] == ["ack"] * 3


def test_a_link_and_a_new_password_take_back_a_sealed_stake_tables_first(casino, admin_client):
    earlier = Evening(casino, host="Neighbour")
    evening = Evening(casino, "Bo", format="party", tournament_rounds=8)
    table, bo = evening.table, evening.people[1]
    evening.order("start")
    table.until("betting")
    table.bet(bo, player=50)
    browser = FormBrowser()
    browser.get(f"/i/{earlier.table.row.invitation}/", follow=True)
    browser.send(recovery.path_of(recovery.issue_as_operator("op", bo)))
    assert (browser.who, table.chips(bo), earlier.table.chips(bo)) == ("Bo", 1000, 1000)

    table.bet(bo, player=50)
    admin_client.post(f"/admin/table/player/{bo.pk}/do/password/", {"password": "a long password"})
    assert table.chips(bo) == 1000
