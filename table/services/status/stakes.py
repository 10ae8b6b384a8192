"""What is on the felt, as a frame."""

from functools import partial

from table.game import frames, gate
from table.game.frames import WireFrame
from table.services.common import db
from table.services.status import holdings


def frame(table_id: int) -> WireFrame:
    with db.reading():
        table, readout = holdings.game_at(table_id)
        game, must_bet = readout.public, list(readout.must_bet())
        return frames.wire(gate.stakes(game, holdings.wagers(game), must_bet, partial(holdings.of, table, game)))
