"""How long an evening's parts take, and how many heats fit."""

from table.game.formats.party import schedule
from table.game.state import Evening
from table.game.terms import Terms

HEAT_HANDS, FINAL_HANDS = 8, 4
BREAK_MS, SPEED_BREAK_MS = 25_000, 10_000
SPEED_BETTING_MS = 8000
LONGEST_SQUEEZE_MS = 6000  # so that holders who look away cost a heat little

# The open bets, six cards with two reasons, the result, and one for a new shoe or a late dealer.
MOST_STEPS_PER_HAND = 16
LATE_SEED_MS = 1500
# Six cards go face down, and each hand is squeezed twice.
FACE_DOWN_STEPS, MOST_SQUEEZES = 3, 4
USUAL_SQUEEZING_MS = 8000


def break_ms(terms: Terms) -> int:
    return SPEED_BREAK_MS if terms.betting_ms <= SPEED_BETTING_MS else BREAK_MS


def longest_hand_ms(terms: Terms) -> int:
    squeezing = FACE_DOWN_STEPS * terms.step_ms + MOST_SQUEEZES * terms.turn_ms if terms.traits.squeezed else 0
    return terms.betting_ms + MOST_STEPS_PER_HAND * terms.step_ms + LATE_SEED_MS + squeezing


def usual_heat_ms(terms: Terms) -> int:
    """With its break, if betting always runs its full time."""
    squeezing = FACE_DOWN_STEPS * terms.step_ms + USUAL_SQUEEZING_MS if terms.traits.squeezed else 0
    return HEAT_HANDS * (terms.betting_ms + schedule.STEPS_PER_HAND * terms.step_ms + squeezing) + break_ms(terms)


def heats_within(ms: int, terms: Terms) -> int:
    """Another opens only if it and the final, with every play-off, would end in time however slowly they went."""
    hands = HEAT_HANDS + FINAL_HANDS + schedule.MOST_PLAY_OFFS
    spare = ms - hands * longest_hand_ms(terms) - break_ms(terms)
    return 0 if spare < 0 else 1 + spare // usual_heat_ms(terms)


def shift(evening: Evening, ms: int) -> None:
    evening.ends_at += ms
    evening.break_ends_at += ms
    evening.final_at += ms
    evening.stopped_at = evening.stopped_at and evening.stopped_at + ms
