"""Checks each heat's places against the wagers, and each evening's points and teams against its heats."""

from collections import Counter, defaultdict
from collections.abc import Iterator

from table.game.formats.base import HeatRow
from table.game.formats.party import scoring
from table.models import Heat, Tournament, Wager


def problems() -> Iterator[str]:
    since: dict[int, int] = {}
    for heat in Heat.objects.select_related("table").order_by("pk").iterator(chunk_size=20):
        for problem in _of_heat(heat, since.get(heat.table_id, 0)):
            yield f"table {heat.table.slug}, game {heat.game}, heat {heat.number}: {problem}"
        since[heat.table_id] = heat.last_round
    for result in Tournament.objects.select_related("table").defer("story").order_by("pk").iterator(chunk_size=20):
        for problem in _of_evening(result) if result.traits.has_heats else ():
            yield f"table {result.table.slug}, game {result.number}: {problem}"


def _of_heat(heat: Heat, after_round: int) -> Iterator[str]:
    rows = [HeatRow(*row) for row in heat.places]
    wagers = Wager.objects.filter(round__table=heat.table_id, round__gt=after_round, round__lte=heat.last_round)
    left_with = dict(wagers.exclude(balance=None).order_by("round").values_list("player", "balance"))
    by_chips = scoring.ranked({row.player: row.chips for row in rows})
    points = scoring.points_for({row.player: row.place for row in rows})
    for row in rows:
        if row.chips > (left_with.get(row.player) or 0):  # withdrawing, or being removed for a while, leaves fewer
            yield f"player {row.player}: has more chips than their last hand left them"
        if row.place < by_chips[row.player] or (row.chips and row.place != by_chips[row.player]):
            yield f"player {row.player}: the place does not follow from the chips"
        if row.points != points[row.player]:
            yield f"player {row.player}: the points do not follow from the place"


def _of_evening(result: Tournament) -> Iterator[str]:
    points: Counter[int] = Counter()
    team_scores: defaultdict[int, float] = defaultdict(float)
    for heat in result.heats:
        rows = [HeatRow(*row) for row in heat.places]
        points.update(scored := {row.player: row.points for row in rows})
        for team, gain in scoring.team_scores(scored, {row.player: row.team for row in rows}).items():
            team_scores[team] += gain
    kept = dict(result.points)
    for player, _, _ in result.places:
        if kept.get(player, 0) != points[player]:
            yield f"player {player}: has {kept.get(player, 0)} points, the heats make {points[player]}"
    if sorted(team["score"] for team in result.teams) != sorted(map(round, team_scores.values())):
        yield "the teams' scores do not follow from the heats"
