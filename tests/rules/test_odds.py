from collections import Counter
from fractions import Fraction
from functools import cache
from itertools import permutations, product
from math import perm, prod

import pytest

from table.rules import Card, Coup, Winner, play_coup
from table.rules.bets import SPOTS, Commission, Depends, Paytable, Showdown, returned
from table.rules.cards import DECK, RANKS, SUITS
from table.rules.odds import odds_for
from table.rules.shoe import full_shoe
from tests.support.figures import ODDS

BY_VALUE = [Card(rank, "s") for rank in "TA23456789"]
BETS = {
    "Banker 0.95": ("banker", Paytable()),
    "Player": ("player", Paytable()),
    "Tie 8:1": ("tie", Paytable()),
    "Tie 9:1": ("tie", Paytable(tie_pays=9)),
    "No-commission Banker (6 pays half)": ("banker", Paytable(Commission.NONE)),
    "EZ Banker": ("banker", Paytable(Commission.EZ)),
    "Dragon 7 40:1": ("dragon_7", Paytable()),
    "Panda 8 25:1": ("panda_8", Paytable()),
    "Lucky 6 12/20": ("lucky_6", Paytable()),
    "Big 0.54": ("big", Paytable()),
    "Small 1.5": ("small", Paytable()),
    "Dragon Bonus Player": ("player_bonus", Paytable()),
    "Dragon Bonus Banker": ("banker_bonus", Paytable()),
    "Pair 11:1": ("player_pair", Paytable()),
    "Either Pair 5:1": ("either_pair", Paytable()),
    "Perfect Pair 25:1, both 200:1": ("perfect_pair", Paytable()),
}


@cache
def every_coup():
    """Each sequence of values that makes a coup, found by giving `play_coup` more cards until it has enough."""
    found, prefixes = Counter(), list(product(range(10), repeat=4))
    while prefixes:
        values = prefixes.pop()
        try:
            coup = play_coup(BY_VALUE[value] for value in values)
        except ValueError:
            prefixes += [(*values, value) for value in range(10)]
        else:
            found[Showdown(*Showdown.of(coup)[:4]), tuple(sorted(values))] += 1
    return found


@cache
def by_totals(decks):
    ways = Counter()
    for (showdown, values), orders in every_coup().items():
        picks = prod(perm(4 * decks * (1 if value else 4), values.count(value)) for value in set(values))
        ways[showdown] += orders * picks * perm(52 * decks - len(values), 6 - len(values))
    return ways


@cache
def by_pairs(decks):
    """The first card is the ace of spades, which by symmetry stands for all 52."""
    ways = Counter()
    for others in product(DECK, repeat=3):
        cards = (Card("A", "s"), *others)
        picks = prod(perm(decks, copies) for copies in Counter(cards).values())
        ways[Showdown(0, 0, 2, 2, *Showdown.of(Coup(cards[0::2], cards[1::2]))[4:])] += (
            52 * picks * perm(52 * decks - 4, 2)
        )
    return ways


def bonus_class(mine, cards, other):
    if cards == 2 and mine >= 8 and mine >= other:
        return "natural_win" if mine > other else "natural_tie"
    return f"by{mine - other}" if mine - other >= 4 else "loss"


@pytest.mark.parametrize("decks", [8, 6])
def test_every_coup_adds_up_to_the_exact_counts(decks):
    counts = Counter()
    for s, ways in by_totals(decks).items():
        names = ["total", s.winner.value, f"cards{s.player_cards + s.banker_cards}"]
        names += [f"db_player_{bonus_class(s.player_total, s.player_cards, s.banker_total)}"]
        names += [f"db_banker_{bonus_class(s.banker_total, s.banker_cards, s.player_total)}"]
        names += [f"banker_wins_on_{s.banker_total}"] * (s.winner is Winner.BANKER)
        names += (
            [f"b6_{s.banker_cards}card"] * s.banker_wins_on(6) + ["dragon7"] * s.is_dragon_7 + ["panda8"] * s.is_panda_8
        )
        counts.update(dict.fromkeys(names, ways))
    for s, ways in by_pairs(decks).items():
        counts["pair"] += ways * s.banker_pair
        counts["either_pair"] += ways * (s.player_pair or s.banker_pair)
        counts["perfect_pair_any"] += ways * (s.perfect_pairs > 0)
        counts["perfect_pair_both"] += ways * (s.perfect_pairs == 2)
    assert dict(counts) == ODDS[f"{decks} decks"]["counts"]


@pytest.mark.parametrize("decks", [8, 6])
@pytest.mark.parametrize("name", ODDS["8 decks"]["expected_return_exact"])
def test_payouts_and_the_odds_panel_give_the_exact_edge(decks, name):
    spot, paytable = BETS[name]
    exact = Fraction(ODDS[f"{decks} decks"]["expected_return_exact"][name])
    ways = by_totals(decks) if SPOTS[spot].depends is Depends.TOTALS else by_pairs(decks)
    paid = sum(returned(spot, 700, showdown, paytable) * count for showdown, count in ways.items())
    assert Fraction(paid, 700 * ways.total()) - 1 == exact
    assert odds_for(full_shoe(decks), [spot], paytable)[spot].edge == -exact


def test_odds_of_a_nearly_empty_shoe_match_dealing_out_every_order():
    cards = [Card.parse(text) for text in ["As", "As", "Ah", "4d", "6c", "Kd", "Kd", "Qs"]]
    dealt = Counter(Showdown.of(play_coup(order)) for order in permutations(cards, 6))
    for spot, odds in odds_for([cards.count(card) for card in DECK], SPOTS, Paytable()).items():
        backs = [(returned(spot, 100, showdown, Paytable()), ways) for showdown, ways in dealt.items()]
        assert odds.win == Fraction(sum(ways for back, ways in backs if back > 100), dealt.total()), spot
        assert odds.edge == 1 - Fraction(sum(back * ways for back, ways in backs), 100 * dealt.total()), spot


def test_the_deck_is_listed_by_suit_then_rank():
    assert [str(card) for card in DECK] == [rank + suit for suit in "cdhs" for rank in "A23456789TJQK"]
    assert (RANKS, SUITS) == ("A23456789TJQK", "cdhs")
