"""A club's games and seasons as its pages show them, with people's names of today."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from table.game import gate
from table.game.frames import parts
from table.models import Club, ClubGame, Score, Season
from table.services.clubs import seasons, wording
from table.services.common.formats import ordinal
from table.services.identity import people
from table.web.reports.wording import Sentence, winners_sentence


class PastGame(NamedTuple):
    game: ClubGame
    winners: Sentence
    place: str  # of the person whose page it is, if they took one
    points: int

    @property
    def counts(self) -> bool:
        return not self.game.friendly and not self.is_too_small

    @property
    def is_too_small(self) -> bool:
        return self.game.people < seasons.FEWEST_PEOPLE


class PastSeason(NamedTuple):
    number: int
    name: str
    champions: list[parts.Named]
    others: int  # who share the title, and are not named


def named(club: Club, players: Iterable[int]) -> dict[int, parts.Named]:
    return {player: parts.Named(*gate.person(who)) for player, who in people.at(club.pk, players).items()}


def of_games(club: Club, games: Sequence[ClubGame], player: int | None) -> list[PastGame]:
    names = named(club, (winner for game in games for winner in game.winners[:2]))
    own = {score.game_id: score for score in Score.objects.filter(game__in=games, player=player or 0)}
    return [
        PastGame(
            game,
            winners_sentence([names[winner] for winner in game.winners[:2]], len(game.winners)),
            ordinal(own[game.pk].place) if game.pk in own else "",
            own[game.pk].points if game.pk in own else 0,
        )
        for game in games
    ]


def of_seasons(club: Club, ended: Sequence[Season]) -> list[PastSeason]:
    firsts = {season: [row.player for row in seasons.table_of(season) if row.place == 1] for season in ended}
    names = named(club, (player for players in firsts.values() for player in players[:2]))
    return [
        PastSeason(
            season.number, wording.season_name(club, season), [names[who] for who in players[:2]], len(players[2:])
        )
        for season, players in firsts.items()
    ]


def of_table(club: Club, season: Season, rows: Sequence[seasons.Row]) -> dict[str, object]:
    names = named(club, (row.player for row in rows))
    return {
        "season": season,
        "season_name": wording.season_name(club, season),
        "best_of": seasons.best_of(season.counted),
        "rows": [(row, names[row.player]) for row in rows],
    }
