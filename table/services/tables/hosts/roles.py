"""Who runs a table, whom they may act on, and whether they play."""

from table.game.refusals import Refusal
from table.models import Member, Table
from table.services.common import audit_log, events
from table.services.play.transactions import TableTransaction
from table.services.tables import controls

MOST_COHOSTS = 5


def runs(table: Table, player: int | None) -> bool:
    """As its host or as a co-host."""
    return table.is_private and player is not None and (player == table.host_id or player in table.cohosts)


def require_rank(table: Table, host: int, player: int) -> None:
    if host not in (table.host_id, player) and runs(table, player):
        raise Refusal("not_host", "A co-host cannot do that to the host or to another co-host.", reason="outranked")


def member_for(table: Table, host: int, player: int | None, *, self_too: bool = False) -> Member:
    """The member whom a host's or a co-host's command names."""
    member = table.members.filter(player=player, removed=False).select_related("player").first()
    if not member or (player == host and not self_too):
        raise Refusal("bad_request", "Name another player at this table.", reason="no_such_member")
    require_rank(table, host, member.player_id)
    return member


def require_person(member: Member) -> None:
    if member.player.way:
        raise Refusal("bad_request", "That is a computer player.", reason="computer")


def require_fit_to_host(member: Member) -> None:
    require_person(member)
    if not member.player.may_play:
        raise Refusal("bad_request", "That player cannot host.", reason="cannot_host")


def name_cohost(transaction: TableTransaction, actor: str, member: Member) -> None:
    require_fit_to_host(member)
    table = transaction.table
    still_here = table.members.filter(player__in=table.cohosts, removed=False).values_list("player", flat=True)
    cohosts = sorted({*still_here, member.player_id})
    if len(cohosts) > MOST_COHOSTS:
        raise Refusal("not_allowed", f"A table can have {MOST_COHOSTS} co-hosts at most.", reason="too_many_cohosts")
    controls.change(transaction, actor, "name co-host", cohosts=cohosts)


def drop_cohost(transaction: TableTransaction, actor: str, member: Member) -> None:
    if member.player_id in transaction.table.cohosts:
        controls.change(transaction, actor, "drop co-host", cohosts=_other_cohosts(transaction.table, member))
        _store_sitting_out(transaction, member, False)


def hand_over(transaction: TableTransaction, actor: str, member: Member) -> None:
    table = transaction.table
    if former := table.members.filter(player=table.host_id).first():  # a host who was pruned leaves none
        _store_sitting_out(transaction, former, False)
    controls.change(transaction, actor, "hand over", host_id=member.player_id, cohosts=_other_cohosts(table, member))


def _other_cohosts(table: Table, member: Member) -> list[int]:
    return [player for player in table.cohosts if player != member.player_id]


def sit_out(transaction: TableTransaction, actor: str, member: Member, out: bool) -> None:
    table = transaction.table
    if member.sits_out == out:
        return
    if transaction.format.traits.ends and table.status not in (Table.Status.WAITING, Table.Status.FINISHED):
        raise Refusal("not_allowed", "That can change only between tournaments.", reason="tournament_in_play")
    audit_log.log(actor, "sit out", {"sits_out": not out}, {"sits_out": out}, table=table, player=member.player_id)
    _store_sitting_out(transaction, member, out)
    if out and member.player_id in transaction.style.seated_players(transaction.state):
        transaction.style.leave(transaction.context, member.player_id)
    transaction.announce_table()


def _store_sitting_out(transaction: TableTransaction, member: Member, out: bool) -> None:
    """Only hosts sit out. One who comes back after a tournament's start takes no place in it."""
    if member.sits_out != out:
        started = transaction.format.traits.ends and transaction.table.status != Table.Status.WAITING
        Member.objects.filter(pk=member.pk).update(sits_out=out, playing=member.playing and (out or not started))
        events.recheck(table=transaction.table.pk, player=member.player_id)
