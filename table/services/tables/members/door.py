"""Who comes into a private table, who waits, and who is put out."""

from collections.abc import Sequence

from django.conf import settings
from django.core.exceptions import ValidationError
from django.db.models import QuerySet
from django.utils.translation import gettext as _
from msgspec.structs import replace

from table.game import frames, gate
from table.game.refusals import Refusal
from table.models import ChatLine, Member, Table
from table.services.common import audit_log, db, events
from table.services.play import chat
from table.services.play.transactions import TableTransaction
from table.services.tables import computer_roster, controls
from table.services.tables.hosts import roles
from table.services.tables.members import bars, teams
from table.services.tournaments import entries

MOST_WAITING = 1000


def waiting(table: Table) -> QuerySet[Member]:
    return table.members.filter(admission=Member.Admission.WAITING)


def objection(table: Table, account: int) -> ValidationError | None:
    """To a newcomer who has the invitation."""
    if table.status == Table.Status.CLOSED:
        return ValidationError(_("This table is closed."), code="shut")
    if bars.is_barred(table, account):
        return ValidationError(_("The host has removed you from this table."), code="shut")
    if bars.lacks_sign_in(table, account):
        return ValidationError(_("The host asks everyone to sign in first. Reload this page to do that."), code="shut")
    if table.door == Table.Door.MEMBERS:
        return ValidationError(_("This table is for its members only. Ask the host to open the door."), code="shut")
    if table.door == Table.Door.APPROVAL and waiting(table).count() >= MOST_WAITING:
        return ValidationError(_("Too many people are waiting at the door. Try again in a few minutes."), code="shut")
    return None


def tell_hosts(table: Table) -> None:
    for host in filter(None, (table.host_id, *table.cohosts)):
        events.notify(frames.wire(frames.Door()), table=table.pk, player=host)


def set_to(transaction: TableTransaction, actor: str, door: str) -> None:
    """Opening it to anyone lets in those who were waiting."""
    table = transaction.table
    if table.door == door:
        return
    was_open = table.door == Table.Door.ANYONE
    controls.change(transaction, actor, "set door", door=door)
    if door == Table.Door.ANYONE:
        let_all_in(transaction, actor)
    if was_open:
        events.recheck(table=table.pk)  # for those who were watching with no place


def require_sign_in(transaction: TableTransaction, actor: str, *, on: bool) -> None:
    """Of newcomers. Those who have a place keep it."""
    if on and not settings.SIGN_IN_PROVIDERS:
        raise Refusal("not_allowed", "This server has no provider to sign in with.", reason="no_provider")
    controls.change(transaction, actor, "require sign-in", requires_sign_in=on)
    events.recheck(table=transaction.table.pk)  # for those who were watching with no place


def let_all_in(transaction: TableTransaction, actor: str) -> None:
    if members := list(waiting(transaction.table).select_related("player").order_by("pk")):
        let_in(transaction, members)
        audit_log.log(actor, "let everyone in", {}, {"guests": len(members)}, table=transaction.table)


def let_in(transaction: TableTransaction, members: Sequence[Member]) -> None:
    """Into the game in play too, if it still takes latecomers. They have no socket yet, so their pages ask."""
    Member.objects.filter(pk__in=[member.pk for member in members]).update(admission=Member.Admission.INSIDE)
    late = [
        each
        for each in members
        if not each.sits_out and transaction.format.may_admit(transaction.state, each.player_id)
    ]
    transaction.books.load(member.player_id for member in late)
    for member in late:
        transaction.format.admit(transaction.context, member.person)
    if transaction.format.traits.has_field and not transaction.table.takes_players:
        entrants = transaction.format.own_places(transaction.state, {member.player_id for member in members})
        db.update(Member, [{"id": member.pk, "playing": member.player_id in entrants} for member in members])
    teams.deal_in_newcomers(transaction)
    transaction.announce_table()
    tell_hosts(transaction.table)


def remove(transaction: TableTransaction, actor: str, member: Member) -> None:
    """Or turn away someone who is waiting. Their name and their chat leave every screen."""
    table = transaction.table
    if member.admission == Member.Admission.REMOVED:
        return
    roles.drop_cohost(transaction, actor, member)
    audit_log.log(actor, "remove", {"removed": False}, {"removed": True}, table=table, player=member.player_id)
    Member.objects.filter(pk=member.pk).update(admission=Member.Admission.REMOVED)
    member.requests.all().delete()
    bars.bar(member)
    if member.is_inside:
        transaction.rename(replace(member.person, nickname=gate.FORMER_PLAYER))
        entries.leave_game(transaction, member.player_id)
        chat.erase(ChatLine.objects.filter(table=table, player=member.player_id))
        transaction.announce_table()
    tell_hosts(table)


def readmit(transaction: TableTransaction, actor: str, member: Member) -> None:
    """With their chips, and their place in the game that they were taken out of."""
    if member.is_inside:
        return
    if member.player.way:
        computer_roster.require_room(transaction.table)
        transaction.state.computers[member.player_id] = member.player.way
    member.barred.all().delete()
    if member.plays:
        transaction.format.restore(transaction.context, member.player_id)
    let_in(transaction, [member])
    transaction.rename(member.person)
    audit_log.log(
        actor, "readmit", {"removed": True}, {"removed": False}, table=transaction.table, player=member.player_id
    )
