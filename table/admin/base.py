"""What every list in the panel shares."""

from functools import cached_property
from typing import Any

from django.contrib import admin, messages
from django.core.exceptions import PermissionDenied
from django.core.paginator import Paginator
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect

from table.services import clock, db, text

MOST_COUNTED = 10_000
MOST_DIGITS = 18  # any such number fits the database's integers


class CappedPaginator(Paginator):
    """Counting a million rows for every page would make the list slow. Search or filter to reach older ones."""

    @cached_property
    def count(self) -> int:
        assert isinstance(self.object_list, QuerySet)
        return self.object_list.order_by().values("pk")[:MOST_COUNTED].count()


def is_row_number(typed: str) -> bool:
    return typed.isdecimal() and len(typed) <= MOST_DIGITS


def _objection(request: HttpRequest) -> str | None:
    for name, values in request.GET.lists():
        most, what = (text.MOST_TYPED_NAME, "search") if name == "q" else (MOST_DIGITS, "filter or page number")
        if name != "_changelist_filters" and max(map(len, values)) > most:
            return f"A {what} can have {most} characters at most."
    if not all(map(is_row_number, request.POST.getlist("_selected_action"))):
        return "Choose rows from the list."
    return None


class Bounded(admin.ModelAdmin):
    """A list that asks the database only what its own page can ask."""

    lookups: tuple[str, ...] = ()

    def lookup_allowed(self, lookup: str, value: str, request: HttpRequest | None = None) -> bool:
        """Django lets an address filter on any column, which would spell out a seed or a hash letter by letter."""
        return lookup in (*self.lookups, *(f"{name}__exact" for name in self.list_filter))

    def changelist_view(self, request: HttpRequest, extra_context: dict[str, Any] | None = None) -> HttpResponse:
        if objection := _objection(request):
            messages.error(request, objection)
            return HttpResponseRedirect(request.path)
        return super().changelist_view(request, extra_context)


class Guarded(Bounded):
    """Nothing is ever deleted here."""

    paginator = CappedPaginator
    show_full_result_count = False
    show_facets = admin.ShowFacets.NEVER
    list_per_page = 50
    ordering = ["-pk"]
    actions = None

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
