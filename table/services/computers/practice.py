"""Play with the computer: a private table for each game, which is ready at once and is put away when it is not used."""

import secrets
from collections import Counter
from contextlib import suppress
from typing import Any

from django.conf import settings
from django.core.exceptions import ValidationError
from django.db.models import Exists, OuterRef, QuerySet
from django.utils.translation import gettext as _

from table.game.computer import WAYS
from table.game.formats.registry import FORMATS
from table.game.refusals import Refusal
from table.models import Bet, HouseRules, Player, PracticeGame, Table
from table.services.common import audit_log, clock, db, locks, throttle
from table.services.common.table_names import PRACTICE_NAMES
from table.services.computers import choices
from table.services.identity import access
from table.services.play.transactions import TableTransaction, lock_table
from table.services.status import presence
from table.services.tables import computer_roster, controls, course, invitations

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


def start(player: Player, game: str, address: str = "") -> Table:
    """Each game goes on at the table where it was left, so a double tap leads to one table too."""
    with db.writing():
        rules = HouseRules.objects.select_for_update().first() or HouseRules()
        if not rules.hosting:
            raise ValidationError(_("Hosting is switched off on this server."))
        kept = PracticeGame.objects.filter(player=player, game=game).select_related("table").first()
        table, made_from = kept.table if kept else None, throttle.mark_of(address)
        if not table or table.status == Table.Status.CLOSED:
            if not throttle.Allowance(f"practice {player.pk}", MOST_MADE_AN_HOUR, clock.HOUR_MS).take():
                raise ValidationError(_("You have started many games in the last hour. Try again later."))
            if _open_tables().count() >= settings.PRACTICE_TABLES:
                _make_room(player, made_from, [table.pk] if table else [])
            if not (table and kept and kept.is_put_away):
                table = _set_up(player, game, made_from)
                PracticeGame.objects.update_or_create(player=player, game=game, defaults={"table": table})
        with lock_table(table.pk, [player.pk]) as transaction:
            transaction.set(made_from=made_from)
            _go_on(transaction, player)
    return transaction.table


def _go_on(transaction: TableTransaction, player: Player) -> None:
    """With a seat, and in a tournament that the player is still in."""
    table, actor = transaction.table, audit_log.host(player.person)
    if PracticeGame.objects.filter(table=table, is_put_away=True).exists():
        controls.reopen(transaction, actor)
    if table.paused_by_operator or not (own := access.participants_at(table, [player.pk]).get(player.pk)):
        return
    if table.status == Table.Status.FINISHED or (own.playing and choices.no_person_must_bet(transaction)):
        course.restart(transaction, actor)
    if (
        transaction.style.traits.seated
        and own.playing
        and player.pk not in transaction.style.seated_players(transaction.state)
    ):
        with suppress(Refusal):  # friends have every seat, and fill the waiting list
            transaction.style.sit(transaction.context, own.person, transaction.terms)
    if table.status == Table.Status.WAITING:
        with suppress(Refusal):  # the computers have been removed, and the page says that it takes two
            controls.resume(transaction, actor)


def _make_room(player: Player, made_from: str, locked_next: list[int]) -> None:
    """No address keeps others out by holding every table, or its neighbours with tables that nobody uses."""
    held = Counter(_open_tables().exclude(made_from="").values_list("made_from", flat=True))
    fair = max(held[made_from] + 1, settings.PRACTICE_TABLES // 4, HOUSEHOLD)
    greedy = [address for address, count in held.most_common(1) if count > fair]
    now, unwatched = clock.now(), _open_tables().exclude(pk__in=presence.watches().values("table"))
    hosts_bets = Bet.objects.filter(player=OuterRef("host"), round__table=OuterRef("pk"))
    hosts_others = _open_tables().filter(host=OuterRef("host")).exclude(pk=OuterRef("pk"))
    unused = unwatched.filter(~Exists(hosts_bets), made_from__in=[made_from, *greedy])
    for candidates in (
        unwatched.filter(host=player),
        unwatched.filter(Exists(hosts_others)).exclude(action__at__gte=now - ARRIVING_MS),
        _abandoned(ABANDONED_WHEN_FULL_MS),
        unused.exclude(action__at__gte=now - ARRIVING_MS),
        unwatched.filter(made_from__in=greedy),
        _open_tables().filter(made_from__in=greedy),
    ):
        if table := candidates.order_by("pk").values_list("pk", flat=True).first():
            locks.tables([table, *locked_next])
            _put_away(table, "housekeeping (no room)")
            return
    raise ValidationError(_("Every computer table is in use just now. Try again in a few minutes."))


def _set_up(player: Player, game: str, made_from: str) -> Table:
    actor = audit_log.host(player.person)
    fields = {
        "slug": f"p-{secrets.token_hex(6)}",
        "name": PRACTICE_NAMES[game],
        **invitations.fresh_invitation(),
        **GAMES[game],
    }
    fields |= {"host": player, "made_from": made_from, "practice": True, "status": Table.Status.WAITING}
    table = controls.with_style_defaults(**fields)
    controls.create_table(actor, table)
    invitations.enrol(table.pk, player)
    with lock_table(table.pk) as transaction:
        for way in WAYS:
            computer_roster.add(transaction, actor, way)
    return table


def _abandoned(idle_ms: int) -> QuerySet[Table]:
    since = clock.now() - idle_ms
    asleep = _open_tables().filter(awake=False).exclude(pk__in=presence.watches().values("table"))
    return asleep.exclude(rounds__opened_at__gte=since).exclude(action__at__gte=since)


def close_abandoned() -> int:
    tables = list(_abandoned(ABANDONED_MS).values_list("pk", flat=True))
    for table in tables:
        _put_away(table, "housekeeping")
    return len(tables)


def _put_away(table: int, actor: str) -> None:
    """Its stacks, shoe and tournament are kept for when its player comes back, unless the operator had stopped it."""
    with lock_table(table) as transaction:
        if transaction.table.status != Table.Status.CLOSED:
            PracticeGame.objects.filter(table=table).update(is_put_away=not transaction.table.paused_by_operator)
            controls.close(transaction, actor)
