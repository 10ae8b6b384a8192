"""A guest's own place at a private table: waiting for it, asking for it back, its name, and tying it to an account."""

from enum import StrEnum, auto

from django.contrib.auth.views import redirect_to_login
from django.core.exceptions import ValidationError
from django.http import Http404, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache

from table.forms import idempotent_forms
from table.models import Table
from table.services.tables.members import bars, door, names, place_requests, places
from table.web.shared import guards
from table.web.shared.visitor import PageRequest, Visitor
from table.web.tables import table_page

LEAST_PAUSE_MS = 2000
PAUSE_MS_FOR_EACH_WAITING = 20  # so a queue of any length asks 50 times a second at most


class State(StrEnum):
    INSIDE = auto()
    WAITING = auto()
    REMOVED = auto()
    MOVED = auto()  # their account's place is with another browser
    INVITED = auto()
    SIGN_IN = auto()
    LOCKED_OUT = auto()


SHUT_OUT = (State.REMOVED, State.LOCKED_OUT)


def state_of(visitor: Visitor, table: Table) -> State:
    if place := visitor.place_at(table):
        return State(place.admission)
    if visitor.account and table.members.of(visitor.account).exists():
        return State.MOVED
    if not visitor.holds_invitation(table):
        raise Http404
    account = visitor.account.pk if visitor.account else None
    if account and bars.is_barred(table, account):
        return State.REMOVED
    if table.door == Table.Door.MEMBERS:
        return State.LOCKED_OUT
    return State.SIGN_IN if bars.lacks_sign_in(table, account) else State.INVITED


def _progress(visitor: Visitor, table: Table) -> dict[str, object]:
    asked = place_requests.made_with(table, visitor.place_keys)
    return {"state": state_of(visitor, table), "request": asked and ("refused" if asked.refused else "pending")}


@never_cache
def status(request: PageRequest, slug: str) -> HttpResponse:
    table = table_page.named(slug)
    progress = _progress(request.visitor, table)
    pause_ms = max(LEAST_PAUSE_MS, PAUSE_MS_FOR_EACH_WAITING * door.waiting(table).count())
    return JsonResponse({**progress, "closed": table.status == Table.Status.CLOSED, "again_ms": pause_ms})


def draw(request: PageRequest, table: Table, problem: ValidationError | None = None, status: int = 200) -> HttpResponse:
    visitor = request.visitor
    place = visitor.place_at(table)
    context = {
        "table": table,
        "progress": _progress(visitor, table),
        "place": place,
        "may_tie": visitor.holds_key_of(place),
        "asked": place_requests.made_with(table, visitor.place_keys),
        "may_rename": place and names.is_own_to_change(table, place),
        "typed": request.POST.get("nickname", ""),
        "may_take_back": visitor.player and table.members.filter(owner=visitor.player).exclude(key=None).exists(),
        "has_list": table.members.filter(on_list=True).exists(),
        "old_name": request.POST.get("old_name", ""),
        "problem": problem,
    }
    return render(request, "hosting/place.html", context, status=status)


@never_cache
@guards.only_as_drawn
def page(request: PageRequest, slug: str) -> HttpResponse:
    table = table_page.named(slug)
    state = state_of(request.visitor, table)
    if request.method != "POST" or state is State.REMOVED:
        return draw(request, table)
    try:
        return _act(request, table)
    except ValidationError as problem:
        return draw(request, table, problem, status=400)


def _act(request: PageRequest, table: Table) -> HttpResponse:
    """Doing any of these twice changes nothing more."""
    visitor, typed = request.visitor, request.POST.get("nickname", "")
    place = visitor.place_at(table)
    match request.POST.get("action"):
        case "ask":
            visitor.keep_place_key(
                place_requests.ask(table.pk, request.POST.get("old_name", typed), visitor.browser_mark, place)
            )
        case "rename" if place:
            names.set_own(place, typed)
            return redirect(table)
        case "take_back" if visitor.player:
            places.take_back(table.pk, visitor.player)
            return redirect(table)
        case "tie" if place and visitor.holds_key_of(place):
            if not visitor.player:
                return redirect_to_login(request.path, "join")
            places.tie(place, visitor.player)
            idempotent_forms.say(request, _("This place now opens wherever you are signed in."))
    return redirect("place", table.slug)
