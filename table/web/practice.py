"""Play with the computer."""

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext_lazy as _

from table.services.computers import practice
from table.web import accounts, identity
from table.web.filters import STYLE_NAMES
from table.web.forms import NicknameForm

GAME_NAMES = {**STYLE_NAMES, "party": _("Party tournament")}


class PracticeForm(NicknameForm):
    game = forms.ChoiceField(label=_("Game"), choices=GAME_NAMES.items())


def start(request: HttpRequest) -> HttpResponse:
    me = identity.account_of(request)
    if me and not me.may_play:
        return accounts.banned_page(request)
    form = PracticeForm(request.POST or None)
    if me:
        del form.fields["nickname"]
    if form.is_valid() and not me:
        with accounts.errors_on(form, "nickname"):
            me = accounts.make_guest(request, form.cleaned_data["nickname"])
            del form.fields["nickname"]
    if me and form.is_valid():
        with accounts.errors_on(form):
            game = form.cleaned_data["game"]
            table = practice.start(me, game, str(GAME_NAMES[game]))
            identity.keep_invitation(request, table)
            return redirect(table)
    return render(request, "practice.html", {"form": form})
