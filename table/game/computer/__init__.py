"""Computer players. Pure: what a seat may know goes in, and a command comes out."""

import re
from collections.abc import Callable
from typing import NamedTuple

from table.game.computer import doubler, longshot, road, seated, steady, tactician
from table.game.computer.seat import Move, SeatView
from table.game.state import Phase
from table.game.terms import Stakes
from table.rules.bets import translatable

NAME_SUFFIX = "Bot"


class Way(NamedTuple):
    name: str
    description: str
    stakes: Callable[[SeatView], Stakes]
    daring: int


WAYS = {
    "steady": Way("Steady", translatable("Bets the same on Banker, every hand."), steady.stakes, 1),
    "road": Way(
        "Road", translatable("Follows the road: backs the last winner, more as the streak grows."), road.stakes, 2
    ),
    "doubler": Way("Double", translatable("Backs Player, and doubles its stake after every loss."), doubler.stakes, 3),
    "longshot": Way("Lucky", translatable("Chases long odds, on Tie and the side bets."), longshot.stakes, 4),
    "tactician": Way(
        "Tactic",
        translatable("Plays to win tournaments: bets little until the cut or the leader has to be caught."),
        tactician.stakes,
        2,
    ),
}
_RESERVED = re.compile(rf"({'|'.join(way.name for way in WAYS.values())})\W*{NAME_SUFFIX}\W*\d*", re.IGNORECASE)


def nickname(way: str, number: int) -> str:
    """`number` counts those at one table who play that way, from 1."""
    return f"{WAYS[way].name} {NAME_SUFFIX}" + (f" {number}" if number > 1 else "")


def is_reserved(folded_nickname: str) -> bool:
    return _RESERVED.fullmatch(folded_nickname) is not None


def next_move(way: str, seat: SeatView) -> Move | None:
    """In the round in play."""
    turn = seat.round.turn
    if turn and turn.player == seat.player:
        return Move("show") if "show" in turn.options else seated.answer(seat, turn.options, WAYS[way].daring)
    if seat.round.phase is not Phase.BETTING or not seat.terms.traits.house_banked or seat.stakes:
        return None
    stakes = {spot: amount for spot, amount in WAYS[way].stakes(seat).items() if amount}
    return Move("bet", stakes) if stakes else None
