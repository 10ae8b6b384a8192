"""The buttons on a table's card. Each says what really came of it."""

from collections.abc import Callable
from functools import partial

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse, QueryDict
from django.shortcuts import get_object_or_404, redirect

from table.admin.base import require
from table.game.refusals import Refusal
from table.models import Table
from table.services.clubs import planning
from table.services.common import audit_log, text
from table.services.play.transactions import TableTransaction, lock_table
from table.services.tables import controls


def _idle(transaction: TableTransaction, why: str) -> Refusal:
    return Refusal("not_allowed", f"Nothing was done: {transaction.table} {why}.")


def _in_play(transaction: TableTransaction) -> bool:
    return transaction.table.public_state().live_round is not None


def _pause(transaction: TableTransaction, actor: str, _: QueryDict) -> str:
    table = transaction.table
    if table.status == Table.Status.PAUSED and (table.paused_by_operator or not table.is_private):
        raise _idle(transaction, "is already paused")
    controls.pause(transaction, actor)
    return "pauses after this round" if _in_play(transaction) else "is paused"


def _resume(transaction: TableTransaction, actor: str, _: QueryDict) -> str:
    if transaction.table.status == Table.Status.OPEN:
        raise _idle(transaction, "is already open")
    controls.resume(transaction, actor)
    return "is open" if transaction.table.status == Table.Status.OPEN else "can be played again by its host"


def _new_shoe(transaction: TableTransaction, actor: str, sent: QueryDict) -> str:
    shoe = transaction.table.public_state().shoe_info
    if transaction.table.status == Table.Status.CLOSED:
        raise _idle(transaction, "is closed")
    if not shoe:
        raise _idle(transaction, "has not dealt yet, and will start with a new shoe")
    if text.whole_number(sent.get("shoe", "")) not in (None, shoe.serial):
        raise _idle(transaction, "has just had a new shoe")
    if not controls.new_shoe(transaction, actor):
        raise _idle(transaction, "already gets a new shoe before its next round")
    return "gets a new shoe after this round" if _in_play(transaction) else "gets a new shoe before its next round"


def _cancel(transaction: TableTransaction, actor: str, sent: QueryDict) -> str:
    seen = text.whole_number(sent.get("round", ""))  # so that a slow tap cannot cancel the next round
    showing = transaction.table.public_state().round
    if showing and showing.id == seen and showing.phase == "cancelled":
        raise _idle(transaction, "has already cancelled that round")
    controls.cancel_round(transaction, actor, seen)
    return "has cancelled the round and returned the stakes"


def _close(transaction: TableTransaction, actor: str, _: QueryDict) -> str:
    if transaction.table.status == Table.Status.CLOSED:
        raise _idle(transaction, "is already closed")
    live = transaction.table.public_state().live_round
    controls.close(transaction, actor)
    return "closes once this round has played out" if live and live.phase != "betting" else "is closed"


def _reopen(transaction: TableTransaction, actor: str, _: QueryDict) -> str:
    if transaction.table.status != Table.Status.CLOSED:
        raise _idle(transaction, "is not closed")
    controls.reopen(transaction, actor)
    return "is open again"


def _set_club(transaction: TableTransaction, actor: str, _: QueryDict, *, paused: bool) -> str:
    if not transaction.table.is_club:
        raise _idle(transaction, "is not a club")
    if not planning.set_paused(transaction, actor, paused=paused):
        raise _idle(transaction, "is already paused" if paused else "is not paused")
    return "has no more games until you resume it" if paused else "has its schedule back"


# The permission that each control needs, and what does it.
CONTROLS: dict[str, tuple[str, Callable[[TableTransaction, str, QueryDict], str]]] = {
    "pause": ("run_table", _pause),
    "resume": ("run_table", _resume),
    "pause_club": ("run_table", partial(_set_club, paused=True)),
    "resume_club": ("run_table", partial(_set_club, paused=False)),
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
        with lock_table(pk) as transaction:
            outcome = act(transaction, audit_log.operator(request.user), request.POST)
        messages.success(request, f"{table} {outcome}.")
    except Refusal as refusal:
        messages.warning(request, refusal.message)
    return redirect("admin:table_club_changelist" if name.endswith("_club") else "admin:index")
