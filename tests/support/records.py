"""Generated records, and every way of altering one that the proof covers."""

import copy
import random

from table.rules import fairness, play_coup
from table.rules.shoe import full_shoe, without


def make_record(seed, pledges=2, missing=1, remaining=None, number=1, shoe=None):
    dice = random.Random(seed)
    shoe, house_seed, remaining = shoe or dice.randbytes(16).hex(), dice.randbytes(32).hex(), remaining or full_shoe(8)
    commitment = fairness.commitment_of(shoe, number, house_seed)
    seeds = [dice.randbytes(32).hex() for _ in range(pledges + missing)]
    listed = sorted(
        (fairness.pledge_of(commitment, s), s if index < pledges else None) for index, s in enumerate(seeds)
    )
    coup = play_coup(fairness.draw(fairness.key_of(commitment, house_seed, listed), remaining))
    return {
        "format": 1, "round": seed, "table": "main", "style": "mini", "terms": {}, "shoe": shoe, "number": number,
        "decks": 8, "remaining": remaining, "commitment": commitment, "house_seed": house_seed,
        "pledges": [{"pledge": pledge, "seed": seed} for pledge, seed in listed],
        "cards": [str(card) for card in coup.cards],
        "player": [str(card) for card in coup.player], "banker": [str(card) for card in coup.banker],
        "winner": coup.winner.value,
    }  # fmt: skip


def make_shoe(rounds):
    shoe, house_seed = "ab" * 16, "cd" * 32
    commitment = fairness.commitment_of(shoe, 0, house_seed)
    shown = next(fairness.draw(fairness.key_of(commitment, house_seed), full_shoe(8)))
    burn = {"commitment": commitment, "house_seed": house_seed, "card": str(shown), "burned": shown.value or 10}
    remaining, records = without(full_shoe(8), [shown]), []
    for number in range(1, rounds + 1):
        records.append(make_record(number, remaining=remaining, number=number, shoe=shoe))
        remaining = without(remaining, map(type(shown).parse, records[-1]["cards"]))
    return {"format": 1, "shoe": shoe, "decks": 8, "burn": burn, "rounds": records}


def _flip(text):
    return text[:-1] + ("0" if text[-1] != "0" else "1")


def _other(card):
    return card[0] + ("s" if card[1] != "s" else "h")


def alterations(record):
    """(what was changed, the altered record, the code of the check that must fail)"""
    given = next(index for index, entry in enumerate(record["pledges"]) if entry["seed"])
    absent = next(index for index, entry in enumerate(record["pledges"]) if not entry["seed"])
    changes = [
        (["format"], lambda _: 2, "format"),
        (["style"], lambda _: "poker", "format"),
        (["shoe"], _flip, "commitment"),
        (["number"], lambda number: number + 1, "commitment"),
        (["commitment"], _flip, "commitment"),
        (["house_seed"], _flip, "commitment"),
        (["house_seed"], str.upper, "format"),
        (["decks"], lambda _: 7, "remaining"),
        (["remaining", 0], lambda _: 0, "cards"),
        (["remaining", 0], lambda _: -1, "format"),
        (["remaining"], lambda counts: counts[1:], "format"),
        (["pledges"], lambda entries: entries[::-1], "pledges"),
        (["pledges"], lambda entries: entries[1:], "cards"),
        (["pledges"], lambda entries: entries + entries[-1:], "pledges"),
        (["pledges", given, "seed"], _flip, "seed"),
        (["pledges", given, "seed"], lambda _: None, "cards"),
        (["pledges", given, "pledge"], _flip, "seed"),
        (["pledges", absent, "pledge"], _flip, "cards"),
        (["cards", 2], _other, "cards"),
        (["cards"], lambda cards: cards[:3], "cards"),
        (["player", 0], _other, "hands"),
        (["banker"], lambda cards: [*cards, "5s"], "hands"),
        (["banker"], lambda _: [], "hands"),
        (["winner"], lambda winner: "tie" if winner != "tie" else "player", "winner"),
        (["winner"], lambda _: None, "winner"),
    ]
    for path, change, code in changes:
        altered = holder = copy.deepcopy(record)
        for key in path[:-1]:
            holder = holder[key]
        holder[path[-1]] = change(holder[path[-1]])
        yield path, altered, code
