"""Making a private table, and getting in."""

import re
import secrets
import unicodedata
from collections.abc import Sequence
from typing import Any

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from table.models import HouseRules, Player, Table
from table.rules.bets import CHIP
from table.services.common import audit_log, clock, db, events, throttle
from table.services.play.transactions import lock_table
from table.services.tables import controls, eviction

CODE_LETTERS = "0123456789ABCDEFGHJKMNPQRSTVWXYZ"  # no I, L, O or U, so nothing can be misread
CODE_LENGTH = 6
MOST_HOSTED_AN_HOUR = 20  # a closed table is kept for good
LEAST_FOR_AN_ADDRESS = 50  # of the open private tables; otherwise one address may have half
LINK = re.compile(r"/i/([\w-]+)", re.ASCII)
_LOOK_ALIKES = str.maketrans("OILUАВЕКМНОРСТХ", "011VABEKMH0PCTX")  # the last eleven are Cyrillic


def random_code() -> str:
    return "".join(secrets.choice(CODE_LETTERS) for _ in range(CODE_LENGTH))


def read_code(typed: str) -> str:
    """Case, spaces, dashes, full-width forms and look-alike letters make no difference."""
    return re.sub(r"[\W_]", "", unicodedata.normalize("NFKC", typed).upper()).translate(_LOOK_ALIKES)


def fresh_invitation() -> dict[str, str]:
    while True:
        code = random_code()
        if not Table.objects.filter(code=code).exists():
            return {"invitation": secrets.token_urlsafe(16), "code": code}


def find_by_code(typed: str) -> Table | None:
    """A pasted link works too."""
    tables = Table.objects.exclude(status=Table.Status.CLOSED)
    if link := LINK.search(typed):
        return tables.filter(invitation=link[1]).first()
    return tables.filter(code=read_code(typed)).first()


def host_table(host: Player, *, sits_out: bool = False, address: str = "", **settings: Any) -> Table:
    with db.writing():
        rules = HouseRules.objects.select_for_update().first() or HouseRules()
        running = Table.objects.unclosed().filter(practice=False).exclude(invitation=None)
        if not rules.hosting:
            raise ValidationError(_("Hosting is switched off on this server."))
        if running.filter(host=host).count() >= rules.tables_per_host:
            raise ValidationError(_("You already host as many tables as this server allows. Close one first."))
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
        table.members.update(sits_out=sits_out)
    return table


def enrol(table_id: int, player: Player) -> None:
    """Give an invited player a place and the starting stack, once."""
    if _is_member(table_id, player):
        return
    with lock_table(table_id) as transaction:
        table = transaction.table
        if table.door_locked or table.status == Table.Status.CLOSED:
            return
        playing = table.takes_players
        sql = """
            INSERT INTO table_member (table_id, player_id, playing, sits_out, muted, removed)
            VALUES (%s, %s, %s, false, false, false) ON CONFLICT DO NOTHING RETURNING id"""
        if db.run(sql, table.pk, player.pk, playing):
            transaction.books.ledger.open_account(player.pk, table.starting_stack * CHIP if playing else 0)
            events.recheck(table=table.pk, player=player.pk)


def _is_member(table_id: int, player: Player) -> bool:
    return bool(db.run("SELECT 1 FROM table_member WHERE table_id = %s AND player_id = %s", table_id, player.pk))


def enrol_by(tokens: Sequence[str], player: Player) -> None:
    """At every table that one of these invitations still opens."""
    if tokens:
        for (table,) in db.run("SELECT id FROM table_table WHERE invitation IN %s ORDER BY id", tokens):
            enrol(table, player)
