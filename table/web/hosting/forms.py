"""The form that opens a private table."""

from functools import partial
from typing import Any

from django import forms
from django.core.exceptions import NON_FIELD_ERRORS
from django.utils.translation import gettext_lazy as _

from table.forms.fields import VisibleTextField, WholeNumberField
from table.game.formats import registry
from table.game.formats.base import FEWEST_MINUTES, MOST_HANDS, MOST_MINUTES, Format
from table.models import Table
from table.models.tables import MOST_LIMIT, PACES
from table.rules.bets import SIDE_SPOTS
from table.rules.traits import TRAITS
from table.services.common import formats
from table.services.common.text import MOST_TYPED, MOST_TYPED_NAME
from table.services.identity import word_filter
from table.services.tables.members import teams
from table.web.shared.filters import STYLE_NAMES
from table.web.shared.forms import NICKNAME_TOO_LONG, Form, errors_on

PRESET_HANDS = sorted({hands for kind in registry.FORMATS.values() for hands in kind.preset_hands})
# One tap chooses a format and its minutes together.
EVENINGS = {"evening:30": 30, "evening:60": 60}


class HostForm(Form):
    """With no `format`, a number of rounds makes a tournament of open bets, and none an ordinary table."""

    nickname = forms.CharField(label=_("Your nickname"), max_length=MOST_TYPED_NAME, error_messages=NICKNAME_TOO_LONG)
    name = VisibleTextField(label=_("What is it called?"), max_length=60)
    format = forms.ChoiceField(
        choices=lambda: [(name, name) for name in (*registry.FORMATS, *EVENINGS)],
        initial=next(iter(registry.FORMATS)),
        required=False,
    )
    preset = forms.TypedChoiceField(
        choices=[(hands, hands) for hands in PRESET_HANDS], coerce=int, initial=PRESET_HANDS[1], required=False
    )
    tournament_rounds = WholeNumberField(
        label=_("Number of hands"), help_text=_("For a tournament: 14 unless you say."), required=False
    )
    minutes = WholeNumberField(label=_("Minutes, from 5 to 240"), required=False)
    rebuys = forms.BooleanField(
        label=_("In a party tournament, allow one rebuy in the first quarter"),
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
    starting_stack = WholeNumberField(
        label=_("Starting stack"),
        initial=partial(formats.number_text, 1000),
        required=False,
        min_value=1,
        max_value=MOST_LIMIT,
    )
    all_side_bets = forms.BooleanField(label=_("Offer every side bet"), required=False)

    door = forms.ChoiceField(
        label=_("Who is coming?"),
        choices=[(name, name) for name in ("anyone", "approval", "list")],
        initial="anyone",
        required=False,
    )
    teams = forms.CharField(
        label=_("Teams"),
        help_text=_("Their names, with commas between. A guest list can bring its own."),
        max_length=MOST_TYPED,
        required=False,
    )
    team_rule = forms.ChoiceField(
        label=_("Who is in which team?"),
        choices=[("choice", _("Each guest picks")), ("dealt", _("Deal them out evenly"))],
        required=False,
    )
    any_words = forms.BooleanField(label=_("We are among friends: allow rude names and words"), required=False)

    def clean(self) -> dict[str, Any] | None:
        data, filtered = self.cleaned_data, not self.cleaned_data.get("any_words")
        if "name" in data and filtered:
            with errors_on(self, "name"):
                word_filter.check_name(data["name"])
        with errors_on(self, "teams"):
            data["teams"] = teams.read_names(data.get("teams", ""), filtered=filtered)
            if data["teams"] and not self.chosen_format(None).traits.has_field:
                raise forms.ValidationError(_("Teams are for an evening or a party tournament."))
        return super().clean()

    @property
    def format_name(self) -> str:
        return str(self.cleaned_data.get("format", "")).partition(":")[0]

    @property
    def has_error_under_more(self) -> bool:
        return bool(self.errors.keys() - {"nickname", "name", "minutes", NON_FIELD_ERRORS})

    def chosen_format(self, hands: int | None) -> type[Format]:
        return registry.stored_as(self.format_name, hands is not None)

    def clean_tournament_rounds(self) -> int:
        hands = self.cleaned_data["tournament_rounds"]
        kind = self.chosen_format(hands)
        if not kind.traits.ends or kind.traits.has_heats:
            return 0
        if hands is None:
            hands = self.cleaned_data.get("preset")
        limits = {"fewest": max(kind.fewest_hands, 1), "most": MOST_HANDS}
        if not hands or not limits["fewest"] <= hands <= limits["most"]:
            raise forms.ValidationError(_("This tournament needs %(fewest)d to %(most)d hands.") % limits)
        return int(hands)

    def clean_minutes(self) -> int:
        minutes = EVENINGS.get(self.cleaned_data.get("format", "")) or self.cleaned_data["minutes"] or 0
        limits = {"fewest": FEWEST_MINUTES, "most": MOST_MINUTES}
        if not self.chosen_format(None).traits.has_heats:
            return 0
        if not FEWEST_MINUTES <= minutes <= MOST_MINUTES:
            raise forms.ValidationError(_("An evening lasts %(fewest)d to %(most)d minutes.") % limits)
        return int(minutes)

    def clean_style(self) -> str:
        style: str = self.cleaned_data["style"] or "mini"
        if self.chosen_format(None).traits.needs_house_bank and not TRAITS[style].house_banked:
            raise forms.ValidationError(_("Chemin de Fer needs an open table or a simple tournament."))
        return style

    def table_settings(self) -> dict[str, Any]:
        data, stack = self.cleaned_data, self.cleaned_data["starting_stack"] or 1000
        most = min(max(5000, 5 * stack), MOST_LIMIT)
        return {
            "name": data["name"],
            "style": data["style"],
            "door": Table.Door.MEMBERS if data["door"] == "list" else data["door"] or Table.Door.ANYONE,
            "teams": data["teams"],
            "team_rule": data["team_rule"] or Table.TeamRule.CHOICE,
            "filters_words": not data["any_words"],
            "starting_stack": stack,
            "maximum": most,
            "side_maximum": most,
            "tournament_rounds": data["tournament_rounds"],
            "minutes": data["minutes"],
            "sits_out": data["not_playing"],
            **PACES[data["pace"] or "standard"],
            "format": registry.stored_name(self.format_name),
            **({"rebuys": data["rebuys"]} if self.chosen_format(None).preset_hands else {}),
            **({"side_bets": list(SIDE_SPOTS)} if data["all_side_bets"] else {}),
        }
