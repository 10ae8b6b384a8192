"""When a computer player acts: after a moment, and never so late that a person is kept waiting."""

from table.game import frames
from table.game.computer.seat import whim
from table.game.frames import parts

BEND_MS = 250


def bets_at(played: parts.Round, player: int) -> int:
    assert played.ends_at
    terms = played.terms
    pause = terms.step_ms * (5 + whim(played.commitment, player, "pause", 25)) // 10
    return played.ends_at - terms.betting_ms + min(pause, terms.betting_ms // 3)


def answers_at(played: parts.Round, turn: parts.Turn) -> int:
    """The same whatever its cards are."""
    tenths = 20 if turn.hand else 5 + whim(played.commitment, turn.player, "turn", 6)
    return turn.ends_at - turn.span_ms + min(played.terms.step_ms * tenths // 10, turn.span_ms // 2)


def bend(played: parts.Round, turn: parts.Turn, now: int) -> frames.Bend:
    """Each held card in turn, from its bottom corner."""
    held = [card.index for card in played.face_down if card.hand is turn.hand]
    began = turn.ends_at - turn.span_ms
    progress = min(max((now - began) / max(answers_at(played, turn) - began, 1), 0), 0.999) * len(held)
    lift = round(0.2 + 0.4 * (progress % 1), 3)
    return frames.Bend(played.id, held[int(progress)], (0, 1), (lift, round(1 - lift, 3)))
