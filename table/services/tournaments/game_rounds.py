"""Which rounds made up a game, and which heat of an evening each was. A round itself does not say."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from django.db.models import QuerySet

from table.models import Round, Table, Tournament

FINAL = 0  # in place of a heat's number


class Stage(NamedTuple):
    game: int
    heat: int
    has_report: bool


class _Evening(NamedTuple):
    number: int
    hands: list[int]
    heat_ends: list[int]
    last_heat: int  # that of any round after those
    is_over: bool


def _latest_hands(table_id: int, game: int, count: int, until: int | None) -> list[int]:
    """The game before is a bound too, since a shoe on which nobody bet may have been pruned."""
    earlier = Tournament.objects.filter(table=table_id, number__lt=game).order_by("-number")
    since = earlier.values_list("ended_at", flat=True).first() or 0
    rounds: QuerySet[Round] = Round.objects.filter(table=table_id, ended_at__gt=since)
    rounds = rounds if until is None else rounds.filter(ended_at__lte=until)
    return sorted(rounds.filter(has_winner=True).order_by("-pk").values_list("pk", flat=True)[:count])


def hands_of(result: Tournament) -> list[int]:
    """The ids of its rounds that had a winner, in order."""
    return _latest_hands(result.table_id, result.number, result.hands, result.ended_at)


def heat_at(heat_ends: list[int], ended_at: int, afterwards: int = FINAL) -> int:
    before = bisect_left(heat_ends, ended_at)
    return before + 1 if before < len(heat_ends) else afterwards


def _heat_ends(table: Table, game: int) -> list[int]:
    return list(table.heats.filter(game=game).order_by("number").values_list("ended_at", flat=True))


def _evenings(table: Table, moments: list[int]) -> Iterator[_Evening]:
    """Those that may have been in play at these moments."""
    results = list(table.tournaments.only("table", "number", "format", "hands", "ended_at").order_by("number"))
    ends = [result.ended_at for result in results]
    for index in {bisect_left(ends, moment) for moment in moments}:
        if index < len(results):
            if (result := results[index]).traits.has_heats:
                yield _Evening(result.number, hands_of(result), _heat_ends(table, result.number), FINAL, True)
        elif evening := table.public_state().evening:
            game, heat = table.tournament_number, FINAL if evening.stage in ("final", "over") else evening.heat
            hands = _latest_hands(table.pk, game, table.rounds_played, None)
            yield _Evening(game, hands, _heat_ends(table, game), heat, False)


def stages(rounds: Iterable[tuple[Table, Round]]) -> dict[int, Stage]:
    """By round, for those of an evening that was not abandoned. Read the tables and call this in one `db.reading`."""
    ended: defaultdict[Table, dict[int, int]] = defaultdict(dict)
    for table, played in rounds:
        if table.is_private and played.ended_at:
            ended[table][played.pk] = played.ended_at
    return {
        hand: Stage(evening.number, heat_at(evening.heat_ends, moments[hand], evening.last_heat), evening.is_over)
        for table, moments in ended.items()
        for evening in _evenings(table, list(moments.values()))
        for hand in moments.keys() & evening.hands
    }
