"""An evening and its teams as the room sees them. Points come from finished heats, so they hold no sealed stake."""

from collections import Counter
from collections.abc import Container, Mapping, Sequence

import msgspec
from msgspec import UNSET

from table.game import frames
from table.game.formats.evening import points
from table.game.formats.party import schedule, scoring
from table.game.frames import parts
from table.game.gate.chips import NAMED_BETTORS, Membership
from table.game.gate.names import person
from table.game.gate.tournament import party_rows
from table.game.state import COLOURS, Evening, EveningStage, Party, Scorer, TableState

# Thirteen marks and twelve colours, so no two of fifty teams look alike. Striding by five parts neighbours.
TEAM_MARKS = "●▲■◆★▼✚✿♠♣✖◐☾"
MOST_TEAMS = 50


def evening_info(state: TableState) -> parts.Evening | None:
    evening, party = state.evening, state.party
    if not evening or not party:
        return None
    is_open = evening.stage is EveningStage.HEAT and party.takes_latecomers
    return parts.Evening(
        stage=evening.stage,
        heat=evening.heat,
        heats=evening.heats,
        final_at=evening.final_at,
        ends_at=evening.ends_at,
        break_ends_at=evening.break_ends_at,
        stopped_at=evening.stopped_at,
        late_stack=schedule.latecomers_stack(party.stack, party.hands, party.played) if is_open else 0,
    )


def tournament_step(state: TableState, party: Party) -> frames.TournamentMoved:
    step = frames.TournamentMoved(evening=evening_info(state) or UNSET)
    if party.untold:
        step.entries = msgspec.convert(party.first_untold, list[parts.Entry])
        step.entry, step.entered = step.entries[0], party.untold
    return step


def evening_step(state: TableState, *, fresh: bool) -> frames.EveningMoved:
    info = evening_info(state)
    assert info
    return frames.EveningMoved(info, fresh)


def _finalists(evening: Evening) -> set[int]:
    return set(evening.finalists or points.heading_for_final(evening))


def own_points(state: TableState, only: Container[int] | None = None) -> dict[int, frames.Points]:
    """By the one player who is sent each."""
    evening, party = state.evening, state.party
    if not evening or not party:
        return {}
    field, line, finalists = points.scorers(evening), points.final_line(evening), _finalists(evening)
    placed = points.overall(evening, party) if evening.finalists else points.by_points(evening)
    heat_of = sum(bool(scorer.heat_place) for scorer in evening.scorers.values())
    return {
        player: frames.Points(
            points=scorer.points,
            place=placed[player],
            of=len(placed),
            moved=(scorer.place_before or placed[player]) - placed[player],
            heat_place=scorer.heat_place or None,
            heat_of=heat_of,
            heat_points=scorer.heat_points,
            finalist=player in finalists,
            from_final=max(line - scorer.points, 0),
        )
        for player, scorer in field.items()
        if only is None or player in only
    }


def evening_standings(evening: Evening, party: Party, played: int, members: Sequence[Membership]) -> frames.Standings:
    """By place, and equals by the heat in play. `chips` are those of that heat, and 0 for anyone who is not in it."""
    in_heat = {row.player: row for row in party_rows(party, members)}
    placed, finalists, rows = points.overall(evening, party), _finalists(evening), []
    for member in members:
        player, scorer = member.person.id, evening.scorers.get(member.person.id) or Scorer()
        row = in_heat.get(player) or parts.Placing(*person(member.person), 0, None, member.muted)
        row.heat_place, row.place, row.playing = row.place, placed.get(player) if member.plays else None, member.plays
        row.points, row.heat_points, row.finalist = scorer.points, scorer.heat_points, player in finalists
        if not evening.finalists:
            row.moved = (scorer.place_before or row.place) - row.place if row.place else 0
        rows.append(row)
    last = len(rows) + 1
    rows.sort(key=lambda row: (row.place or last, not row.playing, row.heat_place or last))
    winners = [
        member.person for member in members if (evening.scorers.get(member.person.id) or Scorer()).heat_place == 1
    ]
    return frames.Standings(
        played,
        len(rows),
        rows,
        heats_played=evening.heat - (evening.stage is EveningStage.HEAT),
        heat_winners=[parts.Named(*person(who)) for who in winners[:NAMED_BETTORS]],
    )


def team(number: int, name: str) -> tuple[str, int, str]:
    """The fields of `parts.Team`."""
    return name, number * 5 % COLOURS, TEAM_MARKS[number % len(TEAM_MARKS)]


def team_placings(
    names: Sequence[str], teams: Mapping[int, int | None], scores: Mapping[int, float], gains: Mapping[int, float]
) -> list[parts.TeamPlacing]:
    """Best first, and then those that have yet to score."""
    placed, sizes = scoring.ranked(scores), Counter(teams.values())
    return [
        parts.TeamPlacing(
            *team(number, names[number]),
            placed.get(number),
            round(scores.get(number, 0)),
            round(gains.get(number, 0)),
            sizes[number],
        )
        for number in dict.fromkeys([*placed, *range(len(names))])
        if number < len(names)  # a host may drop one once the game is over, and its result has been stored
    ]
