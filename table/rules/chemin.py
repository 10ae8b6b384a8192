"""Chemin de Fer: where the players have a choice, and what a coup pays."""

from table.rules.bets import translatable
from table.rules.cards import total
from table.rules.coup import Coup, Winner, banker_draws, has_natural, player_draws, third_value

CUT_PERCENT = 5
COVER = "cover"
BANK = "bank"
SPOT_NAMES = {COVER: translatable("Against the bank"), BANK: translatable("Bank at risk")}


def punter_may(draw: bool, punter_total: int) -> bool:
    return punter_total == 5 or draw == player_draws(punter_total)


def banker_chooses(banker_total: int, punter_third: int | None, *, bound: bool) -> bool:
    return not bound or (banker_total, punter_third) in {(3, 9), (5, 4)}


def is_legal(coup: Coup, *, bound: bool) -> bool:
    """Whether the third cards of a finished coup were allowed."""
    punter_drew, banker_drew = len(coup.player) == 3, len(coup.banker) == 3
    if has_natural(coup.player, coup.banker):
        return not punter_drew and not banker_drew
    banker_total, third = total(coup.banker[:2]), third_value(coup.player)
    return punter_may(punter_drew, total(coup.player[:2])) and (
        banker_chooses(banker_total, third, bound=bound) or banker_drew == banker_draws(banker_total, third)
    )


def cut(covered: int) -> int:
    return covered * CUT_PERCENT // 100


def returned(spot: str, stake: int, winner: Winner) -> int:
    """What a cover, or the covered part of the bank, comes back as, the stake included."""
    if winner is Winner.TIE:
        return stake
    if spot == COVER:
        return 2 * stake if winner is Winner.PLAYER else 0
    return 2 * stake - cut(stake) if winner is Winner.BANKER else 0
