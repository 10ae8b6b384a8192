"""Clubs: what each is doing, and pausing one. Its table's form hands it over, and the hosting rules cap them."""

from typing import Any

from django.contrib import admin
from django.db.models import Count, OuterRef, QuerySet, Subquery
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.template.defaultfilters import pluralize
from django.template.loader import render_to_string

from table.admin import searches
from table.admin.base import ReadOnly, require, utc
from table.admin.site import site
from table.models import Club, ClubGame, Member, Table


def _state(club: Club) -> str:
    if club.table.status == Table.Status.CLOSED:
        return "closed"
    return "paused" if club.paused else "dormant" if club.dormant else club.get_repeat_display().lower()


@admin.register(Club, site=site)
class ClubAdmin(ReadOnly):
    list_filter = ["paused", "dormant"]
    list_select_related = ["table__host"]
    list_display_links = None
    search_fields = ["table__name"]

    def has_view_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return request.user.has_perm("table.view_table")

    def get_queryset(self, request: HttpRequest) -> QuerySet:
        members = Member.objects.filter(table=OuterRef("pk")).inside().values("table").annotate(n=Count("pk"))
        latest = ClubGame.objects.filter(club=OuterRef("pk")).order_by("-number").values("started_at")[:1]
        clubs: QuerySet = (
            super().get_queryset(request).annotate(size=Subquery(members.values("n")), played_at=Subquery(latest))
        )
        return clubs

    def get_search_results(self, request: HttpRequest, queryset: QuerySet, term: str) -> tuple[QuerySet, bool]:
        return queryset.filter(pk__in=searches.tables_like(term)) if term else queryset, False

    def get_list_display(self, request: HttpRequest) -> list[Any]:
        def controls(club: Club) -> str:
            return render_to_string("admin/club_controls.html", {"club": club}, request)

        return ["name", "host", "games", "members", "next_game", "last_game", controls]

    def change_view(self, request: HttpRequest, object_id: str, *args: Any, **kwargs: Any) -> HttpResponse:
        require(request, "view_table")
        return redirect("admin:table_table_change", object_id)

    def name(self, club: Club) -> str:
        return club.table.name

    def host(self, club: Club) -> object:
        return club.table.host

    def games(self, club: Club) -> str:
        return _state(club)

    # A phone shows no headings, so these say what they are.

    def members(self, club: Any) -> str:
        return f"{club.size or 0:,} member{pluralize(club.size or 0)}"

    def next_game(self, club: Club) -> str:
        return f"next {utc(club.game_at)[:16]} UTC" if club.game_at else ""

    def last_game(self, club: Any) -> str:
        return f"last {utc(club.played_at)[:16]} UTC" if club.played_at else ""
