"""Carries out a batch of players' commands at one table, each at most once, in one transaction."""

from collections.abc import Sequence
from typing import NamedTuple, assert_never

from msgspec import UNSET

from table import protocol
from table.game import flow, frames, gate, seeds
from table.game.betting import pledge
from table.game.refusals import Refusal
from table.models import Receipt, Table
from table.services.commands import host_actions, hosting, receipts, stake_limits
from table.services.common import db
from table.services.identity.access import Participant, participants_at
from table.services.play import betting, chat
from table.services.play.transactions import TableTransaction, lock_table
from table.services.players import players, recovery
from table.services.tables.hosts import addresses
from table.services.tables.members import teams
from table.services.tournaments import entries

_CHANGES_WHO_IS_WHO = protocol.Host | protocol.Withdraw | protocol.Enter | protocol.Team


class Request(NamedTuple):
    player: int
    command: protocol.AnyCommand
    socket: str = ""
    origin: str = ""  # the scheme and host by which that socket came


def carry_out(table_id: int, requests: Sequence[Request]) -> list[frames.WireFrame]:
    """The answers, in order. They exist only once the transaction has been committed."""
    senders = {request.player for request in requests}
    recolouring = {request.player for request in requests if isinstance(request.command, protocol.Colour)}
    with lock_table(table_id, senders, changing=recolouring) as transaction:
        known = participants_at(transaction.table, senders)
        done = find_receipts(requests)  # after the account locks, which a twin on another table also needs
        fresh = ((player, command) for player, command, *_ in requests if (player, command.id) not in done)
        too_fast = stake_limits.over_the_limit(transaction, fresh)
        new_receipts: list[db.Row] = []
        answers = []
        last_acks: dict[int, tuple[str, frames.You]] = {}
        for player, command, socket, origin in requests:
            fingerprint = fingerprint_of(command)
            try:
                if player not in transaction.books.ledger.players:
                    raise Refusal("not_joined")
                if (player, command.id) not in done:
                    if player in too_fast and isinstance(command, stake_limits.Limited):
                        raise Refusal("rate_limited")
                    expires_at = _carry_out_for_receipt(transaction, player, known.get(player), command, fingerprint)
                    if isinstance(command, _CHANGES_WHO_IS_WHO):
                        known = participants_at(transaction.table, senders)
                    done[player, command.id] = fingerprint
                    new_receipts.append(_receipt(player, command, fingerprint, expires_at))
                elif done[player, command.id] != fingerprint:
                    raise Refusal("id_reused")
            except Refusal as refusal:
                answers.append(protocol.refused(command.id, refusal))
            else:
                last_acks[player] = (socket, you := transaction.you(player))
                ack = gate.ack(command.id, you)
                if isinstance(command, protocol.Host) and command.action == host_actions.people.recovery_link.__name__:
                    token = recovery.token_for(player, command.arguments["player"], command.id)
                    ack.link = addresses.shareable(origin, recovery.path_of(token))
                answers.append(frames.wire(ack))
        store_receipts(new_receipts)
        if any(isinstance(request.command, protocol.Ready) for request in requests):
            betting.call_dealer_if_ready(transaction)
        # Someone else's banco, later in the batch, can make an ack out of date.
        transaction.bulletin.answered = {
            player: socket for player, (socket, told) in last_acks.items() if told == transaction.you(player)
        }
    return answers


def fingerprint_of(command: protocol.ClientCommand) -> str:
    return hosting.fingerprint(command) if isinstance(command, protocol.Host) else command.fingerprint()


def cause_of(player: int, command: protocol.ClientCommand) -> str:
    return f"command:{player}:{command.id}"


def find_receipts(requests: Sequence[Request]) -> dict[tuple[int, str], str]:
    return receipts.find([(player, command.id, cause_of(player, command)) for player, command, *_ in requests])


def store_receipts(receipts: list[db.Row]) -> None:
    db.insert(Receipt, receipts)


def _receipt(player: int, command: protocol.ClientCommand, fingerprint: str, expires_at: int | None) -> db.Row:
    return {"player_id": player, "command_id": command.id, "fingerprint": fingerprint, "expires_at": expires_at}


def _carry_out_for_receipt(
    transaction: TableTransaction, player: int, who: Participant | None, command: protocol.AnyCommand, fingerprint: str
) -> int | None:
    """Returns when its receipt expires."""
    transaction.books.set_cause(cause := cause_of(player, command))
    if isinstance(command, protocol.Bet):
        _carry_out(transaction, who, command)
        return receipts.leave_with_transfer(transaction, cause, fingerprint)
    before = receipts.Trace.of(transaction, player)
    _carry_out(transaction, who, command)
    return receipts.expiry(transaction.table.pk, player, command, before, receipts.Trace.of(transaction, player))


def _carry_out(transaction: TableTransaction, who: Participant | None, command: protocol.AnyCommand) -> None:
    if not who:
        raise Refusal("not_joined")
    context, player = transaction.context, who.person.id
    receipts.limit_free_commands(transaction.table.pk, player, command)
    match command:
        case protocol.Bet() | protocol.Undo() | protocol.Clear() | protocol.Ready():
            if not who.playing:
                raise Refusal("not_playing")
            betting.change_stakes(transaction, who.person, command)
        case protocol.Refill() if transaction.format.traits.has_field:
            transaction.format.rebuy(context, who.person)
        case protocol.Back():
            entries.back(transaction, player, command.player)
        case protocol.Refill():
            betting.refill(transaction, player)
        case protocol.Pledge():
            pledge(context, player, command.round, command.pledge)
        case protocol.Reveal():
            seeds.reveal(context, player, command.round, command.seed)
        case protocol.Choice():
            turn = None if command.turn is UNSET else command.turn
            flow.answer(context, player, command.round, command.name, getattr(command, "amount", None), turn)
        case protocol.Sit():
            if transaction.table.status in (Table.Status.CLOSED, Table.Status.FINISHED) or not who.playing:
                raise Refusal("not_allowed")
            transaction.style.sit(context, who.person, transaction.terms)
            transaction.poke()
        case protocol.Withdraw():
            if not transaction.table.is_private:
                raise Refusal("not_allowed", "A public table has no game to withdraw from.")
            entries.sit_out(transaction, transaction.table.members.get(player=player), command.on)
        case protocol.Enter():
            entries.enter_late(transaction, player)
        case protocol.Team():
            if not transaction.table.teams:
                raise Refusal("not_allowed", "This table has no teams.", reason="no_such_team")
            teams.pick(transaction, transaction.table.members.get(player=player), command.team)
        case protocol.Leave():
            transaction.style.leave(context, player)
        case protocol.Chat():
            chat.say(transaction.table, who, command.text)
        case protocol.Colour():
            players.choose_colour(transaction, who.person, command.colour)
        case protocol.Host():
            hosting.carry_out(transaction, who.person, command)
        case _:
            assert_never(command)
