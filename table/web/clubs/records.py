"""The longer lists: every game, a whole season, the members, and one member's record."""

from django.core.paginator import Page, Paginator
from django.db.models import Count, Min, Q
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.cache import never_cache

from table.models import Club, Score
from table.services.clubs import seasons
from table.services.common.formats import ordinal
from table.web.clubs import finding, summaries
from table.web.shared.visitor import PageRequest

GAMES_PER_PAGE, PEOPLE_PER_PAGE = 20, 100


def _draw(request: PageRequest, club: Club, template: str, page: Page, **context: object) -> HttpResponse:
    reader = request.visitor.player_at(club.table)
    return render(request, f"clubs/{template}.html", {"table": club.table, "reader": reader, "page": page, **context})


@never_cache
def past_games(request: PageRequest, slug: str) -> HttpResponse:
    club = finding.find(request, slug)
    page = Paginator(club.games.order_by("-number"), GAMES_PER_PAGE).get_page(request.GET.get("page"))
    ended = club.seasons.filter(is_over=True, counted__gt=0).order_by("-number") if page.number == 1 else []
    return _draw(
        request,
        club,
        "games",
        page,
        games=summaries.of_games(club, list(page), request.visitor.player_at(club.table)),
        past_seasons=summaries.of_seasons(club, list(ended)),
        marks_friendlies=request.visitor.runs(club.table),
    )


@never_cache
def season(request: PageRequest, slug: str, number: str) -> HttpResponse:
    club = finding.find(request, slug)
    found = get_object_or_404(club.seasons, number=number)
    page = Paginator(seasons.table_of(found), PEOPLE_PER_PAGE).get_page(request.GET.get("page"))
    return _draw(request, club, "season", page, **summaries.of_table(club, found, list(page)))


@never_cache
def members(request: PageRequest, slug: str) -> HttpResponse:
    club = finding.find(request, slug)
    inside = club.table.members.inside().filter(player__way="").order_by("caseless_look")
    page = Paginator(inside.values_list("player", "coming_to"), PEOPLE_PER_PAGE).get_page(request.GET.get("page"))
    names = summaries.named(club, (player for player, _ in page))
    listed = [(names[player], coming_to is not None and coming_to == club.game_at) for player, coming_to in page]
    return _draw(request, club, "members", page, members=listed)


@never_cache
def member(request: PageRequest, slug: str, player: str) -> HttpResponse:
    club = finding.find(request, slug)
    who = get_object_or_404(club.table.members.inside(), player=player).player_id
    played = club.games.filter(scores__player=who).order_by("-number")
    page = Paginator(played, GAMES_PER_PAGE).get_page(request.GET.get("page"))
    record = Score.objects.filter(player=who, game__club=club).aggregate(
        games=Count("pk"),
        wins=Count("pk", filter=Q(place=1)),
        podiums=Count("pk", filter=Q(place__lte=3)),
        best=Min("place"),
    )
    ended = club.seasons.filter(is_over=True, pk__in=played.values("season")).order_by("-number")
    won = [each for each in ended if any((row.place, row.player) == (1, who) for row in seasons.table_of(each))]
    return _draw(
        request,
        club,
        "member",
        page,
        who=summaries.named(club, [who])[who],
        record=record | {"best": record["best"] and ordinal(record["best"])},
        titles=summaries.of_seasons(club, won),
        games=summaries.of_games(club, list(page), who),
        is_record=True,
    )
