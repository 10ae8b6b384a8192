"""The form that starts a game with the computer."""

from django import forms
from django.utils.translation import gettext_lazy as _

from table.services.common.table_names import PRACTICE_NAMES
from table.web.shared.forms import NicknameForm


class PracticeForm(NicknameForm):
    game = forms.ChoiceField(label=_("Game"), choices=[(game, _(name)) for game, name in PRACTICE_NAMES.items()])
