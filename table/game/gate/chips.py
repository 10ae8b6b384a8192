"""Stakes and chips: what the room sees of each person, and what a player sees of their own."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from heapq import nlargest
from typing import NamedTuple

from msgspec.structs import asdict, replace

from table.game import frames
from table.game.books import Backing, Purse
from table.game.frames import parts
from table.game.gate.names import person, team_of
from table.game.state import Person
from table.game.terms import Stakes
from table.rules.chemin import BANK

NAMED_BETTORS = 20
LATEST_BETTORS = 6
_KEPT = ("place", "chips", "points", "team")


class Holding(NamedTuple):
    """What one player has at a table, as it is stored."""

    person: Person
    balance: int
    stakes: Stakes  # on the round that is showing


class Membership(NamedTuple):
    """One member of a private table, for its standings."""

    holding: Holding
    plays: bool
    has_bet: bool  # on a finished round of this game
    muted: bool

    @property
    def person(self) -> Person:
        return self.holding.person


class Staked(NamedTuple):
    player: int
    stakes: Stakes
    ready: bool


def _chips(table: parts.PublicState, holding: Holding) -> int:
    """Chips on the felt and in the bank count, so placing a bet does not change them."""
    felt = sum(amount for spot, amount in holding.stakes.items() if spot != BANK) if table.live_round else 0
    bank = table.circle.bank if table.circle and table.circle.banker == holding.person.id else 0
    return holding.balance + felt + bank


def _is_sealed(table: parts.PublicState) -> bool:
    return table.round is not None and table.round.is_sealed


def bettor(table: parts.PublicState, holding: Holding) -> parts.Bettor:
    who, shown = holding.person, {} if _is_sealed(table) else holding.stakes
    return parts.Bettor(*person(who), _chips(table, holding), shown, team_number=team_of(who))


def spot_totals(everyones: Iterable[Stakes]) -> dict[str, parts.SpotTotal]:
    totals: dict[str, parts.SpotTotal] = {}
    for placed in everyones:
        for spot, amount in placed.items():
            total = totals.get(spot) or totals.setdefault(spot, parts.SpotTotal(0, 0))
            total.amount, total.bettors = total.amount + amount, total.bettors + 1
    return totals


def stakes(
    table: parts.PublicState,
    wagers: Sequence[Staked],
    must_bet: Sequence[int],
    look_up: Callable[[list[int]], list[Holding]],
) -> frames.Stakes:
    """The same size for a hundred bettors as for ten thousand. `wagers` are in the order in which people first bet.

    While bets are sealed, nothing in it depends on an amount or a spot: it names the first to bet, not the largest.
    """
    placed, sealed = [wager for wager in wagers if wager.stakes], _is_sealed(table)
    first = placed[:NAMED_BETTORS] if sealed else nlargest(NAMED_BETTORS, placed, key=lambda w: sum(w.stakes.values()))
    named = [wager.player for wager in first]
    others = [wager.player for wager in placed[-NAMED_BETTORS - LATEST_BETTORS :] if wager.player not in named]
    shown = [bettor(table, holding) for holding in look_up(named + others[-LATEST_BETTORS:])]
    ready = {wager.player for wager in wagers if wager.ready}
    sitting_out = [wager.player for wager in wagers if wager.ready and not wager.stakes]
    frame = frames.Stakes(
        round=table.round.id if table.round else None,
        totals={} if sealed else spot_totals(wager.stakes for wager in placed),
        bettors=shown[:NAMED_BETTORS],
        latest=shown[NAMED_BETTORS:],
        ready=[entry.player for entry in shown if entry.player in ready] + sitting_out[:NAMED_BETTORS],
    )
    if sealed:
        have_bet = {wager.player for wager in placed}
        awaited = [player for player in must_bet if player not in have_bet]
        names = [parts.Marked(*person(who), team_number=team_of(who)) for who, *_ in look_up(awaited[:NAMED_BETTORS])]
        frame.sealed = parts.Sealed(len(placed), len(awaited), names)
    return frame


def present(
    table: parts.PublicState,
    persons: int,
    spectators: int,
    first: Sequence[Holding],
    computers: Sequence[Holding],
    sitting_out: Iterable[int],
) -> frames.Present:
    named = [*first[: NAMED_BETTORS - len(computers)], *computers]
    people = [
        parts.Attendee(*person(each.person), _chips(table, each), team_number=team_of(each.person)) for each in named
    ]
    return frames.Present(persons + len(computers), spectators, people, len(computers), sorted(sitting_out))


def standings(table: parts.PublicState, played: int, members: Sequence[Membership]) -> frames.Standings:
    """Equal chips share a place. Those who have yet to bet follow with none, and then those who only watch."""
    rows = [parts.Placing(*person(m.person), _chips(table, m.holding), None, m.muted, m.plays) for m in members]
    bettors = {m.person.id for m in members if m.plays and (m.has_bet or m.holding.stakes)}
    rows.sort(key=lambda row: (row.player not in bettors, not row.playing, -row.chips))
    places: dict[int, int] = {}
    for place, row in enumerate(rows[: len(bettors)], start=1):
        row.place = places.setdefault(row.chips, place)
    return frames.Standings(played, len(rows), rows)


def kept_placing(who: Person, place: int, chips: int, points: int, team: str | None) -> parts.Placing:
    return parts.Placing(*person(who), chips, place, False, points=points, team=team)


def final_standings(
    played: int, ended_at: int, kept: Sequence[parts.Placing], today: Sequence[parts.Placing]
) -> frames.Standings:
    """What was stored, whoever has left since. Today's other members follow, with no place."""
    others = {row.player: row for row in today}
    rows = [
        replace(
            others.pop(row.player, replace(row, removed=True)),
            playing=True,
            **{name: getattr(row, name) for name in _KEPT},
        )
        for row in kept
    ]
    rows += [replace(row, place=None, playing=False) for row in others.values()]
    return frames.Standings(played, len(rows), rows, final=True, ended_at=ended_at, placed=len(kept))


def paid_bettors(backings: Iterable[Backing], returns: Mapping[int, Stakes]) -> list[parts.PaidBettor]:
    return [
        parts.PaidBettor(*person(who), placed, sum(placed.values()), sum(returns[who.id].values()))
        for who, placed in nlargest(NAMED_BETTORS, backings, key=lambda backing: sum(backing.stakes.values()))
    ]


# For the player alone


def position(purse: Purse, round_id: int | None, placed: Stakes, ready: bool, automatic: bool) -> frames.You:
    return frames.You(*purse, round_id, placed, ready, automatic)


def balance(purse: Purse) -> frames.Balance:
    return frames.Balance(*purse)


def own_view(
    who: Person,
    you: frames.You,
    *,
    last: parts.Settlement | None,
    muted: bool,
    playing: bool,
    sits_out: bool,
    refill_below: int,
    team: str | None,
    place: frames.Place | None,
    points: frames.Points | None,
    backing: int | None,
) -> parts.Self:
    """The `you` of a snapshot."""
    return parts.Self(
        *person(who),
        balance=you.balance,
        version=you.version,
        stakes=you.stakes,
        ready=you.ready,
        last=last,
        muted=muted,
        playing=playing,
        sits_out=sits_out,
        refill_below=refill_below,
        place=parts.Place(**asdict(place)) if place else None,
        team=team,
        team_number=team_of(who),
        points=parts.Points(**asdict(points)) if points else None,
        backing=backing,
        automatic=you.automatic,
    )


def ack(command_id: str, you: frames.You) -> frames.Ack:
    return frames.Ack(you.balance, you.version, you.round, you.stakes, you.ready, you.automatic, command_id)


def settled(round_id: int, placed: Stakes, returns: Stakes, purse: Purse) -> frames.Settled:
    return frames.Settled(round_id, placed, returns, sum(placed.values()), sum(returns.values()), *purse)


def placed(hands_played: int, rows: list[parts.Placing]) -> frames.Standings:
    return frames.Standings(hands_played, len(rows), rows)


def topped_up(who: Person, amount: int) -> frames.ToppedUp:
    return frames.ToppedUp(who.id, who.nickname, amount)
