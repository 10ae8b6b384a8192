"""What every list in the panel shares."""

from functools import cached_property
from typing import Any

from django.contrib import admin
from django.core.exceptions import PermissionDenied
from django.core.paginator import Paginator
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse

from table.services import clock, db

MOST_COUNTED = 10_000


class CappedPaginator(Paginator):
    """Counting a million rows for every page would make the list slow. Search or filter to reach older ones."""

    @cached_property
    def count(self) -> int:
        assert isinstance(self.object_list, QuerySet)
        return self.object_list.order_by().values("pk")[:MOST_COUNTED].count()


class Guarded(admin.ModelAdmin):
    """Nothing is ever deleted here."""

    paginator = CappedPaginator
    show_full_result_count = False
    show_facets = admin.ShowFacets.NEVER
    list_per_page = 50
    ordering = ["-pk"]
    actions = None
    lookups: tuple[str, ...] = ()

    def lookup_allowed(self, lookup: str, value: str, request: HttpRequest | None = None) -> bool:
        """Django lets an address filter on any column, which would spell out a seed or a hash letter by letter."""
        return lookup in (*self.lookups, *(f"{name}__exact" for name in self.list_filter))

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def changeform_view(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        if request.method != "POST":
            return super().changeform_view(request, *args, **kwargs)
        with db.writing():  # Django's own transaction would take SQLite's lock and ours in the wrong order
            return super().changeform_view(request, *args, **kwargs)


class ReadOnly(Guarded):
    sortable_by = ()

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False


def require(request: HttpRequest, permission: str) -> None:
    if not request.user.has_perm(f"table.{permission}"):
        raise PermissionDenied


def spot_label(spot: str) -> str:
    return spot.replace("_", " ").title()


def utc(at: int | None) -> str:
    return f"{clock.as_datetime(at):%Y-%m-%d %H:%M:%S}.{at % 1000:03}" if at else "-"
