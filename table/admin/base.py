"""What every list in the panel shares."""

from functools import cached_property
from html import unescape
from typing import Any

from django.contrib import admin, messages
from django.core.exceptions import PermissionDenied
from django.core.paginator import Paginator
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.utils.html import strip_tags
from django.utils.text import capfirst

from table.models import Action, ChatLine, Player
from table.services.common import clock, text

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
    heading = ""  # if not the model's own plural
    empty_value_display = ""
    show_facets = admin.ShowFacets.NEVER

    def lookup_allowed(self, lookup: str, value: str, request: HttpRequest | None = None) -> bool:
        """Django lets an address filter on any column, which would spell out a seed or a hash letter by letter."""
        return lookup in (*self.lookups, *(f"{name}__exact" for name in self.list_filter))

    def changelist_view(self, request: HttpRequest, extra_context: dict[str, Any] | None = None) -> HttpResponse:
        if objection := _objection(request):
            messages.error(request, objection)
            return HttpResponseRedirect(request.path)
        return super().changelist_view(request, {"title": self._heading()} | (extra_context or {}))

    def _heading(self) -> str:
        return self.heading or capfirst(str(self.opts.verbose_name_plural))

    def render_change_form(
        self, request: HttpRequest, context: dict[str, Any], *args: Any, **kwargs: Any
    ) -> HttpResponse:
        row = context["original"]
        title = label_of(row) if row else context["title"]
        context |= {"title": title, "subtitle": None, "list_heading": self._heading()}
        return super().render_change_form(request, context, *args, **kwargs)

    def message_user(self, request: HttpRequest, message: Any, *args: Any, **kwargs: Any) -> None:
        """Without Django's links, so that a repeated form can be given the same words."""
        plain = unescape(strip_tags(message)) if hasattr(message, "__html__") else message
        super().message_user(request, plain, *args, **kwargs)


class Editable(Bounded):
    """Its form is a `MergingForm`."""

    def get_queryset(self, request: HttpRequest) -> QuerySet:
        rows: QuerySet = super().get_queryset(request)
        route = request.resolver_match and request.resolver_match.url_name
        saving = request.method == "POST" and route == f"{self.opts.app_label}_{self.opts.model_name}_change"
        return rows.select_for_update(no_key=True) if saving else rows

    def save_form(self, request: HttpRequest, form: Any, change: bool) -> Any:
        row = super().save_form(request, form, change)
        row.is_unchanged = change and form.changes_nothing
        return row

    def log_change(self, request: HttpRequest, obj: Any, message: Any) -> Any:
        return None if obj.is_unchanged else super().log_change(request, obj, message)

    def response_change(self, request: HttpRequest, obj: Any) -> HttpResponse:
        if not obj.is_unchanged:
            return super().response_change(request, obj)
        messages.warning(request, f"Nothing was saved: {obj} already had those settings.")
        return self.response_post_save_change(request, obj)


class Guarded(Bounded):
    """Nothing is ever deleted here."""

    paginator = CappedPaginator
    show_full_result_count = False
    list_per_page = 50
    ordering = ["-pk"]
    actions = None

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False


class ReadOnly(Guarded):
    sortable_by = ()

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False


def require(request: HttpRequest, permission: str) -> None:
    if not request.user.has_perm(f"table.{permission}"):
        raise PermissionDenied


def label_of(row: object) -> str:
    """Deleted players all have one name, and some rows have none."""
    if isinstance(row, Action | ChatLine):
        return f"{capfirst(str(row._meta.verbose_name))} {row.pk}"
    return f"{row} #{row.pk}" if isinstance(row, Player) and row.is_deleted else str(row)


def spot_label(spot: str) -> str:
    return spot.replace("_", " ").title()


def utc(at: int | None) -> str:
    return f"{clock.as_datetime(at):%Y-%m-%d %H:%M:%S}.{at % 1000:03}" if at else "-"
