from itertools import count

import pytest

from table.services.commands import commands
from table.services.dealer import rounds
from tests.faults.simulation import Simulation


def test_every_balance_survives_crashes_and_unreliable_commands(db, monkeypatch):
    tally = Simulation(monkeypatch, 1).run(200)
    assert tally["crashes inside a transaction"] > 20
    assert tally["commands duplicated"] > 20
    assert tally["old dealers woken"] > 0
    assert tally["party tournaments"] > 1
    assert min(tally["evenings"], tally["heats"], tally["entries into a heat by betting"]) > 0
    assert tally["club games that count"] > 0
    assert tally["computer bets in party hands"] > 10
    assert tally["computer bets in practice rounds"] > 50


def test_it_catches_a_dealer_without_fencing(db, monkeypatch):
    monkeypatch.setattr(rounds, "check_lease", lambda *_: None)
    with pytest.raises(AssertionError, match="a dealer without the lease changed the table"):
        Simulation(monkeypatch, 1).run(200)


def test_it_catches_commands_without_an_idempotency_key(db, monkeypatch):
    numbers = count()
    monkeypatch.setattr(commands, "store_receipts", lambda _: None)
    monkeypatch.setattr(commands, "cause_of", lambda *_: f"unkeyed:{next(numbers)}")
    with pytest.raises(AssertionError, match=r"refused when sent again|owns \d+, not"):
        Simulation(monkeypatch, 1).run(200)
