from itertools import islice

import pytest

from table.rules import fairness, proof
from table.rules.cards import DECK
from tests.support.figures import FAIRNESS
from tests.support.records import alterations, make_record, make_shoe


@pytest.mark.parametrize("vector", FAIRNESS)
def test_the_draw_matches_the_reference(vector):
    commitment = fairness.commitment_of(vector["shoe"], vector["number"], vector["house_seed"])
    pledges = [(entry["pledge"], entry["seed"]) for entry in vector["pledges"]]
    key = fairness.key_of(commitment, vector["house_seed"], pledges)
    assert (commitment, key) == (vector["commitment"], vector["key"])
    assert all(fairness.pledge_of(commitment, seed) == pledge for pledge, seed in pledges if seed)
    assert [str(card) for card in islice(fairness.draw(key, vector["remaining"]), 6)] == vector["first_six_draws"]


def test_a_number_that_would_favour_the_first_cards_is_skipped(monkeypatch):
    numbers = ["ffffffff", "00000001"]
    monkeypatch.setattr(fairness, "digest", lambda _, __, attempt: numbers[attempt])
    assert str(next(fairness.draw("key", [1, 1, 1] + [0] * 49))) == "2c"


def test_drawing_to_the_end_gives_each_card_as_often_as_it_was_there():
    assert sorted(map(str, fairness.draw("key", [2] * 52))) == sorted(map(str, DECK * 2))


@pytest.mark.parametrize("seed", range(5))
def test_changing_anything_that_the_proof_covers_fails_it(seed):
    record = make_record(seed)
    assert proof.check(record) == []
    for path, altered, code in alterations(record):
        assert code in [flaw.code for flaw in proof.check(altered)], path


@pytest.mark.parametrize(
    ("alter", "code"),
    [
        (lambda shoe: shoe["rounds"].pop(1), "sequence"),
        (lambda shoe: shoe["burn"].update(burned=11), "cards"),
        (lambda shoe: shoe["burn"].update(house_seed="0" * 64), "commitment"),
        (lambda shoe: shoe["rounds"].append(make_record(9, number=5, shoe=shoe["shoe"])), "remaining"),
    ],
)
def test_a_shoe_proves_what_a_lone_round_cannot(alter, code):
    shoe = make_shoe(4)
    assert proof.check(shoe) == []
    alter(shoe)
    assert code in [flaw.code for flaw in proof.check(shoe)]
