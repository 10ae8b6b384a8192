"""An edit form that saves only what its operator changed, however long it was open."""

from collections.abc import Collection
from typing import Any

from django import forms
from django.db.models import QuerySet
from django.http import QueryDict
from django.utils.crypto import salted_hmac

SEEN = "seen"


def _texts(value: Any) -> list[str]:
    """A value as a form would post it."""
    values = value if isinstance(value, list | QuerySet) else [] if value in (None, "") else [value]
    return sorted(str(getattr(each, "pk", each)) for each in values)


def _mark(value: Any) -> str:
    return salted_hmac("seen value", repr(_texts(value))).hexdigest()[:12]


def _in_words(field: forms.Field, value: Any) -> str:
    if isinstance(value, bool):
        return "ticked" if value else "unticked"
    labels = {str(key): str(label) for key, label in getattr(field, "choices", ())}
    return ", ".join(f"“{labels.get(text, text)}”" for text in _texts(value)) or "nothing"


class MergingForm(forms.ModelForm):
    """The page carries a mark of each value that it showed. Validate it while the row is locked.

    A field that was left alone takes the value stored now. One that someone else changed too is refused, once.
    """

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.stored = {name: self.initial[name] for name in self.fields if self.instance.pk and name in self.initial}
        posted = dict(pair.partition(":")[::2] for pair in self.data.get(SEEN, "").split())
        self.marks = {name: posted.get(name) or _mark(value) for name, value in self.stored.items()}

    @property
    def seen(self) -> str:
        return " ".join(f"{name}:{mark}" for name, mark in self.marks.items())

    @property
    def changes_nothing(self) -> bool:
        return all(_texts(self.cleaned_data[name]) == _texts(value) for name, value in self.stored.items())

    def was_edited(self, name: str) -> bool:
        return _mark(self.cleaned_data[name]) != self.marks[name] if name in self.marks else name in self.changed_data

    def chosen(self) -> Collection[str]:
        """Fields that count as changed even if they hold what the page showed."""
        return ()

    def clean(self) -> dict[str, Any] | None:
        shown = QueryDict(mutable=True)
        shown.update(self.data)
        for name, value in self.stored.items():
            if name not in self.cleaned_data:
                continue
            seen, mine, now = self.marks[name], _mark(self.cleaned_data[name]), _mark(value)
            self.marks[name] = now
            if now in (seen, mine):
                continue
            if mine == seen and name not in self.chosen():
                shown.setlist(name, _texts(value))
                field = self.fields[name]
                self.cleaned_data[name] = field.clean(field.widget.value_from_datadict(shown, self.files, name))
            else:
                theirs = _in_words(self.fields[name], value)
                self.add_error(name, f"Someone else has just changed this to {theirs}. Save again to use yours.")
        self.data = shown
        return super().clean()
