"""Stakes and chips: what the room sees of each person, and what a player sees of their own."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from heapq import nlargest
from typing import NamedTuple

from table.game import frames
from table.game.books import Backing, Purse
from table.game.frames import parts
from table.game.gate.names import person
from table.game.state import Person
from table.game.terms import Stakes
from table.rules.chemin import BANK

NAMED_BETTORS = 20
LATEST_BETTORS = 6


class Holding(NamedTuple):
    """What one player has at a table, as it is stored."""

    person: Person
    balance: int
    stakes: Stakes  # on the round that is showing


class Staked(NamedTuple):
    player: int
    stakes: Stakes
    ready: bool


def _chips(table: parts.PublicState, holding: Holding) -> int:
    """Chips on the felt and in the bank count, so placing a bet does not change them."""
    felt = sum(amount for spot, amount in holding.stakes.items() if spot != BANK) if table.live_round else 0
    bank = table.circle.bank if table.circle and table.circle.banker == holding.person.id else 0
    return holding.balance + felt + bank


def bettor(table: parts.PublicState, holding: Holding) -> parts.Bettor:
    return parts.Bettor(*person(holding.person), _chips(table, holding), holding.stakes)


def named_bettors(wagers: Sequence[Staked]) -> list[int]:
    """The largest, then the latest of the rest. `wagers` are in the order in which people first bet."""
    placed = [wager for wager in wagers if wager.stakes]
    largest = [wager.player for wager in nlargest(NAMED_BETTORS, placed, key=lambda w: sum(w.stakes.values()))]
    others = [wager.player for wager in placed[-NAMED_BETTORS - LATEST_BETTORS :] if wager.player not in largest]
    return largest + others[-LATEST_BETTORS:]


def stakes(table: parts.PublicState, wagers: Sequence[Staked], named: Sequence[Holding]) -> frames.Stakes:
    """The same size for a hundred bettors as for ten thousand. `named` are those of `named_bettors`."""
    amounts: Counter[str] = Counter()
    backers: Counter[str] = Counter()
    for wager in wagers:
        for spot, amount in wager.stakes.items():
            amounts[spot] += amount
            backers[spot] += 1
    shown = [bettor(table, holding) for holding in named]
    ready = {wager.player for wager in wagers if wager.ready}
    sitting_out = [wager.player for wager in wagers if wager.ready and not wager.stakes]
    return frames.Stakes(
        round=table.round.id if table.round else None,
        totals={spot: parts.SpotTotal(amount, backers[spot]) for spot, amount in amounts.items()},
        bettors=shown[:NAMED_BETTORS],
        latest=shown[NAMED_BETTORS:],
        ready=[entry.player for entry in shown if entry.player in ready] + sitting_out[:NAMED_BETTORS],
    )


def present(table: parts.PublicState, players: int, spectators: int, first: Iterable[Holding]) -> frames.Present:
    return frames.Present(players, spectators, [parts.Attendee(*person(h.person), _chips(table, h)) for h in first])


def standings(
    table: parts.PublicState, played: int, members: Sequence[Holding], watching: set[int], muted: set[int]
) -> frames.Standings:
    """Equal chips share a place. Those who only watch come last, with none."""
    rows = [parts.Placing(*person(h.person), _chips(table, h), None, h.person.id in muted) for h in members]
    rows.sort(key=lambda row: (row.player in watching, -row.chips))
    places: dict[int, int] = {}
    for place, row in enumerate(rows, start=1):
        row.place = None if row.player in watching else places.setdefault(row.chips, place)
    return frames.Standings(played, len(rows), rows)


def paid_bettors(backings: Iterable[Backing], returns: Mapping[int, Stakes]) -> list[parts.PaidBettor]:
    return [
        parts.PaidBettor(*person(who), placed, sum(placed.values()), sum(returns[who.id].values()))
        for who, placed in nlargest(NAMED_BETTORS, backings, key=lambda backing: sum(backing.stakes.values()))
    ]


# For the player alone


def position(purse: Purse, round_id: int | None, placed: Stakes, ready: bool) -> frames.You:
    return frames.You(*purse, round_id, placed, ready)


def ack(command_id: str, you: frames.You) -> frames.Ack:
    return frames.Ack(you.balance, you.version, you.round, you.stakes, you.ready, command_id)


def settled(round_id: int, placed: Stakes, returns: Stakes, purse: Purse) -> frames.Settled:
    return frames.Settled(round_id, placed, returns, sum(placed.values()), sum(returns.values()), *purse)
