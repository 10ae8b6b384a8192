"""What a player can do while a round takes bets."""

from table.game import flow, seeds
from table.game.desk import Desk
from table.game.refusals import Refusal
from table.game.state import Play
from table.game.styles import STYLES
from table.game.terms import Stakes
from table.game.tournament import hand
from table.rules.bets import CHIP


def _open_felt(desk: Desk, player: int, round_id: int) -> Play:
    play = flow.taking_bets(desk, round_id)
    if not play.terms.traits.house_banked:
        raise Refusal("not_allowed", "At this table, chips are staked on your turn.")
    if desk.state.party:
        hand.require_in(desk.state.party, player)
    return play


def bet(desk: Desk, player: int, round_id: int, stakes: Stakes) -> None:
    play, placed = _open_felt(desk, player, round_id), desk.books.stakes_of(player)
    totals = {spot: placed.get(spot, 0) + amount for spot, amount in stakes.items()}
    if desk.state.party:
        hand.check_stakes(desk, desk.state.party, player, placed | totals)
    else:
        play.terms.check_limits(totals)
    if any(amount % CHIP for amount in stakes.values()):
        raise Refusal("bad_request", "Stakes are whole chips: multiples of 100.")
    desk.books.stake(player, stakes)


def undo(desk: Desk, player: int, round_id: int) -> None:
    _open_felt(desk, player, round_id)
    desk.books.take_back_last(player)


def clear(desk: Desk, player: int, round_id: int) -> None:
    _open_felt(desk, player, round_id)
    desk.books.return_stakes([player])


def ready(desk: Desk, player: int, round_id: int) -> None:
    _open_felt(desk, player, round_id).someone_ready = True
    desk.books.mark_ready(player)


def pledge(desk: Desk, player: int, round_id: int, pledged: str) -> None:
    play = flow.taking_bets(desk, round_id)
    if not STYLES[play.terms.style].may_pledge(desk.state, player):
        raise Refusal("not_seated")
    seeds.check_room(desk, player)
    seeds.pledge(play, player, pledged)
