"""Who runs a table, and whom they may act on."""

from table.game.refusals import Refusal
from table.models import Member, Table
from table.services.play.transactions import TableTransaction
from table.services.tables import controls

MOST_COHOSTS = 5


def runs(table: Table, player: int | None) -> bool:
    """As its host or as a co-host."""
    return table.is_private and player is not None and (player == table.host_id or player in table.cohosts)


def require_rank(table: Table, host: int, player: int) -> None:
    if host not in (table.host_id, player) and runs(table, player):
        raise Refusal("not_host", "A co-host cannot do that to the host or to another co-host.", reason="outranked")


def member_for(
    table: Table, host: int, player: int | None, *, self_too: bool = False, outside_too: bool = False
) -> Member:
    """The member whom a host's or a co-host's command names."""
    members = table.members.undeleted() if outside_too else table.members.inside()
    member = members.filter(player=player).select_related("player").first()
    if not member or (player == host and not self_too):
        raise Refusal("bad_request", "Name another player at this table.", reason="no_such_member")
    require_rank(table, host, member.player_id)
    return member


def require_person(member: Member) -> None:
    if member.player.way:
        raise Refusal("bad_request", "That is a computer player.", reason="computer")


def require_fit_to_host(member: Member) -> None:
    require_person(member)
    if member.is_banned:
        raise Refusal("bad_request", "That player cannot host.", reason="cannot_host")


def name_cohost(transaction: TableTransaction, actor: str, member: Member) -> None:
    require_fit_to_host(member)
    table = transaction.table
    still_here = table.members.inside().filter(player__in=table.cohosts).values_list("player", flat=True)
    cohosts = sorted({*still_here, member.player_id})
    if len(cohosts) > MOST_COHOSTS:
        raise Refusal("not_allowed", f"A table can have {MOST_COHOSTS} co-hosts at most.", reason="too_many_cohosts")
    controls.change(transaction, actor, "name co-host", cohosts=cohosts)


def drop_cohost(transaction: TableTransaction, actor: str, member: Member) -> None:
    if member.player_id in transaction.table.cohosts:
        controls.change(transaction, actor, "drop co-host", cohosts=_other_cohosts(transaction.table, member))


def hand_over(transaction: TableTransaction, actor: str, member: Member) -> None:
    table = transaction.table
    controls.change(transaction, actor, "hand over", host_id=member.player_id, cohosts=_other_cohosts(table, member))


def _other_cohosts(table: Table, member: Member) -> list[int]:
    return [player for player in table.cohosts if player != member.player_id]
