"""The whole table: as it is now, and as a finished round went."""

from collections.abc import Iterable, Mapping

import msgspec

from table.game import frames
from table.game.frames import WireFrame, parts
from table.game.gate import cards, evening, scoreboard, tournament
from table.game.gate.names import person
from table.game.state import Frame, TableState
from table.rules.coup import Hand

REPLAYED = ("betting", "locked", "dealt", "card", "turn", "choice", "result", "cancelled")


def public(state: TableState) -> parts.PublicState:
    return parts.PublicState(
        round=cards.current_round(state.play) if state.play else None,
        call=msgspec.convert(state.call, parts.Call) if state.call else None,
        shoe_info=scoreboard.shoe(state.shoe) if state.shoe else None,
        roads=scoreboard.roads(state.shoe),
        circle=circle(state),
        seeds=seeds(state),
        party=tournament.party_info(state.party) if state.party else None,
        evening=evening.evening_info(state),
    )


def seeds(state: TableState) -> parts.SeedCounts:
    return parts.SeedCounts(state.pledged_seeds, state.missing_seeds)


def circle(state: TableState) -> parts.Circle | None:
    ring = state.circle
    if not ring:
        return None
    punter = state.play.holders.get(Hand.PLAYER) if state.play else None
    return parts.Circle(
        seats=[parts.Seat(*person(s.person), s.leaving, ring.warning_for(s)) if s else None for s in ring.seats],
        waiting=[parts.Named(*person(who)) for who in ring.waiting],
        unseated=[parts.Unseated(*loss) for loss in ring.unseated.items()],
        shoe_at=ring.shoe_at,
        banker=ring.banker.id if ring.banker else None,
        punter=punter.id if punter else None,
        bank=ring.bank,
        given_up=ring.given_up,
        stage=ring.stage,
        covers=[parts.Cover(*cover) for cover in ring.covers],
    )


def stored_snapshot(seq: int, table: parts.TableInfo, game: parts.PublicState, chat: list[WireFrame]) -> Frame:
    """The part of a snapshot that the database holds."""
    return {"type": "snapshot", "seq": seq, "table": frames.plain(table), **frames.plain(game), "chat": chat}


def snapshot(stored: Frame, asides: Mapping[str, WireFrame], now: int) -> WireFrame:
    """A spectator's, from what the database held and the latest frames that have no number."""
    return frames.wire(msgspec.convert({**stored, **asides, "now": now, "you": None}, frames.Snapshot))


def without_chat(spectators: WireFrame) -> WireFrame:
    return WireFrame(spectators | {"chat": []})


def with_self(spectators: WireFrame, you: Frame | None) -> WireFrame:
    return WireFrame(spectators | {"you": you})


def replay(steps: Iterable[Frame]) -> list[Frame]:
    """Of a finished round's public steps, those that tell its story."""
    return [step for step in steps if step["type"] in REPLAYED]
