"""Who stands where. It goes by the chips that each had after the last hand, so no bet in progress shows in it."""

from table.game.formats.party import schedule
from table.game.state import Entrant, Exit, Party, PartyStage


def _standing(entrant: Entrant) -> tuple[float, bool, int]:
    """Lasting longer comes first. Of those who went out after one hand, anyone with chips is ahead of the broke."""
    if not entrant.exit:
        return float("inf"), True, entrant.chips
    return entrant.out_after, entrant.exit is not Exit.BROKE, entrant.chips or entrant.chips_before


def places(party: Party) -> dict[int, int]:
    """By player, best first. Equals share a place, and it takes a bet of one's own to have one."""
    bettors = (item for item in party.entrants.items() if item[1].has_bet)
    ranked = sorted(bettors, key=lambda item: _standing(item[1]), reverse=True)
    firsts: dict[tuple[float, bool, int], int] = {}
    return {player: firsts.setdefault(_standing(entrant), place) for place, (player, entrant) in enumerate(ranked, 1)}


def cut_line(party: Party) -> tuple[int, int] | None:
    """The sixth stack and the seventh, while a cut that would put somebody out is still to come."""
    stacks = sorted((entrant.chips for entrant in party.contenders.values()), reverse=True)
    if not party.cuts or party.stage is not PartyStage.OPENING or len(stacks) <= schedule.FINALISTS:
        return None
    return stacks[schedule.FINALISTS - 1], stacks[schedule.FINALISTS]


def from_cut(line: tuple[int, int] | None, entrant: Entrant) -> int | None:
    """Chips ahead of the seventh or, if negative, behind the sixth."""
    if not line or entrant.exit or not entrant.has_bet:
        return None
    sixth, seventh = line
    return entrant.chips - (seventh if entrant.chips >= sixth else sixth)


def may_rebuy(party: Party, entrant: Entrant) -> bool:
    """By their own choice. The host can grant further ones."""
    return party.rebuys and party.takes_rebuys and entrant.exit is Exit.BROKE and not entrant.rebuys
