"""Members' names, voices, roles and teams."""

from typing import Literal

from django.core.exceptions import ValidationError
from django.utils import translation

from table.game.refusals import Refusal
from table.models import ChatLine, Member
from table.protocol import RowId
from table.services.commands.hosting import MaySend, Order, Text, host_action
from table.services.common import audit_log, events
from table.services.identity import member_names
from table.services.players import moderation, recovery
from table.services.tables.hosts import roles, succession
from table.services.tables.members import door, names, place_requests, teams


@host_action()
def mute(order: Order, player: RowId | None = None) -> None:
    _set_muted(order, player, "mute", muted=True)


@host_action()
def unmute(order: Order, player: RowId | None = None) -> None:
    _set_muted(order, player, "unmute", muted=False)


def _set_muted(order: Order, player: int | None, logged_as: str, *, muted: bool) -> None:
    roles.require_person(member := order.member(player))
    audit_log.log(
        order.actor, logged_as, {"muted": member.muted}, {"muted": muted}, table=order.table, player=member.player_id
    )
    Member.objects.filter(pk=member.pk).update(muted=muted)
    events.recheck(player=member.player_id)
    order.transaction.announce_table()


@host_action()
def rename(order: Order, player: RowId | None = None, text: Text = "") -> None:
    roles.require_person(member := order.member(player, self_too=True, outside_too=True))
    try:
        names.set_by_host(order.transaction, order.actor, member, text)
    except ValidationError as error:
        raise Refusal("bad_request", error.messages[0], reason=f"name_{error.code}") from None


@host_action()
def hide_name(order: Order, player: RowId | None = None) -> None:
    """By giving them a friendly one."""
    with translation.override(order.table.shared_language):
        friendly = member_names.friendly(order.table)
    rename(order, player, friendly)


@host_action()
def remove(order: Order, player: RowId | None = None) -> None:
    door.remove(order.transaction, order.actor, order.member(player, outside_too=True))


@host_action()
def readmit(order: Order, player: RowId | None = None) -> None:
    door.readmit(order.transaction, order.actor, order.member(player, outside_too=True))


@host_action(MaySend.HOST)
def hand_over(order: Order, player: RowId | None = None) -> None:
    succession.hand_over(order.transaction, order.actor, order.member(player))


@host_action(MaySend.HOST)
def cohost(order: Order, player: RowId | None = None, on: bool = True) -> None:
    (roles.name_cohost if on else roles.drop_cohost)(order.transaction, order.actor, order.member(player))


@host_action()
def recovery_link(order: Order, player: RowId | None = None) -> None:
    roles.require_person(member := order.member(player))
    recovery.issue_as_host(order.table, order.actor, order.sender.id, member, order.command_id)


@host_action()
def answer_request(order: Order, request: RowId = 0, on: bool = True) -> None:
    place_requests.answer(order.transaction, order.actor, order.sender.id, request, agreed=on)


@host_action()
def delete_chat(order: Order, line: RowId = 0) -> None:
    said = ChatLine.objects.filter(table=order.table, pk=line).first()
    if not said:
        raise Refusal("bad_request", "This table has no such chat line.", reason="no_such_line")
    roles.require_rank(order.table, order.sender.id, said.player_id)
    moderation.remove_chat_line(order.actor, said)


@host_action()
def set_teams(order: Order, text: Text | None = None, rule: Literal["choice", "dealt", "list"] | None = None) -> None:
    named = order.table.teams
    try:
        if text is not None:
            named = teams.read_names(text, filtered=order.table.filters_words, known=named)
    except ValidationError as error:
        raise Refusal("bad_request", error.messages[0], reason=f"team_{error.code}") from None
    teams.replace_all(order.transaction, order.actor, named, rule or order.table.team_rule)


@host_action()
def set_team(order: Order, player: RowId | None = None, text: Text = "") -> None:
    teams.move_by_host(order.transaction, order.actor, order.member(player, self_too=True), text)
