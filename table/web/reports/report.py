"""A game's result and story with today's names in them, for the page and the workbook alike."""

from collections import Counter
from functools import cached_property
from typing import NamedTuple

from table.game import gate
from table.game.formats.base import HeatRow
from table.game.frames import parts
from table.models import Table, Tournament
from table.services.identity import people
from table.services.status import standings
from table.services.tournaments.story import telling
from table.services.tournaments.story.shape import Line, Race


class Runner(NamedTuple):
    who: parts.Named
    line: Line


class Report:
    def __init__(self, table: Table, result: Tournament, reader: int | None) -> None:
        self.table, self.result, self.reader = table, result, reader
        self.has_heats = result.traits.has_heats
        self.story = telling.story_of(result)
        self.heats = telling.heats_of(result)
        self.rows = standings.kept_rows(result, removed_too=False)  # a report is sent round
        self.placed = {row.player: row for row in self.rows}
        self.teams = {team.name: team for team in standings.kept_teams(result)}
        self.draws = standings.kept_draws(result)

    @cached_property
    def named(self) -> dict[int, parts.Named]:
        """With those who played a heat and then left, and so have no place."""
        left = {row.player for rows in self.heats for row in rows} - self.placed.keys()
        found = people.at(self.table.pk, left) if left else {}
        former = {player: parts.Named(player, gate.FORMER_PLAYER, 0, False) for player in left}
        return former | {player: parts.Named(*gate.person(who)) for player, who in found.items()} | self.placed

    @property
    def winners(self) -> list[parts.Placing]:
        return [row for row in self.rows if row.place == 1]

    @property
    def winning_teams(self) -> list[parts.TeamPlacing]:
        return [team for team in self.teams.values() if team.place == 1]

    def team_of(self, row: parts.Placing) -> parts.TeamPlacing | None:
        return self.teams.get(row.team) if row.team else None

    def chips_of(self, row: parts.Placing) -> int | None:
        """At the end of an evening, only a finalist's chips mean anything."""
        return row.chips if not self.has_heats or row.player in self.story.finalists else None

    def heats_of(self, player: int) -> list[HeatRow | None]:
        return [next((row for row in rows if row.player == player), None) for rows in self.heats]

    def runners(self, race: Race) -> list[Runner]:
        """The few who matter, and the reader."""
        lines = dict(race.lines)
        if self.reader in self.placed and self.reader not in lines:
            lines[self.reader] = telling.line_of(self.result, race, self.heats, self.reader)
        return [Runner(self.placed[player], line) for player, line in lines.items() if line]

    def longest_lead(self) -> tuple[parts.Named, int] | None:
        """Who was alone in front after the most steps, and after how many."""
        led = Counter(filter(None, self.story.race.leaders if self.story.race else ()))
        return next(((self.placed[player], steps) for player, steps in led.most_common(1)), None)
