"""Moving a place: to the one browser that has a key, or to an account."""

import hashlib
import secrets
from collections.abc import Sequence

from django.core.exceptions import ValidationError
from django.db.models import Q
from django.utils.translation import gettext as _

from table.game import frames, gate
from table.game.state import Phase
from table.models import Member, Player
from table.models.members import Members
from table.services.common import audit_log, db, events
from table.services.play.transactions import TableTransaction, lock_table
from table.services.tables.members import door


def mark_of(member: Member) -> str:
    """It changes whenever the place goes to another browser."""
    return hashlib.sha256(member.key.encode()).hexdigest() if member.key else ""


def take_back_sealed_stake(transaction: TableTransaction, player: int) -> None:
    """Before someone else who can now open this place sees it."""
    if (play := transaction.state.play) and play.terms.sealed and play.phase is Phase.BETTING:
        transaction.books.load([player])
        transaction.books.set_cause(f"recovery:{secrets.token_hex(16)}")
        transaction.books.return_stakes([player])


def move(transaction: TableTransaction, actor: str, action: str, member: Member, **holder: object) -> None:
    """Whoever had it is signed out of it, and the room is told. A listed guest, whom nobody had, comes in."""
    table = transaction.table
    Member.objects.filter(pk=member.pk).update(**holder, link=None)  # which the last holder may have kept
    take_back_sealed_stake(transaction, member.player_id)
    audit_log.log(actor, action, {}, {}, table=table, player=member.player_id)
    events.recheck(table=table.pk, player=member.player_id)
    if member.is_inside:
        events.notify(frames.wire(frames.Recovery(*gate.person(member.person), True)), table=table.pk)
    elif member.admission == Member.Admission.LISTED:
        door.let_in(transaction, [member])


def take_back(table: int, account: Player) -> None:
    """An account's place that another browser was given, unless that browser has tied it to an account of its own."""
    with lock_table(table) as transaction:
        if member := transaction.table.members.filter(owner=account, key__isnull=False).first():
            move(transaction, audit_log.guest(account.pk), "take place back", member, key=None)


def tie(member: Member, account: Player) -> None:
    """The caller's browser has both the place's key and that account, so neither gains anything of anyone else's."""
    with lock_table(member.table_id) as transaction:
        table = transaction.table
        others = table.members.filter(owner=account).exclude(pk=member.pk)
        if others.exclude(admission=Member.Admission.REMOVED).exists():
            raise ValidationError(
                _("Your account has another place at this table, so this one stays with this browser.")
            )
        others.update(owner=None, nickname=gate.FORMER_PLAYER, look="", caseless_look="")
        if Member.objects.filter(pk=member.pk, key=member.key).update(key=None, owner=account):
            audit_log.log(
                audit_log.guest(account.pk), "tie place to account", {}, {}, table=table, player=member.player_id
            )
            events.recheck(table=table.pk, player=member.player_id)


def held_by_key(keys: Sequence[str]) -> Members:
    return Member.objects.filter(key__in=keys)


def held_with(keys: Sequence[str]) -> Members:
    return Member.objects.filter(Q(key__in=keys) | Q(link__in=keys))


def let_go(keys: Sequence[str]) -> None:
    """Their browser has signed out."""
    with db.writing():
        for table, player in held_with(keys).values_list("table", "player"):
            events.recheck(table=table, player=player)
