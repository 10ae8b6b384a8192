"""Plays evenings on a fake clock, and weighs what a prune leaves of them. This runs inside `manage.py shell`."""

import json
import random
from collections import Counter

import pytest
from django.conf import settings

from table.models import Round, Table
from table.rules.fairness import pledge_of
from table.services.commands import commands
from table.services.common import clock, db
from table.services.money import audit
from table.services.site import housekeeping
from tests.support.casino import Casino, command
from tests.support.heats import Heats

BETTORS = 40
WARM_UPS = 3  # evenings, until the rows that expire go into room that earlier ones have left
SIZES = {
    True: "SELECT tbl_name, sum(pgsize) FROM dbstat JOIN sqlite_master USING (name) GROUP BY 1",
    False: "SELECT relname, pg_total_relation_size(relid) FROM pg_stat_user_tables",
}


def weigh(evenings, heats):
    """Prints the bytes that each hand added to each table, with its indexes."""
    with pytest.MonkeyPatch.context() as patch:
        casino, dice = Casino(patch), random.Random(1)
        people = casino.join(*(f"Guest {number}" for number in range(BETTORS)))
        empty, weighings = _weighing(compacted=True), []
        for host in people[: WARM_UPS + evenings]:
            guests = [person for person in people if person is not host]
            _play(Heats(casino, *guests, host=host, minutes=240), heats, dice)
            casino.time.now += (settings.KEEP_DAYS + 1) * clock.DAY_MS
            housekeeping.prune()
            weighings.append(_weighing(compacted=False))
        assert audit.run().problems == []
    running = _growth(weighings[WARM_UPS - 1], weighings[-1])
    print(json.dumps({"as it runs": running, "compacted": _growth(empty, _weighing(compacted=True))}))


def _weighing(*, compacted):
    if not db.is_sqlite():
        db.run("VACUUM FULL" if compacted else "VACUUM")  # the plain one frees room for new rows, as autovacuum does
    elif compacted:
        db.run("VACUUM")
    return Round.objects.count(), Counter(dict(db.run(SIZES[db.is_sqlite()])))


def _growth(earlier, later):
    (first, before), (last, after) = earlier, later
    return {"hands": last - first, "bytes": {name: (after[name] - before[name]) / (last - first) for name in after}}


def _play(night, heats, dice):
    """Each guest bets once, pledges, presses Ready and reveals, as the page does."""
    table = night.table

    def all_send(kind, fields):
        sent = [commands.Request(who, command(kind, dice.randbytes(8).hex(), **own)) for who, own in fields.items()]
        answers = commands.carry_out(table.pk, sent)
        return [request.player for request, answer in zip(sent, answers, strict=True) if answer["type"] == "ack"]

    night.order("start")
    for _ in range(heats * 8):
        opened = table.until("betting")
        seeds = {person.pk: dice.randbytes(32).hex() for person in dice.sample(night.people, BETTORS)}
        hand, least = {"round": opened["round"]}, opened["terms"]["minimum"]
        stakes = {who: {dice.choice(("player", "banker")): least + 100 * dice.randrange(20)} for who in seeds}
        assert len(all_send("bet", {who: hand | {"stakes": own} for who, own in stakes.items()})) == BETTORS
        pledges = {who: hand | {"pledge": pledge_of(opened["commitment"], seed)} for who, seed in seeds.items()}
        pledgers = all_send("pledge", pledges)
        all_send("ready", dict.fromkeys(seeds, hand))
        table.until("locked")
        all_send("reveal", {who: hand | {"seed": seeds[who]} for who in pledgers})
    Table.objects.filter(pk=table.pk).update(ending=Table.Ending.FINISH)  # no final, whose hands have few bettors
    night.until("over")
