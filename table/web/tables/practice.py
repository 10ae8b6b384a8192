"""Play with the computer."""

from django.http import HttpResponse
from django.shortcuts import redirect, render

from table.services.computers import practice
from table.web.accounts import joining
from table.web.shared import guards
from table.web.shared.forms import errors_on
from table.web.shared.visitor import PageRequest
from table.web.tables.forms import PracticeForm


@guards.only_as_drawn
def start(request: PageRequest) -> HttpResponse:
    if (known := request.visitor.account) and not known.may_play:
        return joining.banned_page(request)
    form = PracticeForm(request.POST or None)
    if me := joining.player_behind(request, form):
        with errors_on(form):
            table = practice.start(me, form.cleaned_data["game"], request.visitor.address)
            request.visitor.keep_invitation(table)
            return redirect(table)
    return render(request, "tables/practice.html", {"form": form})
