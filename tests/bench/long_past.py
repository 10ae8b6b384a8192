"""Fills a benchmark's database with a long past, and times a prune of it. These run inside `manage.py shell`."""

import secrets
import time
from contextlib import contextmanager
from unittest.mock import patch

from django.db import connection, transaction

from table.models import Account, Bet, Player, Round, Shoe, Step, Table, Transfer, Wager
from table.services.common import clock, db
from table.services.site import housekeeping
from table.services.tables import invitations
from tests.support.records import make_record

ROUNDS_A_SHOE, STEPS_A_ROUND = 10, 12
STAKES = {"player": 100}


def hosted_table():
    """The newest player's. Prints its slug."""
    print(invitations.host_table(Player.objects.latest("pk"), name="A long evening").slug)


@db.unhurried()
@transaction.atomic
def shoes(slug, number, *, bets=True):
    """Old shoes. With `bets`, the host bet on every round; without, they have only their steps."""
    table, record, at = Table.objects.get(slug=slug), make_record(1), clock.now() - 90 * clock.DAY_MS
    first = table.shoes.count()
    made = Shoe.objects.bulk_create(
        Shoe(secrets.token_hex(16), table.pk, serial, 8, {}, at) for serial in range(first, first + number)
    )
    played = {"table_id": table.pk, "opened_at": at, "ended_at": at}
    played |= dict.fromkeys(("staked", "returned", "expected_take"), 0)
    newest = Round.objects.order_by("pk").values_list("pk", flat=True).last() or 0
    db.insert(Round, [{"shoe_id": shoe.pk, "number": n, **played} for shoe in made for n in range(ROUNDS_A_SHOE)])
    Round.objects.filter(pk__gt=newest).update(record=record)
    rounds = list(Round.objects.filter(pk__gt=newest).values_list("pk", flat=True))
    if bets:
        _bet_on(table, rounds, at)
    else:
        step = {"table_id": table.pk, "frame": {"type": "card", **record}, "private": {}}
        steps = range(STEPS_A_ROUND)
        db.insert(Step, [{"round_id": r, "seq": -r * STEPS_A_ROUND - n, **step} for r in rounds for n in steps])
    connection.cursor().execute("SELECT 1" if db.is_sqlite() else "ANALYZE")


def _bet_on(table, rounds, at):
    account, house = Account.objects.get(house=table.house_id, player=table.host_id).pk, table.house_id
    staked = {"player_id": table.host_id, "stakes": STAKES}
    db.insert(Bet, [{"round_id": r, "at": at, "taken_back": False, **staked} for r in rounds])
    settled = {"table_id": table.pk, "staked": 100, "ready": False, "returns": STAKES, "returned": 100, "balance": 100}
    db.insert(Wager, [{"round_id": r, **staked, **settled} for r in rounds])
    ways = (("command", "bet", account, house), ("payout", "payout", house, account))
    moved = [
        {"key": f"{cause}:{r}", "reason": reason, "source_id": source, "target_id": target, "round_id": r}
        for r in rounds
        for cause, reason, source, target in ways
    ]
    db.insert(Transfer, [{"amount": 100, "at": at, **row} for row in moved])


def prune():
    """Prints its seconds, its longest write transaction's, and how many shoes went."""
    held, writing = [0.0], db.writing

    @contextmanager
    def timed():
        started = time.perf_counter()
        with writing():
            yield
        held.append(time.perf_counter() - started)

    with patch.object(db, "writing", timed):
        started = time.perf_counter()
        gone = housekeeping.prune()
    print(time.perf_counter() - started, max(held), gone["shoes"])
