"""A club's seasons. A season's totals are stored as each game ends, so reading them costs the same at any age."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping
from datetime import datetime
from math import ceil
from typing import NamedTuple

from dateutil.relativedelta import relativedelta
from django.db.models import Q

from table.game.formats.party import scoring
from table.models import Club, ClubGame, Player, Round, Score, Season, Tournament
from table.services.clubs.schedule import local_time, moment_of
from table.services.common import audit_log, clock, db
from table.services.tournaments import game_rounds

FEWEST_PEOPLE = 3
COUNTS = Q(friendly=False, people__gte=FEWEST_PEOPLE)
_MONTHS = {Club.SeasonLength.MONTH.value: 1, Club.SeasonLength.QUARTER.value: 3, Club.SeasonLength.YEAR.value: 12}


class Row(NamedTuple):
    place: int
    player: int
    points: int
    wins: int
    games: int


def best_of(games: int) -> int:
    return ceil(3 * games / 4)


def totals_of(scores: Iterable[tuple[int, int, int]], games: int) -> list[list[int]]:
    """From each score's player, place and points, in the form that a season stores."""
    points: defaultdict[int, list[int]] = defaultdict(list)
    wins: defaultdict[int, int] = defaultdict(int)
    for player, place, scored in scores:
        points[player].append(scored)
        wins[player] += place == 1
    rows = ([who, sum(sorted(own)[-best_of(games) :]), wins[who], len(own)] for who, own in points.items())
    return sorted(rows, key=lambda row: (-row[1], -row[2], row[0]))


def table_of(season: Season) -> list[Row]:
    """A removed member takes no place, though the others keep what they scored against them."""
    left_out = set(season.left_out) if season.is_over else _gone(season)
    firsts: dict[tuple[int, int], int] = {}
    kept = (row for row in season.totals if row[0] not in left_out)
    return [Row(firsts.setdefault((row[1], row[2]), place), *row) for place, row in enumerate(kept, 1)]


def _gone(season: Season) -> set[int]:
    staying = db.run(
        "SELECT m.player_id FROM table_member m JOIN table_player p ON p.id = m.player_id"
        " JOIN table_player o ON o.id = m.owner_id"
        " WHERE table_id = %s AND admission = 'inside' AND NOT p.banned AND NOT o.banned",
        season.club_id,
    )
    return {row[0] for row in season.totals} - {player for (player,) in staying}


def _bounds(club: Club, moment: int) -> tuple[int, int | None]:
    if not (months := _MONTHS.get(club.season_length)):
        return moment, None
    local = local_time(moment, club.time_zone)
    start = datetime(local.year, local.month - (local.month - 1) % months, 1)
    return moment_of(start, club.time_zone), moment_of(start + relativedelta(months=months), club.time_zone)


def season_at(club: Club, moment: int) -> Season:
    """One that has no game yet is not stored."""
    latest = club.seasons.order_by("-number").first()
    if latest and moment < latest.starts_at:
        return club.seasons.filter(starts_at__lte=moment).order_by("-number").first() or latest
    if latest and (latest.ends_at is None or moment < latest.ends_at):
        return latest
    starts_at, ends_at = _bounds(club, moment)
    number, since = (latest.number + 1, latest.ends_at or 0) if latest else (1, 0)
    return Season(club=club, number=number, length=club.season_length, starts_at=max(starts_at, since), ends_at=ends_at)


def places_of_people(result: Tournament, computers: Collection[int]) -> Mapping[int, int]:
    return scoring.ranked({player: -place for player, place, _ in result.places if player not in computers})


def _add(club: Club, result: Tournament) -> ClubGame:
    first_hand = Round.objects.filter(pk__in=game_rounds.hands_of(result)[:1])
    started_at = first_hand.values_list("opened_at", flat=True).first() or result.ended_at
    (season := season_at(club, started_at)).save()
    players = Player.objects.filter(memberships__table=club.pk)
    people = set(players.filter(way="").values_list("pk", flat=True))
    places = places_of_people(result, {player for player, *_ in result.places} - people)
    winners = [player for player, place in places.items() if place == 1]
    game = club.games.create(
        number=result.number, season=season, started_at=started_at, people=len(places), winners=winners
    )
    points = scoring.points_for(places)
    db.insert(
        Score, [{"game_id": game.pk, "player_id": who, "place": places[who], "points": points[who]} for who in places]
    )
    return game


def _total(season: Season) -> None:
    counted = list(season.games.filter(COUNTS).values_list("pk", flat=True))
    scores = db.run("SELECT player_id, place, points FROM table_score WHERE game_id IN %s", counted)
    season.counted, season.totals = len(counted), totals_of(scores, len(counted))
    season.save(update_fields=["counted", "totals"])


def enter(club: Club, result: Tournament) -> ClubGame:
    game = _add(club, result)
    _total(game.season)
    return game


def enter_all(club: Club) -> None:
    """The games from before the table was a club."""
    for result in club.table.tournaments.defer("story").order_by("number"):
        _add(club, result)
    for season in club.seasons.all():
        _total(season)


def mark_friendly(club: Club, actor: str, number: int, *, friendly: bool) -> None:
    if game := club.games.filter(number=number).exclude(friendly=friendly).first():
        club.games.filter(pk=game.pk).update(friendly=friendly)
        audit_log.log(actor, "mark friendly", {"game": number}, {"friendly": friendly}, table=club.table)
        _total(game.season)


def set_length(club: Club, length: str) -> None:
    """The season in play now ends when one of that length would."""
    close_ended(club)
    club.season_length = length
    club.seasons.filter(is_over=False).update(length=length, ends_at=_bounds(club, clock.now())[1])


def close_ended(club: Club) -> int | None:
    """After this, removing someone no longer changes who won. Returns when the season in play ends."""
    for season in club.seasons.filter(is_over=False, ends_at__lte=clock.now()):
        season.is_over, season.left_out = True, sorted(_gone(season))
        season.save(update_fields=["is_over", "left_out"])
    return club.seasons.filter(is_over=False).values_list("ends_at", flat=True).first()
