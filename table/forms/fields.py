"""Form fields that the site and the admin panel share."""

from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from table.protocol import MOST_CHIPS
from table.rules.bets import CHIP
from table.services.common import formats, text


class WholeNumberField(forms.IntegerField):
    """Takes 1000, "1,000" and "1 000" alike, and "1.000" in a language that writes it so."""

    widget = forms.TextInput(attrs={"inputmode": "numeric", "autocomplete": "off"})
    default_error_messages = {"invalid": _("Enter a whole number, such as 500 or 1,000.")}

    def to_python(self, value: Any) -> int | None:
        if value is None or not str(value).strip():
            return None
        if (number := text.whole_number(str(value), groups_by_points=formats.groups_by_points())) is None:
            raise forms.ValidationError(self.error_messages["invalid"], code="invalid")
        return number


class AmountField(forms.Field):
    """Chips as they are typed, such as 23.75, in hundredths."""

    widget = forms.TextInput(attrs={"inputmode": "decimal", "autocomplete": "off"})

    def to_python(self, value: Any) -> int | None:
        if not str(value or "").strip():
            return None
        if not (amount := text.hundredths(str(value))) or amount > MOST_CHIPS * CHIP:
            raise forms.ValidationError(f"Enter an amount from 0.01 to {MOST_CHIPS:,}, such as 500, 1,000 or 23.75.")
        return amount


class VisibleTextField(forms.CharField):
    def to_python(self, value: Any) -> str:
        if len(typed := str(value or "")) > text.MOST_TYPED:
            return typed  # for `max_length` to refuse
        tidied = text.tidy(super().to_python(value) or "")
        return tidied if text.is_visible(tidied) else ""
