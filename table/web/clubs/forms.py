"""The forms with which a host runs a club."""

from datetime import datetime
from functools import cache
from typing import Any

from django import forms
from django.utils.dateparse import parse_datetime
from django.utils.translation import gettext_lazy as _

from table.models import Club
from table.services.clubs import schedule
from table.services.common.text import MOST_TYPED_NAME
from table.web.shared.forms import Form

REPEATS = {
    Club.Repeat.WEEKLY: _("Every week"),
    Club.Repeat.FORTNIGHTLY: _("Every two weeks"),
    Club.Repeat.MONTHLY: _("Every month, on that date"),
    Club.Repeat.MONTHLY_WEEKDAY: _("Every month, on that weekday"),
    Club.Repeat.ONCE: _("Just once"),
}
SEASON_LENGTHS = {
    Club.SeasonLength.QUARTER: _("Three months"),
    Club.SeasonLength.MONTH: _("A month"),
    Club.SeasonLength.YEAR: _("A year"),
    Club.SeasonLength.MANUAL: _("Until I end it"),
}


class LocalTimeField(forms.Field):
    widget = forms.DateTimeInput(attrs={"type": "datetime-local"})

    def to_python(self, value: Any) -> datetime | None:
        if not (typed := " ".join(str(value or "")[:MOST_TYPED_NAME].upper().split())):
            return None
        try:
            local = parse_datetime(typed) if ":" in typed else None
        except ValueError:  # such as 30 February
            local = None
        if not local or local.tzinfo or not 2000 <= local.year <= 2200:
            raise forms.ValidationError(_("Enter a date and a time on the club's clock, such as 2027-03-04 20:00."))
        return local.replace(second=0, microsecond=0)


def _plain(zone: str) -> str:
    return "_".join(zone.lower().replace("/", " / ").replace("_", " ").split())


@cache
def _zones() -> dict[str, str]:
    return {_plain(name): name for name in schedule.zone_names()}


class WordField(forms.ChoiceField):
    def to_python(self, value: Any) -> str:
        return str(value or "").strip().lower()


class ScheduleForm(Form):
    first_game = LocalTimeField(label=_("When is the next game?"))
    repeat = WordField(label=_("How often?"), choices=REPEATS.items(), required=False)
    time_zone = forms.CharField(
        label=_("Time zone"),
        help_text=_("Games keep their time there when the clocks change. Everyone sees them in their own time."),
        max_length=MOST_TYPED_NAME,
        widget=forms.TextInput(attrs={"list": "zones", "autocomplete": "off", "spellcheck": "false"}),
    )
    season = WordField(label=_("How long is a season?"), choices=SEASON_LENGTHS.items(), required=False)

    def clean_time_zone(self) -> str:
        if zone := _zones().get(_plain(self.cleaned_data["time_zone"])):
            return zone
        raise forms.ValidationError(_("Choose a time zone from the list, such as Europe/London."))

    def schedule(self) -> schedule.Schedule:
        data = self.cleaned_data
        return schedule.Schedule(data["first_game"], data["time_zone"], data["repeat"] or Club.Repeat.WEEKLY.value)
