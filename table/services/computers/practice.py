"""Play with the computer: a private table that is ready at once, and closes by itself."""

import secrets
from collections import Counter
from typing import Any

from django.conf import settings
from django.core.exceptions import ValidationError
from django.db.models import Exists, OuterRef, QuerySet
from django.utils.translation import gettext as _

from table import protocol
from table.game.computer import WAYS
from table.game.formats.registry import FORMATS
from table.models import Bet, HouseRules, Player, Table
from table.services.commands import commands
from table.services.common import audit_log, clock, db, throttle
from table.services.play.transactions import lock_table
from table.services.status import presence
from table.services.tables import computer_roster, controls, invitations

GAMES: dict[str, dict[str, Any]] = {
    "mini": {"style": "mini"},
    "big": {"style": "big"},
    "chemin": {"style": "chemin", "minimum": 10, "turn_seconds": 30},
    "party": {"style": "mini", "format": "party", "tournament_rounds": FORMATS["party"].preset_hands[0]},
}
ABANDONED_MS = clock.HOUR_MS
ABANDONED_WHEN_FULL_MS = 5 * 60_000
HOUSEHOLD = 2  # tables
ARRIVING_MS = 5000  # from making a table to being at it
MOST_MADE_AN_HOUR = 30


def _open_tables() -> QuerySet[Table]:
    return Table.objects.unclosed().filter(practice=True)


def start(player: Player, game: str, name: str, address: str = "") -> Table:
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
        made_from = throttle.mark_of(address)
        if not _close(own, audit_log.host(player.person)) and _open_tables().count() >= settings.PRACTICE_TABLES:
            _make_room(made_from)
        return _set_up(player, game, name, made_from)


def _make_room(made_from: str) -> None:
    """No address keeps others out by holding every table, or its neighbours with tables that nobody uses."""
    held = Counter(_open_tables().exclude(made_from="").values_list("made_from", flat=True))
    fair = max(held[made_from] + 1, settings.PRACTICE_TABLES // 4, HOUSEHOLD)
    greedy = [address for address, count in held.most_common(1) if count > fair]
    now, unwatched = clock.now(), _open_tables().exclude(pk__in=presence.watches().values("table"))
    hosts_bets = Bet.objects.filter(player=OuterRef("host"), round__table=OuterRef("pk"))
    unused = unwatched.filter(~Exists(hosts_bets), made_from__in=[made_from, *greedy])
    for candidates in (
        _abandoned(ABANDONED_WHEN_FULL_MS),
        unused.exclude(action__at__gte=now - ARRIVING_MS),
        unwatched.filter(made_from__in=greedy),
        _open_tables().filter(made_from__in=greedy),
    ):
        if _close(candidates.order_by("pk")[:1], "housekeeping (no room)"):
            return
    raise ValidationError(_("Every computer table is in use just now. Try again in a few minutes."))


def _set_up(player: Player, game: str, name: str, made_from: str) -> Table:
    actor = audit_log.host(player.person)
    fields = {"slug": f"p-{secrets.token_hex(6)}", "name": name, **invitations.fresh_invitation(), **GAMES[game]}
    fields |= {"host": player, "made_from": made_from, "practice": True, "status": Table.Status.WAITING}
    table = controls.with_style_defaults(**fields)
    controls.create_table(actor, table)
    invitations.enrol(table.pk, player)
    if table.terms().traits.seated:
        commands.carry_out(table.pk, [commands.Request(player.pk, protocol.Sit(f"sit at {table.slug}"))])
    with lock_table(table.pk) as transaction:
        for way in WAYS:
            computer_roster.add(transaction, actor, way)
        controls.resume(transaction, actor)
    return table


def _abandoned(idle_ms: int) -> QuerySet[Table]:
    since = clock.now() - idle_ms
    asleep = _open_tables().filter(awake=False).exclude(pk__in=presence.watches().values("table"))
    return asleep.exclude(rounds__opened_at__gte=since).exclude(action__at__gte=since)


def close_abandoned() -> int:
    return _close(_abandoned(ABANDONED_MS), "housekeeping")


def _close(tables: QuerySet[Table], actor: str) -> int:
    found = list(tables.values_list("pk", flat=True))
    for table in found:
        with lock_table(table) as transaction:
            controls.close(transaction, actor)
    return len(found)
