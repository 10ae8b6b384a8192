"""Fills a benchmark's database with clubs. It runs inside `manage.py shell`."""

import random

from django.db import connection

from table.models import Player, Table, Tournament
from table.services.clubs import planning
from table.services.clubs.schedule import Schedule, local_time
from table.services.common import clock, db
from table.services.tables import invitations


def clubs(count, people, first_game, weeks_played=0):
    """Of the newest players, in their order. Prints the slugs."""
    players, dice = list(Player.objects.order_by("-pk")[: count * people])[::-1], random.Random(9)
    for number in range(count):
        host, *members = everyone = players[number * people : (number + 1) * people]
        table = invitations.host_table(host, name="Club", format="party", tournament_rounds=14, address=str(number))
        for member in members:
            invitations.enrol(table.pk, member)
        for game in range(1, weeks_played + 1):
            places = [[who.pk, place, 100] for place, who in enumerate(dice.sample(everyone, people), 1)]
            ended_at = clock.now() - (weeks_played - game) * 7 * clock.DAY_MS
            Tournament.objects.create(
                table=table, number=game, format="party", hands=14, ended_at=ended_at, places=places
            )
        Table.objects.filter(pk=table.pk).update(tournament_number=weeks_played + 1)
        planning.set_schedule(table.pk, "bench", Schedule(local_time(first_game, "UTC"), "UTC", "weekly"))
        print(table.slug)
    if not db.is_sqlite():
        connection.cursor().execute("ANALYZE")
