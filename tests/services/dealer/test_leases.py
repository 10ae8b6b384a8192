import pytest

from table.services.dealer import leases, rounds
from table.services.status import presence


def test_tables_spread_across_dealers_and_pass_on_when_one_dies(casino):
    tables = [casino.table().pk for _ in range(4)]
    assert leases.renew("first") == {}
    for table in tables:
        presence.report("web", table, set(), 1)
    held = [len(leases.renew(dealer)) for dealer in ("first", "second", "first", "second")]
    assert held == [4, 0, 2, 2]
    [lost, _] = leases.renew("first")
    casino.time.now += leases.LEASE_MS
    assert len(leases.renew("second")) == 4
    with pytest.raises(rounds.LeaseLost):
        rounds.look(lost, "first")
