"""The floor page, announcements and the audit."""

from itertools import accumulate
from typing import Any

from django.contrib import messages
from django.contrib.auth.decorators import permission_required
from django.db.models import Count, F, Sum
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST

from table.charts import Chart, line_chart
from table.game.refusals import Refusal
from table.models import Round, Table, Wager
from table.services.common import audit_log, clock, faults, text
from table.services.dealer import leases
from table.services.money import audit, sealed
from table.services.status import presence
from table.services.tables import controls

CHART_POINTS = 60
LATE_MS = 2000
MOST_CLOSED_COUNTED = 100


def overview() -> dict[str, Any]:
    shown = {*Table.objects.unclosed().filter(is_club=False), *Table.objects.filter(awake=True)}  # clubs mostly sleep
    closed = Table.objects.filter(status=Table.Status.CLOSED, awake=False)[: MOST_CLOSED_COUNTED + 1].count()
    return {
        "rows": cards(sorted(shown, key=lambda table: table.pk)),
        "closed": f"over {MOST_CLOSED_COUNTED}" if closed > MOST_CLOSED_COUNTED else closed,
        "charts": _charts(),
        "faults": sorted({fault.cause for fault in faults.current()}),
    }


def cards(tables: list[Table]) -> list[dict[str, Any]]:
    games = {table.pk: table.readout() for table in tables}
    states = {table: game.public for table, game in games.items()}
    counts = presence.head_counts(states)
    wagers = Wager.objects.filter(round__in=[state.live_round.id for state in states.values() if state.live_round])
    stakes = {
        row["table"]: row
        for row in sealed.without_sealed(wagers)
        .filter(staked__gt=0)
        .values("table")
        .annotate(sum=Sum("staked"), n=Count("pk"))
    }
    dealers = set(leases.live_dealers().values_list("name", flat=True))
    rows = []
    for table in tables:
        state, due, (players, spectators) = states[table.pk], games[table.pk].due, counts[table.pk]
        late_ms = clock.now() - due if due else 0
        if faults.stopping(table.pk):
            health = "stopped"
        elif not table.awake and not players + spectators:
            health = "asleep"
        else:
            health = "missing" if table.dealer not in dealers else "late" if late_ms > LATE_MS else "on time"
        rows.append(
            {
                "table": table,
                "round": state.round and state.round.id,
                "shoe": state.shoe_info and state.shoe_info.serial,
                "phase": state.round.phase if state.round and table.awake else "",
                "players": players,
                "spectators": spectators,
                "stakes": stakes.get(table.pk, {"sum": 0, "n": 0}),
                "sealed": state.round and state.round.is_sealed,
                "health": health,
            }
        )
    return rows


def _charts() -> list[Chart]:
    """The public tables over the last day, or since their first bet of that day."""
    now = clock.now()
    rounds = Round.objects.filter(ended_at__gte=now - clock.DAY_MS, staked__gt=0, table__invitation=None)
    first = rounds.order_by("ended_at").values_list("ended_at", flat=True).first()
    if not first:
        return []
    slot_ms = max(now - first, clock.HOUR_MS // 12) // CHART_POINTS + 1
    start = now - slot_ms * CHART_POINTS
    slots = rounds.annotate(slot=(F("ended_at") - start) / slot_ms).values_list("slot")
    sums = {slot: rest for slot, *rest in slots.annotate(Sum("staked"), Sum("returned"), Sum("expected_take"))}
    staked, returned, expected = (
        [0, *accumulate(sums.get(slot, [0, 0, 0])[column] for slot in range(CHART_POINTS + 1))] for column in range(3)
    )
    kept = [stake - back for stake, back in zip(staked, returned, strict=True)]
    since = f"{clock.as_datetime(start):%H:%M} UTC"
    return [
        line_chart("Turnover, running total", {"Staked": staked}, since, "now"),
        line_chart("The house's result, running total", {"Actual": kept, "Expected": expected}, since, "now"),
    ]


@require_POST
@permission_required("table.run_table", raise_exception=True)
def announce(request: HttpRequest) -> HttpResponse:
    chosen = request.POST.get("table")
    table = get_object_or_404(Table, pk=text.whole_number(chosen)) if chosen else None
    try:
        controls.announce(audit_log.operator(request.user), request.POST.get("text", ""), table)
        watched = [table.pk] if table else set(presence.watches().values_list("table", flat=True))
        if any(map(sum, presence.head_counts(watched).values())):
            messages.success(request, f"Announced to {table or 'every table'}.")
        else:
            messages.success(request, f"Sent, but nobody saw it: nobody is at {table or 'any table'}.")
    except Refusal as refusal:
        messages.error(request, refusal.message)
    return redirect("admin:index")


@permission_required("table.run_audit", raise_exception=True)
def audit_page(request: HttpRequest, context: dict[str, Any]) -> HttpResponse:
    report = audit.run() if request.method == "POST" else None
    if report:
        audit_log.log(audit_log.operator(request.user), "run audit", {}, {"problems": len(report.problems)})
    return render(request, "admin/audit.html", context | {"title": "Audit the books", "report": report})
