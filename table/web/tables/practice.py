"""Play with the computer."""

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext_lazy as _

from table.services.computers import practice
from table.web.accounts import accounts
from table.web.shared import identity
from table.web.shared.filters import STYLE_NAMES
from table.web.shared.forms import NicknameForm, errors_on

GAME_NAMES = {**STYLE_NAMES, "party": _("Party tournament")}


class PracticeForm(NicknameForm):
    game = forms.ChoiceField(label=_("Game"), choices=GAME_NAMES.items())


@identity.only_as_drawn
def start(request: HttpRequest) -> HttpResponse:
    if (known := identity.account_of(request)) and not known.may_play:
        return accounts.banned_page(request)
    form = PracticeForm(request.POST or None)
    if me := accounts.player_behind(request, form):
        with errors_on(form):
            game = form.cleaned_data["game"]
            table = practice.start(me, game, str(GAME_NAMES[game]), identity.address_of(request))
            identity.keep_invitation(request, table)
            return redirect(table)
    return render(request, "tables/practice.html", {"form": form})
