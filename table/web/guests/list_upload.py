"""A list that was uploaded or pasted. Nothing is kept between its preview and its storing: the page sends it again."""

from django.core.exceptions import ValidationError
from django.http import HttpResponse, JsonResponse, QueryDict
from django.shortcuts import render
from django.utils.translation import gettext as _

from table.forms import idempotent_forms
from table.models import Table
from table.services.common import text
from table.services.tables.guests import columns, files, listing, naming, sheets
from table.web.guests import preview
from table.web.http import input_limits
from table.web.http.replies import wants_json
from table.web.shared import hosts
from table.web.shared.visitor import PageRequest


def _sheet(request: PageRequest) -> sheets.Sheet:
    choices = {name: request.POST.get(name, "") for name in ("sheet", "encoding", "separator")}
    if upload := request.FILES.get("file"):
        return files.read(upload.read(files.MOST_BYTES + 1), **choices)
    if pasted := request.POST.get(input_limits.PASTED):
        return files.read(pasted.encode(), **choices | {"encoding": "utf-8"})
    raise ValidationError(_("Choose a file, or paste the names."))


def _layout(sheet: sheets.Sheet, form: QueryDict) -> columns.Layout:
    """An empty choice is no column, and a missing one is guessed."""
    layout = columns.guess(sheet)
    start, name, family, team = (
        text.whole_number(form[part]) if part in form else getattr(layout, part)  # type: ignore[arg-type]
        for part in columns.Layout._fields
    )
    return columns.Layout(min(start or 0, len(sheet.rows)), name, None if family == name else family, team)


def _store(request: PageRequest, table: Table, entries: list[columns.Entry]) -> HttpResponse:
    strikes = request.POST.get("missing") == "strike"
    actor, address = hosts.actor(request, table), request.visitor.address
    plan = listing.store(table, actor, entries, strikes_missing=strikes, address=address)
    idempotent_forms.say(request, _("The list is saved. Print the cards next."))
    return JsonResponse({"added": len(plan.new), "struck_off": len(plan.missing) * strikes})


def answer(request: PageRequest, table: Table) -> HttpResponse:
    """The page gets its preview as HTML, with the means to correct a wrong guess even if the guess found nothing."""
    stores, shown = request.POST.get("action") == "store", dict[str, object]()
    try:
        listing.require_open(table)
        layout = _layout(sheet := _sheet(request), request.POST)
        shown |= preview.choices(sheet, layout)
        entries, left_out = columns.entries(sheet, layout)
        if stores:
            return _store(request, table, entries)
        plan = naming.plan(table, entries)
        listing.check_size(plan, strikes_missing=True)
    except ValidationError as problem:
        if stores or wants_json(request):
            return JsonResponse({"error": problem.messages[0]}, status=400)
        return render(request, "guests/parts/preview.html", {**shown, "problem": problem.messages[0]})
    if wants_json(request):
        return JsonResponse(preview.as_json(sheet, plan, left_out))
    return render(request, "guests/parts/preview.html", shown | preview.outcome(plan, left_out))
