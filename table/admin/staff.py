"""Operators and their groups: Django's own pages, with each change written to the audit log."""

from typing import Any

from django import forms
from django.contrib import admin
from django.contrib.auth.admin import GroupAdmin, UserAdmin
from django.contrib.auth.models import Group, User
from django.db import models
from django.db.models import QuerySet
from django.forms.models import model_to_dict
from django.http import HttpRequest

from table.admin.base import Bounded, is_row_number
from table.admin.site import site
from table.services import actions


def _stored(row: Any) -> dict[str, Any]:
    fields = model_to_dict(type(row).objects.get(pk=row.pk), exclude=["password", "last_login", "date_joined"])
    return {name: sorted(map(str, value)) if isinstance(value, list) else value for name, value in fields.items()}


class RowsField(forms.ModelMultipleChoiceField):
    def clean(self, value: Any) -> Any:
        if not all(map(is_row_number, value or ())):
            raise forms.ValidationError("Choose rows from the list.")
        return super().clean(value)


class Logged(Bounded):
    formfield_overrides = {models.ManyToManyField: {"form_class": RowsField}}

    def _log(self, request: HttpRequest, verb: str, row: Any, before: dict[str, Any], after: dict[str, Any]) -> None:
        actions.log(actions.operator(request.user), f"{verb} {self.opts.verbose_name}", before, after, reason=str(row))

    def save_model(self, request: HttpRequest, obj: Any, form: Any, change: bool) -> None:
        obj.as_it_was = _stored(obj) if change else {}
        super().save_model(request, obj, form, change)

    def log_addition(self, request: HttpRequest, obj: Any, message: Any) -> Any:
        self._log(request, "add", obj, {}, _stored(obj))
        return super().log_addition(request, obj, message)

    def log_change(self, request: HttpRequest, obj: Any, message: Any) -> Any:
        before, after = getattr(obj, "as_it_was", None), _stored(obj)
        if before is None:  # only the password page saves without `save_model`
            self._log(request, "set password of", obj, {}, {})
        else:
            changed = [name for name in after if after[name] != before[name]]
            self._log(
                request, "edit", obj, {name: before[name] for name in changed}, {name: after[name] for name in changed}
            )
        return super().log_change(request, obj, message)

    def log_deletions(self, request: HttpRequest, queryset: QuerySet) -> Any:
        for row in queryset:
            self._log(request, "delete", row, _stored(row), {})
        return super().log_deletions(request, queryset)


@admin.register(User, site=site)
class OperatorAdmin(Logged, UserAdmin):
    lookups = ("groups__id__exact", "groups__isnull")


@admin.register(Group, site=site)
class OperatorGroupAdmin(Logged, GroupAdmin):
    pass
