"""The site's forms."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django import forms
from django.contrib.auth.password_validation import validate_password
from django.utils.functional import lazy
from django.utils.translation import gettext_lazy as _

from table.forms.fields import VisibleTextField, WholeNumberField
from table.game.formats.party import schedule
from table.models import Player
from table.models.tables import MOST_LIMIT, PACES
from table.rules.bets import SIDE_SPOTS
from table.rules.traits import TRAITS
from table.services.common.text import MOST_TYPED_NAME, NICKNAME_CHARACTERS
from table.web.shared.filters import STYLE_NAMES


def _nickname_limit() -> str:
    return _("A nickname can have %(most)d characters at most.") % {"most": NICKNAME_CHARACTERS}


# Django has no translation for its own words.
_PASSWORD_RULES = {"password_too_short": _("This password is too short. It needs at least 8 characters.")}
_TOO_LONG = {"max_length": lazy(_nickname_limit, str)()}


class Form(forms.Form):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.label_suffix = ""

    @property
    def nickname_is_taken(self) -> bool:
        """Perhaps by the very person who typed it, in a browser that has lost its cookie."""
        return self.has_error("nickname", "taken")


@contextmanager
def errors_on(form: forms.Form, field: str | None = None) -> Iterator[None]:
    """Shows a service's objection on the form."""
    try:
        yield
    except forms.ValidationError as error:
        form.add_error(field, error if hasattr(error, "code") else error.messages)


def _password(label: Any, autocomplete: str) -> forms.CharField:
    widget = forms.PasswordInput(attrs={"autocomplete": autocomplete})
    return forms.CharField(label=label, strip=False, max_length=256, widget=widget)


class NicknameForm(Form):
    nickname = forms.CharField(
        label=_("Nickname"),
        max_length=MOST_TYPED_NAME,
        error_messages={"required": _("Choose a nickname that others can see."), **_TOO_LONG},
        widget=forms.TextInput(attrs={"autocomplete": "nickname", "spellcheck": "false"}),
    )


class SignInForm(Form):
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


class CodeForm(Form):
    code = forms.CharField(
        label=_("Table code"),
        max_length=300,
        widget=forms.TextInput(attrs={"autocomplete": "off", "autocapitalize": "characters", "spellcheck": "false"}),
    )


class HostForm(Form):
    """With no `format`, a number of rounds makes a tournament of open bets, and none an ordinary table."""

    nickname = forms.CharField(label=_("Your nickname"), max_length=MOST_TYPED_NAME, error_messages=_TOO_LONG)
    name = VisibleTextField(label=_("Table name"), max_length=60)
    format = forms.ChoiceField(
        choices=[(kind, kind) for kind in ("party", "open", "rounds")], initial="party", required=False
    )
    preset = forms.TypedChoiceField(
        choices=[(hands, hands) for hands in schedule.PRESET_HANDS],
        coerce=int,
        initial=schedule.PRESET_HANDS[1],
        required=False,
    )
    tournament_rounds = WholeNumberField(label=_("Number of hands"), required=False)
    rebuys = forms.BooleanField(
        label=_("Allow one rebuy in the first quarter"),
        help_text=_("It needs 5 hands or more."),
        initial=True,
        required=False,
    )
    not_playing = forms.BooleanField(label=_("I am not playing"), required=False)
    style = forms.ChoiceField(label=_("Game"), choices=STYLE_NAMES.items(), required=False)
    pace = forms.ChoiceField(
        label=_("Pace"),
        choices=[("standard", _("Standard")), ("relaxed", _("Relaxed")), ("speed", _("Speed"))],
        required=False,
    )
    starting_stack = WholeNumberField(label=_("Starting stack"), initial="1,000", min_value=1, max_value=MOST_LIMIT)
    all_side_bets = forms.BooleanField(label=_("Offer every side bet"), required=False)

    def clean_tournament_rounds(self) -> int:
        kind, hands = self.cleaned_data.get("format"), self.cleaned_data["tournament_rounds"]
        if kind == "open" or (not kind and hands is None):
            return 0
        if kind == "party" and hands is None:
            hands = self.cleaned_data.get("preset")
        limits = {"fewest": schedule.FEWEST_HANDS if kind == "party" else 1, "most": schedule.MOST_HANDS}
        if not hands or not limits["fewest"] <= hands <= limits["most"]:
            raise forms.ValidationError(_("This tournament needs %(fewest)d to %(most)d hands.") % limits)
        return int(hands)

    def clean_style(self) -> str:
        style: str = self.cleaned_data["style"] or "mini"
        if self.cleaned_data.get("format") == "party" and not TRAITS[style].house_banked:
            raise forms.ValidationError(_("A party tournament is dealt as mini or big baccarat, not Chemin de Fer."))
        return style

    def table_settings(self) -> dict[str, Any]:
        data, stack = self.cleaned_data, self.cleaned_data["starting_stack"]
        most = min(max(5000, 5 * stack), MOST_LIMIT)
        return {
            "name": data["name"],
            "style": data["style"],
            "starting_stack": stack,
            "maximum": most,
            "side_maximum": most,
            "tournament_rounds": data["tournament_rounds"],
            "sits_out": data["not_playing"],
            **PACES[data["pace"] or "standard"],
            **({"format": "party", "rebuys": data["rebuys"]} if data["format"] == "party" else {}),
            **({"side_bets": list(SIDE_SPOTS)} if data["all_side_bets"] else {}),
        }
