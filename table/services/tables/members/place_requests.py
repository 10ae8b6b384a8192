"""A guest who has lost their cookie asks the host for their old place."""

import secrets
from collections.abc import Sequence

from django.core.exceptions import ValidationError
from django.db.models import QuerySet
from django.utils.translation import gettext as _

from table.game.refusals import Refusal
from table.models import Member, PlaceRequest, Table
from table.services.common import audit_log, clock, text, throttle
from table.services.identity import member_names, nicknames
from table.services.play.transactions import TableTransaction, lock_table
from table.services.tables.hosts import roles
from table.services.tables.members import door, places

LASTS_MS = 10 * 60_000
MOST_PENDING = 200  # at one table
MOST_BY_A_BROWSER = 5  # in LASTS_MS


def _unexpired() -> QuerySet[PlaceRequest]:
    """One that ends later than a fresh one would was made before the clock went back."""
    now = clock.now()
    return PlaceRequest.objects.filter(expires_at__range=(now + 1, now + LASTS_MS + throttle.CLOCKS_DIFFER_MS))


def lapsed() -> QuerySet[PlaceRequest]:
    return PlaceRequest.objects.exclude(pk__in=_unexpired())


def pending(table: Table) -> QuerySet[PlaceRequest]:
    return _unexpired().filter(member__table=table, refused=False)


def made_with(table: Table, keys: Sequence[str]) -> PlaceRequest | None:
    return _unexpired().filter(member__table=table, key__in=keys).select_related("member").last() if keys else None


def _but_for_accents(table: Table, nickname: str) -> Member | None:
    """Someone else may have typed their name into the guest list. Of two such names, neither is guessed."""
    wanted, names = text.unaccented(nickname), table.members.values_list("pk", "nickname")
    found = [key for key, name in names if text.unaccented(name) == wanted]
    return table.members.get(pk=found[0]) if len(found) == 1 else None


def ask(table_id: int, typed: str, browser: str, stopgap: Member | None) -> str:
    """Returns the key for the asker to keep. It opens nothing until a host agrees."""
    nickname = nicknames.clean(typed)
    with lock_table(table_id) as transaction:
        table = transaction.table
        member = next(iter(member_names.bearers(table, nickname)), None) or _but_for_accents(table, nickname)
        if table.status == Table.Status.CLOSED:
            raise ValidationError(_("This table is closed."))
        if not member or member.admission == member.Admission.REMOVED:
            raise ValidationError(
                _("There is no place with that name to give back. Check the spelling, or ask the host.")
            )
        if member.player_id == table.host_id:
            raise ValidationError(_("That is the host's place. Sign in with your password, or ask the operator."))
        if same := pending(table).filter(browser=browser, member=member).first():
            return same.key
        if (
            pending(table).count() >= MOST_PENDING
            or not throttle.Allowance(f"asks {table.pk} {browser}", MOST_BY_A_BROWSER, LASTS_MS).take()
        ):
            raise ValidationError(_("Too many requests. Ask the host for a link, or try again in 10 minutes."))
        PlaceRequest.objects.filter(member__table=table, browser=browser).delete()
        made = member.requests.create(
            key=secrets.token_hex(16), browser=browser, stopgap=stopgap, expires_at=clock.now() + LASTS_MS
        )
        door.tell_hosts(table)
    return made.key


def answer(transaction: TableTransaction, actor: str, host: int, request: int, *, agreed: bool) -> None:
    table = transaction.table
    if not (asked := pending(table).filter(pk=request).select_related("member__player").first()):
        raise Refusal("bad_request", "That request has lapsed, or has been answered.", reason="no_such_request")
    member = asked.member
    roles.require_rank(table, host, member.player_id)
    if member.player_id == host:
        raise Refusal("bad_request", "Name another player at this table.", reason="no_such_member")
    if agreed:
        places.move(transaction, actor, "give place back", member, key=asked.key)
        if asked.stopgap and asked.stopgap != member and asked.stopgap.player_id != table.host_id:
            door.remove(transaction, actor, asked.stopgap)  # or it would be dealt into every later game
        asked.delete()
        member.requests.update(refused=True)
    else:
        member.requests.filter(pk=request).update(refused=True)
        audit_log.log(actor, "refuse place", {}, {}, table=table, player=member.player_id)
    door.tell_hosts(table)
