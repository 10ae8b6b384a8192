"""Who plays, and with what chips."""

from table.game import frames, gate
from table.game.books import Reason
from table.game.refusals import Refusal
from table.models.tables import MOST_LIMIT
from table.protocol import RowId, WholeChips
from table.rules.bets import CHIP
from table.services.commands.hosting import Order, Text, host_action
from table.services.common import audit_log, events
from table.services.tables import computer_roster
from table.services.tables.members import door, teams
from table.services.tournaments import entries


@host_action()
def top_up(order: Order, player: RowId | None = None, amount: WholeChips | None = None) -> None:
    member, books = order.member(player, self_too=True), order.transaction.books
    if order.transaction.format.traits.ends:
        raise Refusal("not_allowed", "A tournament has no top-ups.")
    if not amount or amount > MOST_LIMIT * CHIP:
        raise Refusal("above_maximum", limit=MOST_LIMIT * CHIP)
    books.ledger.lock([member.player_id])
    held = books.ledger.players[member.player_id]
    before = {"balance": held.balance}
    books.ledger.adjust(held, amount, Reason.TOP_UP, books.next_key())
    audit_log.log(order.actor, "top up", before, {"balance": held.balance}, table=order.table, player=member.player_id)
    events.notify(frames.wire(gate.topped_up(member.person, amount)), table=order.table.pk)
    events.recheck(player=member.player_id)


@host_action()
def grant_rebuy(order: Order, player: RowId | None = None) -> None:
    member = order.member(player, self_too=True)
    order.transaction.format.rebuy(order.transaction.context, member.person, granted=True)
    audit_log.log(order.actor, "grant rebuy", {}, {}, table=order.table, player=member.player_id)


@host_action()
def admit(order: Order, player: RowId | None = None) -> None:
    """Through the door if they are waiting there, and otherwise into the tournament."""
    if member := door.waiting(order.table).filter(player=player).first():
        door.let_in(order.transaction, [member])
    else:
        entries.admit(order.transaction, member := order.member(player, self_too=True))
    audit_log.log(order.actor, "let in", {}, {}, table=order.table, player=member.player_id)


@host_action()
def sit_out(order: Order, on: bool = True) -> None:
    member = order.member(order.sender.id, self_too=True)
    audit_log.log(
        order.actor,
        "sit out",
        {"sits_out": member.sits_out},
        {"sits_out": on},
        table=order.table,
        player=member.player_id,
    )
    entries.sit_out(order.transaction, member, on)


@host_action()
def add_computer(order: Order, text: Text = "") -> None:
    computer_roster.add(order.transaction, order.actor, text or None)
    teams.deal_in_newcomers(order.transaction)
