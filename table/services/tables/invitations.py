"""Making a private table, and getting in."""

import re
import secrets
from collections.abc import Sequence
from typing import Any

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from table.models import HouseRules, Member, Player, Table
from table.rules.bets import CHIP
from table.services.common import audit_log, clock, db, events, throttle
from table.services.identity import member_names
from table.services.play.transactions import lock_table
from table.services.tables import codes, controls, eviction
from table.services.tables.members import door, teams

MOST_HOSTED_AN_HOUR = 20  # a closed table is kept for good
LEAST_FOR_AN_ADDRESS = 50  # of the open private tables; otherwise one address may have half
LINK = re.compile(r"/i/([\w-]+)", re.ASCII)


def fresh_invitation() -> dict[str, str]:
    while True:
        code = codes.random_code()
        if not Table.objects.filter(code=code).exists():
            return {"invitation": secrets.token_urlsafe(16), "code": code}


def find_by_code(typed: str) -> Table | None:
    """A pasted link works too."""
    tables = Table.objects.exclude(status=Table.Status.CLOSED)
    if link := LINK.search(typed):
        return tables.filter(invitation=link[1]).first()
    return tables.filter(code=codes.read_code(typed)).first()


def host_table(host: Player, *, sits_out: bool = False, address: str = "", **settings: Any) -> Table:
    with db.writing():
        rules = HouseRules.objects.select_for_update().first() or HouseRules()
        running = Table.objects.unclosed().filter(practice=False).exclude(invitation=None)
        if not rules.hosting:
            raise ValidationError(_("Hosting is switched off on this server."))
        if running.filter(host=host).count() >= rules.tables_per_host:
            raise ValidationError(_("You already host as many tables as this server allows. Close one first."))
        running = running.filter(is_club=False)  # clubs have a cap of their own
        if not throttle.Allowance(f"hosted {host.pk}", MOST_HOSTED_AN_HOUR, clock.HOUR_MS).take():
            raise ValidationError(_("You have started many games in the last hour. Try again later."))
        neighbours = running.filter(made_from=(made_from := throttle.mark_of(address)))
        has_its_share = neighbours.count() >= max(rules.hosted_tables // 2, LEAST_FOR_AN_ADDRESS)
        room = rules.hosted_tables - running.count()
        crowded = neighbours if has_its_share else running if room == 0 else None
        if room < 0 or (crowded is not None and not eviction.make_room(crowded, host)):
            raise ValidationError(_("This server has no room for another private table just now."))
        table = controls.with_style_defaults(
            slug=f"p-{secrets.token_hex(6)}", host=host, made_from=made_from, **fresh_invitation(), **settings
        )
        table.status = Table.Status.WAITING if table.game_format.traits.ends else Table.Status.OPEN
        table.hosts_away_since = clock.now()
        controls.create_table(audit_log.host(host.person), table)
        enrol(table.pk, host)
        if sits_out:
            table.members.update(sits_out=True, team=None)
    return table


def enrol(table_id: int, player: Player, nickname: str = "") -> None:
    """Give an invited player a place and the starting stack, once. With no `nickname`, it is the nearest to theirs."""
    if _has_a_place(table_id, player):
        return
    with lock_table(table_id) as transaction:
        table = transaction.table
        if _has_a_place(table_id, player):
            return
        if player.pk != table.host_id and (objection := door.objection(table, player.pk)):
            if nickname:
                raise objection
            return
        if nickname:
            member_names.check(table, nickname)
        waits = table.door == Table.Door.APPROVAL and player.pk != table.host_id
        place = {
            "table_id": table.pk,
            "player_id": player.pk,
            "owner_id": player.pk,
            "admission": Member.Admission.WAITING if waits else Member.Admission.INSIDE,
            "playing": table.takes_players,
            **dict.fromkeys(("sits_out", "has_bet", "muted", "named_by_host"), False),
            **member_names.columns(nickname or member_names.nearest(table, player.nickname)),
        }
        db.insert(Member, [place])
        transaction.books.ledger.open_account(player.pk, table.starting_stack * CHIP if table.takes_players else 0)
        if waits:
            door.tell_hosts(table)
        else:
            teams.deal_in_newcomers(transaction)
            events.recheck(table=table.pk, player=player.pk)


def _has_a_place(table_id: int, player: Player) -> bool:
    by = (f"SELECT 1 FROM table_member WHERE table_id = %s AND {column} = %s" for column in ("player_id", "owner_id"))
    return bool(db.run(" UNION ALL ".join(by), table_id, player.pk, table_id, player.pk))


def enrol_by(tokens: Sequence[str], player: Player, keys: Sequence[str] = ()) -> None:
    """At every table that one of these invitations still opens, but for those where one of the `keys` has a place."""
    if tokens:
        held = 'SELECT table_id FROM table_member WHERE "key" IN %s OR link IN %s'
        for (table,) in db.run(
            f"SELECT id FROM table_table WHERE invitation IN %s EXCEPT {held} ORDER BY 1", tokens, keys, keys
        ):
            enrol(table, player)
