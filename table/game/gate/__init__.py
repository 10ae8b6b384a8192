"""The one gate between a table's secrets and its viewers.

Whatever a step, a snapshot, an aside, a page or a download says of cards, seeds, stakes or chips is made here. Other
code hands over what it has read, and passes on what it gets back. tests/test_gate.py holds it to that.
"""

from table.game.gate.cards import (
    card_step,
    current_round,
    locked_step,
    opening,
    peek,
    peeks,
    pledges,
    record,
    result_step,
    turn,
)  # fmt: skip
from table.game.gate.chips import (
    NAMED_BETTORS,
    Holding,
    Staked,
    ack,
    balance,
    bettor,
    final_standings,
    kept_placing,
    own_view,
    paid_bettors,
    position,
    present,
    settled,
    stakes,
    standings,
)  # fmt: skip
from table.game.gate.names import FORMER_PLAYER, forget, nameless, person, players_in, rename
from table.game.gate.scoreboard import road_ends, roads, roads_of, roads_of_records, shoe
from table.game.gate.table import circle, public, replay, seeds, snapshot, stored_snapshot, with_self
from table.game.gate.tournament import entry, open_bets, own_places, party_info, party_rows, rivals, tournament_step

__all__ = [
    "FORMER_PLAYER", "NAMED_BETTORS", "Holding", "Staked", "ack", "balance", "bettor", "card_step", "circle",
    "current_round", "entry", "final_standings", "forget", "kept_placing", "locked_step", "nameless", "open_bets",
    "opening", "own_places", "own_view", "paid_bettors", "party_info", "party_rows", "peek", "peeks", "person",
    "players_in", "pledges", "position", "present", "public", "record", "rename", "replay", "result_step", "rivals",
    "road_ends", "roads", "roads_of", "roads_of_records", "seeds", "settled", "shoe", "snapshot", "stakes", "standings",
    "stored_snapshot", "tournament_step", "turn", "with_self",
]  # fmt: skip
