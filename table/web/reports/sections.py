"""What each part of the report's page shows."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from django.utils.safestring import mark_safe
from django.utils.translation import gettext as _

from table.game.frames import parts
from table.services.common.formats import ordinal, sentences
from table.web.reports import race_chart, wording
from table.web.reports.report import Report

PODIUM_PLACES = 3
MOST_ON_A_STEP = 4
MOST_HEAT_WINNERS = 2
MOST_PLACES_UNASKED = 200  # of a larger game, the first half of this many are listed until the reader asks
BAR_REACH = 50  # percent, either way from the middle


class Few(NamedTuple):
    """Of a place or a heat."""

    number: int
    people: Sequence[parts.Named]
    more: int


def _few(number: int, people: Sequence[parts.Named], most: int) -> Few:
    return Few(number, people[:most], max(len(people) - most, 0))


def _podium(report: Report) -> list[Few]:
    steps = {place: [row for row in report.rows if row.place == place] for place in range(1, PODIUM_PLACES + 1)}
    return [_few(place, rows, MOST_ON_A_STEP) for place, rows in steps.items() if rows]


def _heat_winners(report: Report) -> list[Few]:
    return [
        _few(number, [report.named[row.player] for row in rows if row.place == 1], MOST_HEAT_WINNERS)
        for number, rows in enumerate(report.heats, 1)
        if rows
    ]


def _team_bars(report: Report) -> list[dict[str, Any]]:
    reach = max((abs(team.score) for team in report.teams.values()), default=0) or 1
    bars = []
    for team in report.teams.values():
        width = max(round(BAR_REACH * abs(team.score) / reach, 1), 0.6)
        score = f"{team.score:+,}".replace("-", "−") if team.score else "0"
        bars.append({"team": team, "score": score, "x": BAR_REACH - width * (team.score < 0), "width": width})
    return bars


def _own(report: Report) -> dict[str, Any] | None:
    if report.reader not in report.named:
        return None
    row, win = report.placed.get(report.reader), report.story.best_wins.get(report.reader)
    team = row and report.team_of(row)
    return {
        "who": report.named[report.reader],
        "row": row,
        "chips": row and report.chips_of(row),
        "place": row and row.place and _place_of(row.place, len(report.rows)),
        "heats": [
            heat and {"place": ordinal(heat.place), "points": heat.points, "won": heat.place == 1}
            for heat in report.heats_of(report.reader)
        ],
        "win": win,
        "win_hand": win and wording.hand_name(win),
        "team": team,
        "team_place": team and team.place and _place_of(team.place, len(report.teams)),
        "is_drawn": report.reader in report.result.draws,
    }


def _place_of(place: int, count: int) -> str:
    return _("%(place)s of %(count)d") % {"place": ordinal(place), "count": count}


def _places(report: Report, *, everyone: bool) -> list[tuple[parts.Placing, parts.TeamPlacing | None, int | None]]:
    listed = len(report.rows) if everyone or len(report.rows) <= MOST_PLACES_UNASKED else MOST_PLACES_UNASKED // 2
    return [
        (row, report.team_of(row), report.chips_of(row))
        for index, row in enumerate(report.rows)
        if index < listed or row.player == report.reader
    ]


def of(report: Report, *, everyone: bool) -> dict[str, Any]:
    return {
        "report": report,
        "result": report.result,
        "format_title": wording.format_title(report.result),
        "lead": mark_safe(sentences(sentence.html for sentence in wording.lead(report))),
        "podium": _podium(report),
        "own": _own(report),
        "bars": _team_bars(report),
        "races": [
            (race, title, measure, race_chart.lay_out(race, report.runners(race)))
            for race, title, measure in wording.race_titles(report)
        ],
        "moments": list(wording.moments(report)),
        "heat_winners": _heat_winners(report),
        "places": _places(report, everyone=everyone),
    }
