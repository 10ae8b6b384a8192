"""A table passes to another host, by its host's choice or an operator's."""

from table.game.refusals import Refusal
from table.models import Channel, Member
from table.services.play.transactions import TableTransaction
from table.services.tables.hosts import attendance, roles


def hand_over(transaction: TableTransaction, actor: str, member: Member) -> None:
    if transaction.table.practice:
        raise Refusal("not_allowed", "A practice table cannot be handed over.", reason="practice")
    roles.require_fit_to_host(member)
    stop_waiting_for_host(transaction)
    transaction.set(host_squeezes=False)  # it was the last host's wish
    Channel.objects.filter(club=transaction.table.pk).update(invites=False)  # and their channel
    roles.hand_over(transaction, actor, member)
    attendance.note_host(transaction)


def stop_waiting_for_host(transaction: TableTransaction) -> None:
    """The hand in play goes on by itself, if it was dealt step by step."""
    if play := transaction.state.live_play:
        play.host = None
        if play.turn and "deal" in play.turn.options:
            transaction.state.due = transaction.context.now
