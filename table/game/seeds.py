"""Pledges before the lock, reveals after it, and the draw that they fix."""

from itertools import islice

from table.game.desk import Desk
from table.game.refusals import Refusal
from table.game.state import Phase, Play, Pledge
from table.rules import fairness
from table.rules.coup import MOST_CARDS

REVEAL_WAIT_MS = 1500


def pledge(play: Play, player: int, pledged: str) -> None:
    if any(entry.player == player for entry in play.pledges):
        raise Refusal("already_pledged")
    if any(entry.pledge == pledged for entry in play.pledges):
        raise Refusal("pledge_copied")
    if len(play.pledges) >= fairness.MOST_PLEDGES:
        raise Refusal("pledges_full")
    play.pledges.append(Pledge(player, pledged))
    play.pledges.sort(key=lambda entry: entry.pledge)


def reveal(desk: Desk, player: int, round_id: int, seed: str) -> None:
    play = desk.state.play
    if not play or play.id != round_id or play.phase not in (Phase.BETTING, Phase.LOCKED):
        raise Refusal("reveal_late")
    if play.phase is Phase.BETTING:
        raise Refusal("reveal_early")
    entry = next((entry for entry in play.pledges if entry.player == player), None)
    if not entry or entry.pledge != fairness.pledge_of(play.commitment, seed):
        raise Refusal("wrong_seed")
    entry.seed = seed
    if all(other.seed for other in play.pledges):
        await_seeds(desk)


def await_seeds(desk: Desk) -> None:
    """The pause at the lock lasts one step, and longer only while a seed is missing."""
    play = desk.play
    desk.state.due = play.locked_at + play.terms.step_ms
    if not all(entry.seed for entry in play.pledges):
        desk.state.due = max(desk.state.due, desk.now + REVEAL_WAIT_MS)


def fix(play: Play) -> None:
    key = fairness.key_of(play.commitment, play.house_seed, [(entry.pledge, entry.seed) for entry in play.pledges])
    play.undealt = [str(card) for card in islice(fairness.draw(key, play.remaining), MOST_CARDS)]
    play.phase = Phase.DEALING
