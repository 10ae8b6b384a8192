"""Tells web processes what was committed. An event may be lost: all of it can be read again from the database."""

from collections.abc import Callable
from functools import partial

from django.db import transaction
from msgspec import Struct

from table.game.books import Purse
from table.game.context import OutgoingStep
from table.game.frames import WireFrame
from table.models import Notice
from table.services.common import clock, db


class Bulletin(Struct, omit_defaults=True):
    table: int = 0
    house: int = 0
    steps: list[OutgoingStep] = []
    purses: dict[int, Purse] = {}
    positions: dict[int, WireFrame] = {}  # `you` frames for players whose stakes changed
    places: dict[int, WireFrame] = {}  # for those who have just come into a party, ahead of its step
    answered: dict[int, str] = {}  # for each player, the socket whose ack already says as much
    stakes_changed: bool = False
    poked: bool = False
    notices: bool = False
    bend: WireFrame | None = None
    fault: str = ""  # why its dealer cannot move this table on


listeners: list[Callable[[Bulletin], None]] = []


def publish(bulletin: Bulletin) -> None:
    for listener in listeners:
        transaction.on_commit(partial(listener, bulletin))


def notify(frame: WireFrame | None, *, table: int | None = None, player: int | None = None) -> None:
    """Send a frame to one table's sockets, one player's, or with neither to everyone's."""
    db.insert(Notice, [{"table_id": table, "player_id": player, "frame": frame, "at": clock.now()}])
    publish(Bulletin(notices=True))


def recheck(*, table: int | None = None, player: int | None = None) -> None:
    """Have these sockets checked again: each is closed, or sent a fresh snapshot."""
    notify(None, table=table, player=player)
