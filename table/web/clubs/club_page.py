"""A club's own page. What it reads does not grow with the club's age."""

from django.core.exceptions import ValidationError
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from table.forms import idempotent_forms
from table.models import Club, Member, Table
from table.services.clubs import calendar_feed, channels, games, planning, seasons, wording
from table.services.common import clock, text
from table.web.clubs import finding, managing, summaries
from table.web.shared import guards, links
from table.web.shared.visitor import PageRequest
from table.web.tables import table_page

FACES, LEADERS, GAMES, SEASONS = 30, 10, 3, 3


@never_cache
def page(request: PageRequest, slug: str) -> HttpResponse:
    """A form that is sent here, and a visit before the table is a club, are a host's."""
    visitor, table = request.visitor, table_page.named(slug)
    if request.method == "POST" or not table.is_club:
        return managing.schedule(request, slug)
    table_page.enrol_if_invited(visitor, table)
    if table_page.is_kept_at_the_door(visitor, table):
        return redirect("place", slug)
    club, place = finding.club_at(visitor.require_records(table)), visitor.place_at(table)
    reader = place.player_id if place else None
    season = seasons.season_at(club, clock.now())
    rows = seasons.table_of(season)
    ended = club.seasons.filter(is_over=True, counted__gt=0).order_by("-number")[:SEASONS]
    context = {
        "table": table,
        "club": club,
        "place": place,
        "reader": reader,
        "hosts": visitor.runs(table),
        "may_join": not place and visitor.holds_invitation(table),
        "has_failed_notice": visitor.runs(table) and channels.has_failed(club),
        "usual_name": visitor.player.nickname if visitor.player else "",
        "calendar_path": (calendar := place and calendar_feed.path_of(place)),
        "calendar": calendar and links.shareable(request, calendar),
        **_next_game(club, place),
        **summaries.of_table(club, season, [*rows[:LEADERS], *(row for row in rows[LEADERS:] if row.player == reader)]),
        "has_more_rows": len(rows) > LEADERS,
        "games": summaries.of_games(club, list(club.games.order_by("-number")[:GAMES]), reader),
        "past_seasons": summaries.of_seasons(club, list(ended)),
    }
    return render(request, "clubs/club.html", context)


def _next_game(club: Club, place: Member | None) -> dict[str, object]:
    table, upcoming = club.table, games.upcoming(club, 1)
    coming = table.members.inside().filter(coming_to=club.game_at or 0)
    first = list(coming.order_by("pk").values_list("player", flat=True)[:FACES])
    kind, minutes = wording.next_game(table)
    names = summaries.named(club, first)
    return {
        "next_game": upcoming[0] if upcoming else None,
        "kind": kind,
        "minutes": minutes,
        "is_open": club.stage == Club.Stage.OPEN and table.status == Table.Status.WAITING,
        "was_called_off": club.was_called_off and club.settled_at > clock.now() - clock.DAY_MS,
        "coming": [names[player] for player in first],
        "coming_count": coming.count(),
        "is_coming": place is not None and place.coming_to == club.game_at,
    }


@require_POST
@guards.only_as_drawn
def say_coming(request: PageRequest, slug: str) -> HttpResponse:
    """It names the game and the answer, so neither a double tap nor last week's tab says the wrong thing."""
    _club, place = finding.find_as_member(request, slug)
    try:
        game_at = text.whole_number(request.POST.get("game", "")) or 0
        planning.say_coming(place, game_at, coming=request.POST.get("coming") != "no")
    except ValidationError as problem:
        idempotent_forms.say(request, problem.messages[0])
    return redirect("club", slug)
