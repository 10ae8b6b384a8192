"""Checks the record of a round or a shoe. static/js/fair/proof.js is the browser's twin."""

from itertools import islice
from typing import Annotated, Any, Literal, NamedTuple

import msgspec
from msgspec import Meta, Struct

from table.rules import chemin, fairness, shoe
from table.rules.bets import CHIP, FORFEIT
from table.rules.cards import Card, parse_cards
from table.rules.coup import MOST_CARDS, Coup, play_coup
from table.rules.traits import TRAITS

Hex64 = Annotated[str, Meta(pattern=r"^[0-9a-f]{64}\Z")]
ShoeId = Annotated[str, Meta(pattern=r"^[0-9a-f]{32}\Z")]
CardText = Annotated[str, Meta(pattern=r"^[A2-9TJQK][cdhs]\Z")]
Decks = Annotated[int, Meta(ge=1, le=shoe.MOST_DECKS)]
Remaining = Annotated[list[Annotated[int, Meta(ge=0)]], Meta(min_length=52, max_length=52)]


class Flaw(NamedTuple):
    code: str
    message: str


class PledgeRecord(Struct):
    pledge: Hex64
    seed: Hex64 | None


class AutomaticRecord(Struct):
    player: int
    stakes: dict[str, int]


class RoundRecord(Struct):
    format: Literal[1]
    style: Literal["mini", "big", "chemin"]
    shoe: ShoeId
    number: Annotated[int, Meta(ge=1)]
    decks: Decks
    remaining: Remaining
    commitment: Hex64
    house_seed: Hex64
    pledges: list[PledgeRecord]
    cards: list[CardText]
    player: list[CardText]
    banker: list[CardText]
    winner: str | None
    terms: dict[str, Any] = {}
    automatic: list[AutomaticRecord] = []


class BurnRecord(Struct):
    commitment: Hex64
    house_seed: Hex64
    card: CardText
    burned: int


class ShoeRecord(Struct):
    format: Literal[1]
    shoe: ShoeId
    decks: Decks
    burn: BurnRecord
    rounds: list[RoundRecord]


def is_shoe_record(record: dict[str, Any]) -> bool:
    return "rounds" in record or "burn" in record


def check(record: dict[str, Any]) -> list[Flaw]:
    """Everything that is wrong with a record of either kind."""
    try:
        if is_shoe_record(record):
            return _check_shoe(msgspec.convert(record, ShoeRecord))
        return _check_round(msgspec.convert(record, RoundRecord))
    except msgspec.ValidationError as error:
        return [Flaw("format", f"the record is malformed: {error}")]


def _check_round(record: RoundRecord) -> list[Flaw]:
    flaws = []
    if fairness.commitment_of(record.shoe, record.number, record.house_seed) != record.commitment:
        flaws.append(Flaw("commitment", "the house seed, shoe and number do not hash to the commitment"))
    listed = [entry.pledge for entry in record.pledges]
    if listed != sorted(set(listed)) or len(listed) > fairness.MOST_PLEDGES:
        flaws.append(
            Flaw("pledges", f"the pledges are not a sorted list of at most {fairness.MOST_PLEDGES} different ones")
        )
    flaws += [
        Flaw("seed", f"the seed of pledge {entry.pledge[:12]} does not hash to it")
        for entry in record.pledges
        if entry.seed and fairness.pledge_of(record.commitment, entry.seed) != entry.pledge
    ]
    flaws += _check_automatic(record)
    if max(record.remaining) > record.decks or sum(record.remaining) < MOST_CARDS:
        return [*flaws, Flaw("remaining", f"the remaining cards cannot come from a shoe of {record.decks} decks")]
    cancelled = not (record.cards or record.player or record.banker or record.winner or record.pledges)
    return flaws if cancelled else flaws + _check_cards(record)


def _check_automatic(record: RoundRecord) -> list[Flaw]:
    """A party tournament stakes for a player once, in whole chips up to the minimum, on Banker or as a forfeit."""
    most = record.terms.get("minimum") if record.terms.get("compulsory") is True else 0

    def is_allowed(stakes: dict[str, int]) -> bool:
        amount = sum(stakes.values())
        in_range = isinstance(most, int) and 0 < amount <= most and not amount % CHIP
        return list(stakes) in (["banker"], [FORFEIT]) and in_range

    once_each = len({entry.player for entry in record.automatic}) == len(record.automatic)
    if once_each and all(is_allowed(entry.stakes) for entry in record.automatic):
        return []
    return [Flaw("automatic", "a stake that was made for a player is not what the tournament's rules allow")]


def _check_cards(record: RoundRecord) -> list[Flaw]:
    key = fairness.key_of(record.commitment, record.house_seed, [(p.pledge, p.seed) for p in record.pledges])
    drawn = list(islice(fairness.draw(key, record.remaining), MOST_CARDS))
    cards = parse_cards(record.cards)
    if len(cards) < 4 or list(cards) != drawn[: len(cards)]:
        expected = " ".join(map(str, drawn[: max(len(cards), 4)]))
        return [Flaw("cards", f"the seeds draw the cards {expected}, not {' '.join(record.cards) or 'none'}")]
    coup = Coup(parse_cards(record.player), parse_cards(record.banker))
    if not _follows_rules(record, coup, drawn) or coup.cards != cards:
        return [Flaw("hands", "the Player and Banker hands do not follow from the cards by the drawing rules")]
    if coup.winner != record.winner:
        return [Flaw("winner", f"the winner is {coup.winner}, not {record.winner}")]
    return []


def _follows_rules(record: RoundRecord, coup: Coup, drawn: list[Card]) -> bool:
    if not TRAITS[record.style].players_choose:
        return coup == play_coup(drawn)
    whole = {len(coup.player), len(coup.banker)} <= {2, 3}
    return whole and chemin.is_legal(coup, bound=record.terms.get("bound_banker") is True)


def _check_shoe(record: ShoeRecord) -> list[Flaw]:
    flaws = []
    burn, remaining = record.burn, shoe.full_shoe(record.decks)
    if fairness.commitment_of(record.shoe, 0, burn.house_seed) != burn.commitment:
        flaws.append(Flaw("commitment", "burn: the house seed and shoe do not hash to the commitment"))
    shown = next(fairness.draw(fairness.key_of(burn.commitment, burn.house_seed), remaining))
    if (burn.card, burn.burned) != (str(shown), shoe.burn_count(shown)):
        flaws.append(Flaw("cards", f"burn: the seed draws the card {shown}, which burns {shoe.burn_count(shown)}"))
    remaining = shoe.without(remaining, [shown])
    for number, played in enumerate(record.rounds, start=1):
        found = _check_round(played)
        if (played.shoe, played.decks, played.number) != (record.shoe, record.decks, number):
            found.append(Flaw("sequence", "its shoe, decks or number do not continue this shoe"))
        if played.remaining != remaining:
            found.append(Flaw("remaining", "its remaining cards are not what the earlier rounds left"))
        flaws += [Flaw(code, f"hand {number}: {message}") for code, message in found]
        remaining = shoe.without(remaining, parse_cards(played.cards))
    return flaws
