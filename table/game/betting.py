"""What a player can do while a round takes bets."""

from table.game import flow, seeds
from table.game.context import GameContext
from table.game.refusals import Refusal
from table.game.state import Person, RoundState
from table.game.styles import STYLES
from table.game.terms import Stakes
from table.rules.bets import CHIP


def _open_felt(context: GameContext, player: int, round_id: int) -> RoundState:
    play = flow.taking_bets(context, round_id)
    if not play.terms.traits.house_banked:
        raise Refusal("not_allowed", "At this table, chips are staked on your turn.")
    if not context.format.may_bet(context.state, player):
        raise Refusal("not_playing")
    return play


def bet(context: GameContext, who: Person, round_id: int, stakes: Stakes) -> None:
    _open_felt(context, who.id, round_id)
    placed = context.books.stakes_of(who.id)
    totals = {spot: placed.get(spot, 0) + more for spot, more in stakes.items()}
    context.format.check_stakes(context, who.id, totals)
    if any(amount % CHIP for amount in stakes.values()):
        raise Refusal("bad_request", "Stakes are whole chips: multiples of 100.")
    context.format.before_bet(context, who)
    context.books.stake(who.id, stakes)


def undo(context: GameContext, player: int, round_id: int) -> None:
    _open_felt(context, player, round_id)
    context.books.take_back_last(player)


def clear(context: GameContext, player: int, round_id: int) -> None:
    _open_felt(context, player, round_id)
    context.books.return_stakes([player])


def ready(context: GameContext, player: int, round_id: int) -> None:
    _open_felt(context, player, round_id).someone_ready = True
    context.books.mark_ready(player)


def pledge(context: GameContext, player: int, round_id: int, pledged: str) -> None:
    play = flow.taking_bets(context, round_id)
    if not STYLES[play.terms.style].may_pledge(context.state, player):
        raise Refusal("not_seated")
    seeds.check_room(context, player)
    seeds.pledge(play, player, pledged)
