"""What the forms of several features share."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django import forms
from django.utils.functional import lazy
from django.utils.translation import gettext_lazy as _

from table.services.common.text import MOST_TYPED_NAME, NICKNAME_CHARACTERS


def _nickname_limit() -> str:
    return _("A nickname can have %(most)d characters at most.") % {"most": NICKNAME_CHARACTERS}


NICKNAME_TOO_LONG = {"max_length": lazy(_nickname_limit, str)()}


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


class NicknameForm(Form):
    nickname = forms.CharField(
        label=_("Nickname"),
        max_length=MOST_TYPED_NAME,
        error_messages={"required": _("Choose a nickname that others can see."), **NICKNAME_TOO_LONG},
        widget=forms.TextInput(attrs={"autocomplete": "nickname", "spellcheck": "false"}),
    )


class CodeForm(Form):
    code = forms.CharField(
        label=_("Table code"),
        max_length=300,
        widget=forms.TextInput(attrs={"autocomplete": "off", "autocapitalize": "characters", "spellcheck": "false"}),
    )
