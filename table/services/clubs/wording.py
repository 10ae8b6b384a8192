"""Words that a club's pages, its notices and its calendar share."""

from django.utils import dateformat
from django.utils.translation import gettext as _

from table.game.formats import registry
from table.models import Club, Season, Table
from table.services.clubs.schedule import local_time
from table.services.common import formats
from table.services.play.transactions import next_game_of


def clock_there(club: Club, moment: int) -> str:
    return dateformat.format(local_time(moment, club.time_zone), _("l j F, H:i"))


def time_there(club: Club, moment: int) -> str:
    return f"{clock_there(club, moment)} ({club.time_zone.replace('_', ' ')})"


def season_name(club: Club, season: Season) -> str:
    first = local_time(season.starts_at, club.time_zone)
    last = local_time((season.ends_at or 0) - 1, club.time_zone)
    if season.length == Club.SeasonLength.MANUAL or first.year != last.year:
        return _("Season %(number)d") % {"number": season.number}
    if (first.month, last.month) == (1, 12):
        return str(first.year)
    return formats.months(first.date(), last.date())


def next_game(table: Table) -> tuple[str, int | None]:
    """Its kind, and about how many minutes it takes if that is known."""
    game = next_game_of(table)
    settings = {name: getattr(table, name) for name in ("betting_seconds", "step_seconds")}
    trial = Table(
        format=registry.stored_name(game.format),
        tournament_rounds=game.tournament_rounds,
        minutes=game.minutes,
        style=game.style,
        **settings,
    )
    return _(trial.game_format.title), trial.game_format.minutes(trial.terms())
