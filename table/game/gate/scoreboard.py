"""The shoe and its roads, as they stood after the last finished round."""

from collections import Counter
from collections.abc import Iterable
from functools import lru_cache

from table.game.frames import parts
from table.game.state import Frame, Score, Shoe
from table.rules.bets import is_pair
from table.rules.cards import parse_cards
from table.rules.coup import Winner
from table.rules.roads import draw_roads
from table.rules.shoe import cards_left

ROADS = ("beads", "big", "big_eye", "small", "cockroach")


def shoe(current: Shoe) -> parts.ShoeInfo:
    left = cards_left(current.remaining, current.burned)
    return parts.ShoeInfo(
        current.id, current.serial, current.style, current.decks, current.burn_card, current.burned, left
    )


def roads(current: Shoe | None) -> parts.Roads:
    return roads_of(tuple(current.scores) if current else ())


def roads_of_records(records: Iterable[Frame]) -> parts.Roads:
    def score(record: Frame) -> Score:
        return Score(Winner(record["winner"]), *(is_pair(parse_cards(record[hand])) for hand in ("player", "banker")))

    return roads_of(tuple(score(record) for record in records if record["winner"]))


@lru_cache(maxsize=256)
def roads_of(scores: tuple[Score, ...]) -> parts.Roads:
    drawn = draw_roads(score.winner for score in scores)
    wins = Counter(score.winner for score in scores)
    return parts.Roads(
        beads=[(*bead, s.player_pair, s.banker_pair) for bead, s in zip(drawn.beads, scores, strict=True)],
        big=[*drawn.big],
        big_eye=[*drawn.big_eye],
        small=[*drawn.small],
        cockroach=[*drawn.cockroach],
        opening_ties=drawn.opening_ties,
        ask={winner.value: list(marks) for winner, marks in drawn.ask.items()},
        counts={
            **{winner.value: wins[winner] for winner in Winner},
            "player_pair": sum(score.player_pair for score in scores),
            "banker_pair": sum(score.banker_pair for score in scores),
        },
    )


def road_ends(current: Shoe) -> parts.RoadEnds:
    """A result changes only the end of each road, so only the end is sent."""
    whole = roads(current)
    ends = (parts.RoadEnd(len(marks := getattr(whole, name)), marks[-1:]) for name in ROADS)
    return parts.RoadEnds(whole.opening_ties, whole.ask, whole.counts, *ends)
