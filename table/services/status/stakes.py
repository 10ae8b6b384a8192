"""What is on the felt, as a frame."""

from functools import partial

from table.game import frames, gate
from table.game.frames import WireFrame
from table.services.common import db
from table.services.status import holdings


def stakes_frame(table_id: int) -> WireFrame:
    with db.reading():
        table, game = holdings.game_at(table_id)
        must_bet = list(party.still_in) if game.party and (party := table.party()) else []
        return frames.wire(gate.stakes(game, holdings.wagers(game), must_bet, partial(holdings.of, table, game)))
