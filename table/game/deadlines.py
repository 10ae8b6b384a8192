"""Keeps a table's deadlines near when the clock is set back."""

from table.game.context import GameContext
from table.game.formats.evening import timetable
from table.game.state import Phase

SKEW_MS = 1000  # two machines' clocks may differ by this much


def follow_clock(context: GameContext) -> bool:
    """Says whether the clock has gone back since the deadline was set. If so, that wait starts again from now."""
    state = context.state
    set_at = state.due_set_at or (state.recent[-1][1] if state.recent else 0)
    back = set_at - context.now
    if back <= SKEW_MS:
        return False
    state.due, state.due_set_at = state.due - back, context.now
    state.recent = [(round_id, opened_at - back) for round_id, opened_at in state.recent]
    state.empty_since = None
    if state.evening:
        timetable.shift(state.evening, -back)
    play = state.live_play
    if play and play.turn:
        play.turn.ends_at, play.turn.absent_since = play.turn.ends_at - back, None
    elif play and play.phase is Phase.BETTING and play.ends_at:
        play.ends_at -= back
    elif play and play.phase is Phase.LOCKED:
        play.locked_at -= back
    else:
        state.due = context.now  # nobody was being waited for
    return True
