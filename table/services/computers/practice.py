"""Play with the computer: a private table that is ready at once, and closes by itself."""

import secrets
from typing import Any

from django.conf import settings
from django.core.exceptions import ValidationError
from django.db.models import QuerySet
from django.utils.translation import gettext as _

from table import protocol
from table.game.computer import WAYS
from table.game.tournament.schedule import PRESET_HANDS
from table.models import HouseRules, Player, Table
from table.services import actions, clock, commands, controls, db, invitations, presence, throttle
from table.services.computers import roster
from table.services.sitting import at_table

GAMES: dict[str, dict[str, Any]] = {
    "mini": {"style": "mini"},
    "big": {"style": "big"},
    "chemin": {"style": "chemin", "minimum": 10, "turn_seconds": 30},
    "party": {"style": "mini", "format": Table.Format.PARTY, "tournament_rounds": PRESET_HANDS[0]},
}
ABANDONED_MS = clock.HOUR_MS
ABANDONED_WHEN_FULL_MS = 5 * 60_000
MOST_MADE_AN_HOUR = 30


def _open_tables() -> QuerySet[Table]:
    return Table.objects.filter(practice=True).exclude(status=Table.Status.CLOSED)


def start(player: Player, game: str, name: str) -> Table:
    """A person has one at a time. Asking for the same game again, as a double tap does, leads back to it."""
    with db.writing():
        rules = HouseRules.objects.select_for_update().first() or HouseRules()
        if not rules.hosting:
            raise ValidationError(_("Hosting is switched off on this server."))
        own = _open_tables().filter(host=player)
        kind = {"style": GAMES[game]["style"], "format": GAMES[game].get("format", "")}
        if same := own.filter(**kind).exclude(status=Table.Status.FINISHED).first():
            return same
        if not throttle.Allowance(f"practice {player.pk}", MOST_MADE_AN_HOUR, clock.HOUR_MS).take():
            raise ValidationError(_("You have started many games in the last hour. Try again later."))
        _close(own, actions.host(player.person))
        if _open_tables().count() >= settings.PRACTICE_TABLES and not close_abandoned(ABANDONED_WHEN_FULL_MS, most=1):
            raise ValidationError(_("Every computer table is in use just now. Try again in a few minutes."))
        return _set_up(player, game, name)


def _set_up(player: Player, game: str, name: str) -> Table:
    actor = actions.host(player.person)
    fields = {"slug": f"p-{secrets.token_hex(6)}", "name": name, **invitations.fresh_invitation(), **GAMES[game]}
    table = controls.with_style_defaults(host=player, practice=True, status=Table.Status.WAITING, **fields)
    controls.create_table(actor, table)
    invitations.enrol(table.pk, player)
    if table.terms().traits.seated:
        commands.carry_out(table.pk, [commands.Request(player.pk, protocol.Sit(f"sit at {table.slug}"))])
    with at_table(table.pk) as sitting:
        for way in WAYS:
            roster.add(sitting, actor, way)
        controls.resume(sitting, actor)
    return table


def close_abandoned(idle_ms: int = ABANDONED_MS, most: int | None = None) -> int:
    since = clock.now() - idle_ms
    asleep = _open_tables().filter(awake=False).exclude(pk__in=presence.watches().values("table"))
    idle = asleep.exclude(rounds__opened_at__gte=since).exclude(action__at__gte=since)
    return _close(idle.order_by("pk")[:most], "housekeeping")


def _close(tables: QuerySet[Table], actor: str) -> int:
    found = list(tables.values_list("pk", flat=True))
    for table in found:
        with at_table(table) as sitting:
            controls.close(sitting, actor)
    return len(found)
