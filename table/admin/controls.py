"""The buttons on a table's card. Each says what really came of it."""

from collections.abc import Callable

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse, QueryDict
from django.shortcuts import get_object_or_404, redirect

from table.admin.base import require
from table.game.refusals import Refusal
from table.models import Table
from table.services import actions, controls, text
from table.services.sitting import Sitting, at_table


def _idle(sitting: Sitting, why: str) -> Refusal:
    return Refusal("not_allowed", f"Nothing was done: {sitting.table} {why}.")


def _in_play(sitting: Sitting) -> bool:
    return sitting.table.public_state().live_round is not None


def _pause(sitting: Sitting, actor: str, _: QueryDict) -> str:
    table = sitting.table
    if table.status == Table.Status.PAUSED and (table.paused_by_operator or not table.is_private):
        raise _idle(sitting, "is already paused")
    controls.pause(sitting, actor)
    return "pauses after this round" if _in_play(sitting) else "is paused"


def _resume(sitting: Sitting, actor: str, _: QueryDict) -> str:
    if sitting.table.status == Table.Status.OPEN:
        raise _idle(sitting, "is already open")
    controls.resume(sitting, actor)
    return "is open" if sitting.table.status == Table.Status.OPEN else "can be played again by its host"


def _new_shoe(sitting: Sitting, actor: str, sent: QueryDict) -> str:
    shoe = sitting.table.public_state().shoe_info
    if sitting.table.status == Table.Status.CLOSED:
        raise _idle(sitting, "is closed")
    if not shoe:
        raise _idle(sitting, "has not dealt yet, and will start with a new shoe")
    if text.whole_number(sent.get("shoe", "")) not in (None, shoe.serial):
        raise _idle(sitting, "has just had a new shoe")
    if not controls.new_shoe(sitting, actor):
        raise _idle(sitting, "already gets a new shoe before its next round")
    return "gets a new shoe after this round" if _in_play(sitting) else "gets a new shoe before its next round"


def _cancel(sitting: Sitting, actor: str, sent: QueryDict) -> str:
    seen = text.whole_number(sent.get("round", ""))  # so that a slow tap cannot cancel the next round
    showing = sitting.table.public_state().round
    if showing and showing.id == seen and showing.phase == "cancelled":
        raise _idle(sitting, "has already cancelled that round")
    controls.cancel_round(sitting, actor, seen)
    return "has cancelled the round and returned the stakes"


def _close(sitting: Sitting, actor: str, _: QueryDict) -> str:
    if sitting.table.status == Table.Status.CLOSED:
        raise _idle(sitting, "is already closed")
    live = sitting.table.public_state().live_round
    controls.close(sitting, actor)
    return "closes once this round has played out" if live and live.phase != "betting" else "is closed"


def _reopen(sitting: Sitting, actor: str, _: QueryDict) -> str:
    if sitting.table.status != Table.Status.CLOSED:
        raise _idle(sitting, "is not closed")
    controls.reopen(sitting, actor)
    return "is open again"


# The permission that each control needs, and what does it.
CONTROLS: dict[str, tuple[str, Callable[[Sitting, str, QueryDict], str]]] = {
    "pause": ("run_table", _pause),
    "resume": ("run_table", _resume),
    "new_shoe": ("run_table", _new_shoe),
    "cancel": ("stop_table", _cancel),
    "close": ("stop_table", _close),
    "reopen": ("stop_table", _reopen),
}


def control(request: HttpRequest, pk: int, name: str) -> HttpResponse:
    if name not in CONTROLS:
        raise Http404
    permission, act = CONTROLS[name]
    require(request, permission)
    table = get_object_or_404(Table, pk=pk)
    try:
        with at_table(pk) as sitting:
            outcome = act(sitting, actions.operator(request.user), request.POST)
        messages.success(request, f"{table} {outcome}.")
    except Refusal as refusal:
        messages.warning(request, refusal.message)
    return redirect("admin:index")
