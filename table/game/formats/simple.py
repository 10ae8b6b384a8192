"""The simple tournament: open bets for a set number of hands, after which the most chips wins."""

from collections.abc import Iterable
from math import ceil

from table.game.context import GameContext
from table.game.formats.base import Format, Next, Room
from table.game.frames import parts
from table.game.styles.base import Style
from table.game.terms import Terms
from table.rules.bets import CHIP, translatable

# How long it waits for someone who has chips to take a seat, when those who are seated cannot play.
NO_COUP_MS = 120_000


class Simple(Format):
    title = translatable("Simple tournament")
    description = translatable("Open bets for a set number of hands. The most chips wins.")
    traits = parts.FormatTraits(ends=True)
    fewest_hands = 1

    def takes_players(self, *, before_start: bool) -> bool:
        return self.plan.played < ceil(self.plan.hands / 2)

    def between_hands(self, context: GameContext, style: Style, terms: Terms, room: Room) -> Next:
        if self.plan.played >= self.plan.hands:
            return Next.END
        if style.traits.house_banked or not self.plan.played:
            return Next.HAND
        return Next.END if self._no_coup_is_left(context, style, room) else Next.HAND

    def _no_coup_is_left(self, context: GameContext, style: Style, room: Room) -> bool:
        """Where players bank each other, it also ends when no coup can be staked any more."""
        state, now, chips = context.state, context.now, room.balances()
        banker = state.circle.banker.id if state.circle and state.circle.banker else None
        if state.circle and banker in chips:
            chips[banker] += state.circle.bank

        def can_play(players: Iterable[int]) -> bool:
            stacks = [chips[player] for player in players if chips.get(player, 0) >= CHIP]
            return len(stacks) >= 2 and (banker is not None or max(stacks) >= self.plan.minimum)

        stuck = room.waits_to_play() and not can_play(style.seated_players(state))
        state.no_coup_since = min(state.no_coup_since or now, now) if stuck else None
        return not can_play(chips) or now - (state.no_coup_since or now) >= NO_COUP_MS
