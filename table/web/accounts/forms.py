"""The forms that ask for a password."""

from typing import Any

from django import forms
from django.contrib.auth.password_validation import validate_password
from django.utils.translation import gettext_lazy as _

from table.models import Player
from table.services.common.text import MOST_TYPED_NAME
from table.web.shared.forms import Form, NicknameForm

# Django has no translation for its own words.
_PASSWORD_RULES = {"password_too_short": _("This password is too short. It needs at least 8 characters.")}


def _password(label: Any, autocomplete: str) -> forms.CharField:
    widget = forms.PasswordInput(attrs={"autocomplete": autocomplete})
    return forms.CharField(label=label, strip=False, max_length=256, widget=widget)


class SignInForm(Form):
    names_an_account = True  # so no name is suggested
    nickname = forms.CharField(
        label=_("Nickname"), max_length=MOST_TYPED_NAME, widget=forms.TextInput(attrs={"autocomplete": "username"})
    )
    password = _password(_("Password"), "current-password")


class ConfirmForm(Form):
    """Asks for the current password, if the player has one."""

    current = _password(_("Current password"), "current-password")

    def __init__(self, player: Player, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if not player.has_usable_password():
            del self.fields["current"]


class PasswordForm(ConfirmForm):
    password = _password(_("New password"), "new-password")
    password.help_text = _("At least 8 characters.")

    def __init__(self, player: Player, *args: Any, **kwargs: Any) -> None:
        super().__init__(player, *args, **kwargs)
        if not player.has_site_name:
            name = NicknameForm().fields["nickname"]
            name.label, name.required, name.initial = _("Nickname to sign in with"), False, player.nickname
            self.fields = {"nickname": name, **self.fields}

    def clean_password(self) -> str:
        password: str = self.cleaned_data["password"]
        try:
            validate_password(password)
        except forms.ValidationError as refusal:
            raise forms.ValidationError(
                [_PASSWORD_RULES.get(broken.code or "", broken) for broken in refusal.error_list]
            ) from None
        return password


class DeleteForm(ConfirmForm):
    sure = forms.BooleanField(label=_("I understand that my chips and history cannot be brought back"))
