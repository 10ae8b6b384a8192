"""Changing a member's name at one table."""

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from table.models import Member, Table
from table.services.common import audit_log, clock, throttle
from table.services.identity import member_names, nicknames
from table.services.play.transactions import TableTransaction, lock_table
from table.services.tables.members import door

RENAMES_AN_HOUR = 20  # by one person; each is sent to everyone at their tables


def store(
    transaction: TableTransaction, member: Member, nickname: str, *, imposed: bool = False, by_host: bool = False
) -> None:
    columns = member_names.columns(nickname) | {"named_by_host": by_host or member.named_by_host}
    Member.objects.filter(pk=member.pk).update(**columns)
    vars(member).update(columns)
    if member.is_inside:
        transaction.rename(member.person, imposed=imposed, by_host=by_host)
    else:
        transaction.announce_table()  # a stored result may show it
        door.tell_hosts(transaction.table)


def set_by_host(transaction: TableTransaction, actor: str, member: Member, typed: str) -> None:
    nickname, table = nicknames.clean(typed), transaction.table
    if nickname != member.nickname:
        member_names.check(table, nickname, member.player_id)
        names = {"nickname": member.nickname}, {"nickname": nickname}
        audit_log.log(actor, "rename at table", *names, table=table, player=member.player_id)
        store(transaction, member, nickname, by_host=True)


def is_own_to_change(table: Table, member: Member) -> bool:
    """Not once a host has chosen it, nor where a host vouches for who comes in."""
    vouched_for = member.named_by_host or (table.door != Table.Door.ANYONE and member.player_id != table.host_id)
    return member.is_inside and not vouched_for


def count_own_change(who: str) -> None:
    if not throttle.Allowance(f"renames {who}", RENAMES_AN_HOUR, clock.HOUR_MS).take():
        raise ValidationError(_("You have changed your nickname many times in the last hour. Try again later."))


def set_own(member: Member, typed: str) -> None:
    nickname = nicknames.clean(typed)
    with lock_table(member.table_id) as transaction:
        member.refresh_from_db()
        if nickname == member.nickname:
            return
        if not is_own_to_change(transaction.table, member) or member.is_banned:
            raise ValidationError(_("Only the host can change your name at this table."))
        member_names.check(transaction.table, nickname, member.player_id)
        count_own_change(f"at {member.table_id} {member.player_id}")
        store(transaction, member, nickname)
