"""A listed guest's card. Its secret opens their place, in one browser at a time, for as long as the table is open."""

import hashlib
import secrets

from django.core.exceptions import ValidationError
from django.utils.crypto import constant_time_compare, salted_hmac
from django.utils.translation import gettext as _

from table.models import Member, Table
from table.services.common import audit_log, throttle
from table.services.play.transactions import TableTransaction, lock_table
from table.services.tables.hosts import roles
from table.services.tables.members import door, places

MOST_USES, USES_MS = 20, 10 * 60_000  # each is announced to the room
_SALT_CHARACTERS = 8


def fresh_token() -> str:
    return secrets.token_hex(12)  # it ends in no mark that a chat app would cut off


def path_of(token: str) -> str:
    return f"/card/{token}/"


def edition_of(member: Member) -> str:
    """It tells one of a guest's cards from the next, and opens nothing."""
    return hashlib.sha256(f"edition {member.card}".encode()).hexdigest()[:16]


def find(token: str) -> Member:
    if member := Member.objects.filter(card=token).select_related("table", "player", "owner").first():
        return member
    raise ValidationError(_("It has been replaced, or its guest is no longer on the list. Ask the host for a new one."))


def check(member: Member) -> None:
    if member.table.status == Table.Status.CLOSED:
        raise ValidationError(_("This table is closed."))
    if member.admission == Member.Admission.REMOVED or not (
        member.owner and member.owner.may_play and member.player.may_play
    ):
        raise ValidationError(_("The host has removed you from this table."))
    if roles.runs(member.table, member.player_id):  # whoever printed or found the card must not gain that
        raise ValidationError(_("Its guest now helps to run the table, and a card never opens a host's place."))


def _key(token: str, browser: str, salt: str) -> str:
    """It is new at each move, and yet a browser whose answer was lost can be told it again."""
    signature = salted_hmac("card", f"{token} {browser} {salt}", algorithm="sha256").hexdigest()
    return (salt + signature)[:32]


def use(token: str, table: int, browser: str, stopgap: Member | None) -> str:
    """Returns the key for this browser to keep. `stopgap` is the place that it has had so far."""
    with lock_table(table) as transaction:
        check(member := find(token))
        if member.key and constant_time_compare(member.key, _key(token, browser, member.key[:_SALT_CHARACTERS])):
            return member.key
        if not throttle.Allowance(f"card {token}", MOST_USES, USES_MS).take():
            raise ValidationError(_("It has been used many times just now. Ask the host for a new one."))
        key = _key(token, browser, secrets.token_hex(_SALT_CHARACTERS // 2))
        places.move(transaction, audit_log.guest(member.player_id), "use card", member, key=key)
        if stopgap and not stopgap.on_list:  # or it would stay in the standings. Another card's place awaits its guest
            door.remove(transaction, audit_log.guest(member.player_id), transaction.table.members.get(pk=stopgap.pk))
    return key


def replace(transaction: TableTransaction, actor: str, member: Member, edition: str) -> None:
    """Only the card that the host was looking at, so a double tap does not spoil the new one."""
    if edition == edition_of(member):
        Member.objects.filter(pk=member.pk).update(card=fresh_token())
        audit_log.log(actor, "replace card", {}, {}, table=transaction.table, player=member.player_id)
