"""Asks a table's computer players what they want to do. The dealer then sends it in as any player's commands.

A command's id names the round and the turn, so its receipt makes it count once, whichever dealer sends it how often.
"""

import logging

import msgspec

from table import protocol
from table.game import frames, gate
from table.game.computer import timing
from table.game.computer.seat import Move
from table.game.frames import parts
from table.game.state import Phase
from table.services.commands import commands
from table.services.common import events
from table.services.computers import choices
from table.services.identity import access
from table.services.play.transactions import TableTransaction

logger = logging.getLogger(__name__)


def due(transaction: TableTransaction) -> list[commands.Request]:
    state, play = transaction.state, transaction.state.live_play
    if play and play.turn and play.turn.person.id in state.computers:
        if _is_thinking(transaction, gate.current_round(play)):
            return []
    elif play and play.phase is not Phase.BETTING:  # most looks, which thus read nothing for them
        return []
    known = access.participants_at(transaction.table, state.computers)
    state.computers = {player: way for player, way in state.computers.items() if player in known}
    transaction.books.load(state.computers)
    game, requests = gate.public(state), []
    for player in state.computers:
        if known[player].playing and (move := choices.move_of(transaction, game, player)):
            requests.append(commands.Request(player, _command(move, game, transaction.table.seq)))
    return _within_the_seats(requests, game.circle, transaction.terms.seats)


def _is_thinking(transaction: TableTransaction, played: parts.Round) -> bool:
    """On a computer's turn. Meanwhile it squeezes any cards that it holds."""
    turn, now = played.turn, transaction.context.now
    if not turn or now >= timing.answers_at(played, turn):
        return False
    if any(card.hand is turn.hand for card in played.face_down):
        events.publish(events.Bulletin(transaction.table.pk, bend=frames.wire(timing.bend(played, turn, now))))
    return True


def _within_the_seats(
    requests: list[commands.Request], circle: parts.Circle | None, seats: int
) -> list[commands.Request]:
    """Each saw the same free seat, or the same person waiting."""
    free = circle.seats.count(None) if circle else seats
    room = {"sit": free, "leave": len(circle.waiting) - free if circle else 0}
    kept = []
    for request in requests:
        room[request.command.name] = left = room.get(request.command.name, len(requests)) - 1
        if left >= 0:
            kept.append(request)
    return kept


def lead_to_nothing(transaction: TableTransaction, requests: list[commands.Request]) -> bool:
    """Whether they are only bets, after which neither a step nor a Ready can be due."""
    state = transaction.state
    if not all(isinstance(request.command, protocol.Bet) for request in requests):
        return False
    no_person_is_in = choices.no_person_must_bet(transaction)
    return transaction.context.now < state.due and not transaction.context.play.someone_ready and not no_person_is_in


def send(table_id: int, requests: list[commands.Request]) -> bool:
    """Says whether any was accepted."""
    answers = commands.carry_out(table_id, requests)
    for request, answer in zip(requests, answers, strict=True):
        if answer["type"] == "refused" and answer["code"] not in ("betting_closed", "not_your_turn", "not_joined"):
            logger.warning(
                "A computer's %s at table %d was refused: %s", request.command.name, table_id, answer["code"]
            )
    return any(answer["type"] == "ack" for answer in answers)


def next_look(transaction: TableTransaction) -> int | None:
    """When one of them next wants to act."""
    play, now = transaction.state.live_play, transaction.context.now
    if not play or not (play.turn or play.phase is Phase.BETTING):
        return None
    played, moments = gate.current_round(play), []
    if played.turn and played.turn.player in transaction.state.computers:
        moments = [timing.answers_at(played, played.turn), *([now + timing.BEND_MS] if played.turn.hand else [])]
    elif played.phase is Phase.BETTING and played.ends_at:
        moments = [timing.bets_at(played, player) for player in transaction.state.computers]
    return min((moment for moment in moments if moment > now), default=None)


def _command(move: Move, game: parts.PublicState, seq: int) -> protocol.AnyCommand:
    played = game.live_round
    turn = played.turn.number if played and played.turn else None
    fields = {"round": played and played.id, "turn": turn, "stakes": move.stakes, "amount": move.amount}
    occasion = f"step {seq}" if move.action in ("sit", "leave", "refill") else f"round {fields['round']} turn {turn}"
    given = {name: value for name, value in fields.items() if value is not None}
    command: protocol.AnyCommand = msgspec.convert(
        {"type": move.action, "id": f"{move.action} {occasion}", **given}, protocol.AnyCommand
    )
    return command
