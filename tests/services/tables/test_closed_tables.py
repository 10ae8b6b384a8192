"""Closed tables are kept for good, so nothing that runs often may read them all."""

import pytest
from django.db import connection
from django.test import Client

from table.models import Player
from table.services.computers import practice
from table.services.dealer import leases
from table.services.players import players
from table.services.status import polling
from table.services.tables import invitations
from tests.bench.stock import closed_tables

WORK = {
    "an idle dealer": lambda *_: (leases.renew("dealer"), polling.read([], 0, [])),
    "the floor": lambda operator, _: operator.get("/admin/"),
    "the lobby": lambda *_: (Client().get("/"), Client().get("/api/tables/")),
    "a rename": lambda _, player: players.rename(player, f"{player}a"),
    "hosting": lambda _, player: invitations.host_table(player, name="Friday"),
    "practice": lambda _, player: practice.start(players.join(f"Guest {Player.objects.count()}"), "mini"),
}


def instructions(work):
    """SQLite's own, in hundreds: a count, which does not depend on the machine's speed."""
    counted = []
    connection.connection.set_progress_handler(lambda: counted.append(1), 100)
    work()
    connection.connection.set_progress_handler(None, 0)
    return len(counted)


@pytest.mark.parametrize("name", WORK)
def test_work_does_not_grow_with_closed_tables(casino, admin_client, name):
    [player], costs = casino.join("Ann"), []
    for more in (200, 1500):
        closed_tables(more)
        costs.append(instructions(lambda: WORK[name](admin_client, player)))
    assert costs[1] <= costs[0] + 20
