"""The next games, for programs and for calendars."""

from django.http import Http404, HttpResponse, JsonResponse
from django.urls import reverse
from django.views.decorators.cache import never_cache

from table.services.clubs import calendar_feed, games, planning
from table.web.clubs import finding
from table.web.shared import links
from table.web.shared.visitor import PageRequest


@never_cache
def next_games(request: PageRequest, slug: str) -> HttpResponse:
    club, place = finding.find_as_member(request, slug)
    times = [game.at for game in games.upcoming(club, planning.GAMES_LISTED)]
    return JsonResponse({"games": times, "calendar": links.shareable(request, calendar_feed.path_of(place))})


@never_cache
def feed(request: PageRequest, member: str, signature: str) -> HttpResponse:
    if not (club := calendar_feed.find(int(member), signature)):
        raise Http404
    page = links.shareable(request, reverse("club", args=[club.table.slug]))
    return HttpResponse(calendar_feed.write(club, page), "text/calendar; charset=utf-8")
