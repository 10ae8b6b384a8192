"""Who stands where in an evening, and who goes to its final."""

from heapq import nlargest

from table.game.formats.party import places, scoring
from table.game.state import Evening, Party, Scorer
from table.rules.bets import CHIP

BY_POINTS = 5  # of the finalists; one more place is for the best of the others in the last heat


def scorers(evening: Evening) -> dict[int, Scorer]:
    return {player: scorer for player, scorer in evening.scorers.items() if player not in evening.gone}


def by_points(evening: Evening) -> dict[int, int]:
    return scoring.ranked({player: scorer.points for player, scorer in scorers(evening).items()})


def overall(evening: Evening, party: Party) -> dict[int, int]:
    """Places, best first: the finalists in the final's order, and everyone else by points."""
    in_final = places.places(party) if evening.finalists else {}
    first = scoring.ranked({player: -place for player, place in in_final.items() if player not in evening.gone})
    newly_placed = {who: 0 for who, entrant in party.entrants.items() if entrant.has_bet and who not in evening.gone}
    points = newly_placed | {player: scorer.points for player, scorer in scorers(evening).items()}
    rest = scoring.ranked({player: scored for player, scored in points.items() if player not in first})
    return first | {player: len(first) + place for player, place in rest.items()}


def final_line(evening: Evening) -> int:
    """The fifth's points."""
    return min(nlargest(BY_POINTS, (scorer.points for scorer in scorers(evening).values())), default=0)


def heading_for_final(evening: Evening) -> list[int]:
    """Those who would play it if it came now, by points."""
    line, field = final_line(evening), scorers(evening)
    others = {
        player: (scorer.heat_place, -scorer.points)
        for player, scorer in field.items()
        if scorer.points < line and scorer.heat_place
    }
    best = min(others.values(), default=None)
    going = [
        player for player, scorer in field.items() if scorer.points >= line or (best and others.get(player) == best)
    ]
    return sorted(going, key=lambda player: -field[player].points)


def final_stacks(evening: Evening, stack: int) -> dict[int, int]:
    """In proportion to points, and at least half the starting stack."""
    points = {player: evening.scorers[player].points for player in heading_for_final(evening)}
    chips, leading = stack // CHIP, max(points.values(), default=0)
    return {
        player: max(chips * scored // max(leading, 1), (chips + 1) // 2) * CHIP for player, scored in points.items()
    }
