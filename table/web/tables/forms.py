"""The form that starts a game with the computer."""

from django import forms
from django.utils.translation import gettext_lazy as _

from table.web.shared.filters import STYLE_NAMES
from table.web.shared.forms import NicknameForm

GAME_NAMES = {**STYLE_NAMES, "party": _("Party tournament")}


class PracticeForm(NicknameForm):
    game = forms.ChoiceField(label=_("Game"), choices=GAME_NAMES.items())
