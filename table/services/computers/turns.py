"""Asks a table's computer players what they want to do. The dealer then sends it in as any player's commands.

A command's id names the round and the turn, so its receipt makes it count once, whichever dealer sends it how often.
"""

import logging

import msgspec

from table import protocol
from table.game import computer, frames, gate
from table.game.computer import timing
from table.game.computer.seat import Move, Seat
from table.game.frames import parts
from table.game.state import Phase
from table.game.tournament import places
from table.models import Table, Wager
from table.rules.bets import CHIP
from table.services import access, betting, commands, news, presence
from table.services.sitting import Sitting

logger = logging.getLogger(__name__)


def due(sitting: Sitting) -> list[commands.Request]:
    state = sitting.state
    known = access.standings_at(sitting.table, state.computers)
    state.computers = {player: way for player, way in state.computers.items() if player in known}
    sitting.books.load(state.computers)
    game, requests = gate.public(state), []
    for player in state.computers:
        if known[player].playing and (move := _housekeeping(sitting, game, player) or _play(sitting, game, player)):
            requests.append(commands.Request(player, _command(move, game, sitting.table.seq)))
    return _within_the_seats(requests, game.circle, sitting.terms.seats)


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


def send(table_id: int, requests: list[commands.Request]) -> bool:
    """Says whether any was accepted."""
    answers = commands.carry_out(table_id, requests)
    for request, answer in zip(requests, answers, strict=True):
        if answer["type"] == "refused" and answer["code"] not in ("betting_closed", "not_your_turn", "not_joined"):
            logger.warning(
                "A computer's %s at table %d was refused: %s", request.command.name, table_id, answer["code"]
            )
    return any(answer["type"] == "ack" for answer in answers)


def next_look(sitting: Sitting) -> int | None:
    """When one of them next wants to act."""
    played, now = gate.public(sitting.state).live_round, sitting.desk.now
    moments = []
    if played and played.turn and played.turn.player in sitting.state.computers:
        moments = [timing.answers_at(played, played.turn), *([now + timing.BEND_MS] if played.turn.hand else [])]
    elif played and played.phase is Phase.BETTING and played.ends_at:
        moments = [timing.bets_at(played, player) for player in sitting.state.computers]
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


def _housekeeping(sitting: Sitting, game: parts.PublicState, player: int) -> Move | None:
    """Chips to play with, and a seat that no person is waiting for."""
    table, party, circle = sitting.table, sitting.state.party, game.circle
    if table.status != Table.Status.OPEN:
        return None
    if party:
        return Move("refill") if player in party.entrants and places.may_rebuy(party, party.entrants[player]) else None
    has_bank = circle is not None and circle.banker == player
    balance, staked = sitting.books.balance_of(player), game.live_round and sitting.books.stakes_of(player)
    if balance < betting.refill_below(table) and not staked and not has_bank:
        return Move("refill")
    if not sitting.style.traits.seated or game.live_round:
        return None
    seats, waiting = (circle.seats, circle.waiting) if circle else ([None], [])
    if any(seat and seat.player == player for seat in seats):
        return Move("leave") if len(waiting) > seats.count(None) and not has_bank else None
    # Sitting down keeps a table awake for a while, so not where nobody is watching.
    return Move("sit") if None in seats and not waiting and presence.is_watched(table.pk) else None


def _play(sitting: Sitting, game: parts.PublicState, player: int) -> Move | None:
    played, party, now = game.live_round, sitting.state.party, sitting.desk.now
    if not played or (party and player not in party.still_in):
        return None
    if played.turn:
        if played.turn.player != player:
            return None
        if now < timing.answers_at(played, played.turn):
            _squeeze(sitting, played, played.turn)
            return None
    elif played.phase is not Phase.BETTING or not played.ends_at:
        return None
    elif sitting.books.stakes_of(player):
        # Its Ready would hurry the people, so it says so only when none of them is left in.
        alone = party is not None and party.still_in.keys() <= sitting.state.computers.keys()
        everyone_bet = party is not None and all(map(sitting.books.stakes_of, party.still_in if alone else ()))
        return Move("ready") if alone and everyone_bet and not sitting.books.positions[player].ready else None
    elif now < timing.bets_at(played, player) and not sitting.desk.play.someone_ready:
        return None
    return computer.next_move(sitting.state.computers[player], _seat(sitting, game, player))


def _squeeze(sitting: Sitting, played: parts.Round, turn: parts.Turn) -> None:
    if any(card.hand is turn.hand for card in played.face_down):
        news.publish(news.Bulletin(sitting.table.pk, bend=frames.wire(timing.bend(played, turn, sitting.desk.now))))


def _seat(sitting: Sitting, game: parts.PublicState, player: int) -> Seat:
    wagers = Wager.objects.filter(player=player, table=sitting.table, returned__isnull=False)
    last = wagers.order_by("-round").first()
    return Seat(
        table=game,
        player=player,
        starting_stack=sitting.table.starting_stack * CHIP,
        balance=sitting.books.balance_of(player),
        stakes=sitting.books.stakes_of(player),
        last=last.settlement if last else None,
        peek=next(iter(gate.peeks(sitting.state.play).get(player, ())), None),
        rivals=gate.rivals(sitting.state.party, player),
    )
