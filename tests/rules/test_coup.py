import subprocess
import sys

import pytest

from table.rules import Card, Winner, play_coup
from table.rules.bets import english_chips
from tests.support.processes import ROOT, environment


@pytest.mark.parametrize(
    ("cards", "player", "banker", "winner"),
    [
        ("As 3c 2h 2d 4d 9s", "As 2h 4d", "3c 2d 9s", "player"),
        ("9s 2c Kh 3d 5s 5s", "9s Kh", "2c 3d", "player"),  # a natural stops both hands
        ("Ks 3c Qh Kd 9d 2s", "Ks Qh 9d", "3c Kd 2s", "player"),  # Banker on 3 draws against a 9
        ("Ks 3c Qh Kd 8d 2s", "Ks Qh 8d", "3c Kd", "player"),
        ("4s 4c Qh Kd Td 2s", "4s Qh Td", "4c Kd", "tie"),  # a third card worth 0 is still a third card
        ("6s 5c Qh Kd 2d 2s", "6s Qh", "5c Kd 2d", "banker"),
    ],
)
def test_a_coup_takes_only_the_cards_that_it_needs(cards, player, banker, winner):
    shoe = (Card.parse(text) for text in cards.split())
    coup = play_coup(shoe)
    assert [" ".join(map(str, hand)) for hand in (coup.player, coup.banker)] == [player, banker]
    assert coup.winner is Winner(winner)
    assert len(list(shoe)) == 6 - len(coup.cards)


@pytest.mark.parametrize("text", ["", "A", "10s", "Ax", "1s", "Ass"])
def test_what_is_not_a_card_is_refused(text):
    with pytest.raises(ValueError, match="not a card"):
        Card.parse(text)


def test_amounts_read_as_chips():
    assert [english_chips(amount) for amount in (0, 5, 2500, 104_750, -95)] == ["0", "0.05", "25", "1,047.50", "-0.95"]


def test_the_rules_load_without_django():
    code = "import sys, table.rules; assert 'django' not in sys.modules"
    assert subprocess.run([sys.executable, "-c", code], cwd=ROOT, env=environment()).returncode == 0
