"""One hand of a party tournament: who may stake what, and what is staked for those who do not."""

from table.game import frames, gate
from table.game.context import GameContext
from table.game.formats.party import places, schedule
from table.game.refusals import Refusal
from table.game.state import Exit, Party
from table.game.terms import Stakes
from table.rules.bets import FORFEIT
from table.rules.coup import Hand


def check_stakes(context: GameContext, chips: int, totals: Stakes) -> None:
    """`totals` are all that a player with these chips would have on the felt."""
    terms, backed = context.play.terms, [hand for hand in Hand if hand in totals]
    least = min(terms.minimum, chips)
    if len(backed) > 1:
        raise Refusal("one_hand_only")
    if not backed:
        raise Refusal("hand_first", limit=least)
    if totals[backed[0]] < least:
        raise Refusal("below_minimum", limit=least)
    terms.check_limits(totals | {backed[0]: max(totals[backed[0]], terms.minimum)})


def close_betting(context: GameContext, party: Party) -> None:
    """Stake the minimum for whoever has not, and turn all the bets up."""
    play, books, playing = context.play, context.books, party.still_in
    books.load(playing)
    staked = books.stakers(playing)
    for player, entrant in playing.items():
        entrant.missed = 0 if player in staked else entrant.missed + 1
        entrant.has_bet |= player in staked
        if entrant.missed and (amount := min(play.terms.minimum, books.balance_of(player))):
            play.automatic[player] = {FORFEIT if entrant.missed >= schedule.MISSES_TO_FORFEIT else "banker": amount}
            books.stake(player, play.automatic[player])
    for player in books.stakers(party.withdrawn):
        party.withdrawn[player].entrant.has_bet = True
    play.open_bets = frames.plain(gate.open_bets(party, play, books.backings()))


def count_chips(context: GameContext, party: Party) -> None:
    """After the payouts."""
    context.books.load(party.still_in)
    for player, place in places.places(party).items():
        party.entrants[player].place_before = place
    party.played += 1
    for player, entrant in party.still_in.items():
        entrant.chips_before, entrant.chips = entrant.chips, context.books.balance_of(player)
        if not entrant.chips:
            party.put_out(player, Exit.BROKE)
