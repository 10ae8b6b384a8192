"""The gate's answers as plain JSON values, for programs that want dicts."""

from collections.abc import Callable
from functools import wraps
from typing import Any, ParamSpec

from table.game import frames, gate
from table.game.frames import parts
from table.game.gate import NAMED_BETTORS, pledges, record
from table.game.gate.scoreboard import ROADS
from table.game.state import Frame, Person

__all__ = [
    "NAMED_BETTORS", "ROADS", "circle", "current_round", "opening", "peek", "person", "pledges", "public", "record",
    "road_ends", "roads", "roads_of", "seeds", "shoe", "turn",
]  # fmt: skip

Arguments = ParamSpec("Arguments")


def _plain(make: Callable[Arguments, object]) -> Callable[Arguments, Any]:
    @wraps(make)
    def as_plain(*args: Arguments.args, **kwargs: Arguments.kwargs) -> Any:
        return frames.plain(make(*args, **kwargs))

    return as_plain


circle = _plain(gate.circle)
current_round = _plain(gate.current_round)
opening = _plain(gate.opening)
peek = _plain(gate.peek)
public = _plain(gate.public)
road_ends = _plain(gate.road_ends)
roads = _plain(gate.roads)
roads_of = _plain(gate.roads_of)
seeds = _plain(gate.seeds)
shoe = _plain(gate.shoe)
turn = _plain(gate.turn)


def person(who: Person) -> Frame:
    named: Frame = frames.plain(parts.Named(*gate.person(who)))
    return named
