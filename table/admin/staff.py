"""Operators and their groups: Django's own pages, with each change written to the audit log."""

from collections.abc import Callable
from typing import Any

from django import forms
from django.contrib import admin, messages
from django.contrib.auth.admin import GroupAdmin, UserAdmin
from django.contrib.auth.forms import AdminPasswordChangeForm, UsernameField
from django.contrib.auth.hashers import make_password
from django.contrib.auth.models import Group, Permission, User
from django.contrib.messages.storage import default_storage
from django.core.exceptions import PermissionDenied
from django.db import models
from django.db.models import QuerySet
from django.forms.models import model_to_dict
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseRedirect

from table.admin.base import Editable, is_row_number
from table.admin.merging import MergingForm
from table.admin.passwords import password_page
from table.admin.repeats import in_one_transaction, records_itself
from table.admin.sessions import in_panel
from table.admin.site import site
from table.services.common import audit_log
from table.services.identity import operators


def _stored(row: Any) -> dict[str, Any]:
    fields = model_to_dict(type(row).objects.get(pk=row.pk), exclude=["password", "last_login", "date_joined"])
    return {name: sorted(map(str, value)) if isinstance(value, list) else value for name, value in fields.items()}


def _refuse_lock_out(request: HttpRequest) -> HttpResponse:
    # Django has already reported a success, and has no public way to take a message back.
    request._messages = default_storage(request)  # type: ignore[attr-defined]
    messages.error(request, "Nothing was changed: that would lock the last admin out. Make another admin first.")
    return HttpResponseRedirect(request.get_full_path())


def _keeping_an_admin(view: Callable[..., HttpResponse], request: HttpRequest, *args: Any, **kwargs: Any) -> Any:
    if request.method != "POST":
        return view(request, *args, **kwargs)
    try:
        with operators.keeping_an_admin():
            return view(request, *args, **kwargs)
    except operators.LastAdminError:
        return _refuse_lock_out(request)


class RowsField(forms.ModelMultipleChoiceField):
    widget = forms.CheckboxSelectMultiple

    def label_from_instance(self, obj: Any) -> str:
        idle = isinstance(obj, Permission) and not site.is_registered(obj.content_type.model_class() or Permission)
        return f"{obj.name} (does nothing here)" if idle else str(obj.name)

    def clean(self, value: Any) -> Any:
        if not all(map(is_row_number, value or ())):
            raise forms.ValidationError("Choose rows from the list.")
        return super().clean(value)


class Logged(Editable):
    filter_horizontal = ()

    def formfield_for_dbfield(self, db_field: models.Field, request: HttpRequest, **kwargs: Any) -> Any:
        """Ticks, because Django's pair of lists cannot be worked with a finger."""
        if db_field.related_model is Permission:
            ours_first = Permission.objects.select_related("content_type").order_by("-content_type__app_label", "pk")
            return db_field.formfield(form_class=RowsField, help_text="", queryset=ours_first)
        if db_field.many_to_many:
            return db_field.formfield(form_class=RowsField, help_text="")
        return super().formfield_for_dbfield(db_field, request, **kwargs)

    def changeform_view(self, request: HttpRequest, *args: Any, **kwargs: Any) -> Any:
        return _keeping_an_admin(super().changeform_view, request, *args, **kwargs)

    def delete_view(self, request: HttpRequest, *args: Any, **kwargs: Any) -> Any:
        return _keeping_an_admin(super().delete_view, request, *args, **kwargs)

    def changelist_view(self, request: HttpRequest, *args: Any, **kwargs: Any) -> Any:
        return _keeping_an_admin(super().changelist_view, request, *args, **kwargs)

    def _log(self, request: HttpRequest, verb: str, row: Any, before: dict[str, Any], after: dict[str, Any]) -> None:
        audit_log.log(
            audit_log.operator(request.user), f"{verb} {self.opts.verbose_name}", before, after, reason=str(row)
        )

    def save_model(self, request: HttpRequest, obj: Any, form: Any, change: bool) -> None:
        obj.as_it_was = _stored(obj) if change else {}
        super().save_model(request, obj, form, change)

    def log_addition(self, request: HttpRequest, obj: Any, message: Any) -> Any:
        self._log(request, "add", obj, {}, _stored(obj))
        return super().log_addition(request, obj, message)

    def log_change(self, request: HttpRequest, obj: Any, message: Any) -> Any:
        before, after = obj.as_it_was, _stored(obj)
        if changed := [name for name in after if after[name] != before[name]]:
            self._log(
                request, "edit", obj, {name: before[name] for name in changed}, {name: after[name] for name in changed}
            )
        return super().log_change(request, obj, message)

    def log_deletions(self, request: HttpRequest, queryset: QuerySet) -> Any:
        for row in queryset:
            self._log(request, "delete", row, _stored(row), {})
        return super().log_deletions(request, queryset)


class OperatorForm(MergingForm):
    class Meta:
        field_classes = {"username": UsernameField}


@admin.register(User, site=site)
class OperatorAdmin(Logged, UserAdmin):
    heading = "Operators"
    form = OperatorForm
    add_form_template = None
    change_form_template = "admin/operator.html"
    lookups = ("groups__id__exact", "groups__isnull")
    list_display = ("username", "role")
    add_fieldsets = ((None, {"fields": ("username", "password1", "password2", "is_staff", "groups")}),)
    fieldsets = (
        (None, {"fields": ("username", "is_active", "is_staff", "is_superuser", "groups")}),
        ("Permissions beside the groups'", {"fields": ("user_permissions",), "classes": ("collapse",)}),
        ("About them", {"fields": ("first_name", "last_name", "email", "last_login"), "classes": ("collapse",)}),
    )
    readonly_fields = ("last_login",)

    def get_changeform_initial_data(self, request: HttpRequest) -> dict[str, Any]:
        return {"is_staff": True}

    @records_itself
    def add_view(self, request: HttpRequest, *args: Any, **kwargs: Any) -> Any:
        """Django would hash the password inside the transaction, while SQLite's lock holds up every table."""
        if request.method == "POST" and self.has_add_permission(request):
            in_panel(request).hashed_password = make_password(request.POST.get("password1"))
        return in_one_transaction(super().add_view)(request, *args, **kwargs)

    def save_form(self, request: HttpRequest, form: Any, change: bool) -> Any:
        has_password = not change and form.cleaned_data["set_usable_password"]
        form.cleaned_data["set_usable_password"] = False
        user = super().save_form(request, form, change)
        if has_password:
            user.password = in_panel(request).hashed_password
        return user

    def role(self, user: User) -> str:
        if not (user.is_active and user.is_staff):
            return "cannot log in"
        return "admin" if user.is_superuser else ", ".join(map(str, user.groups.all())) or "in no group"

    @records_itself
    def user_change_password(self, request: HttpRequest, id: str, form_url: str = "") -> HttpResponse:
        user = self.get_object(request, id)
        if not self.has_change_permission(request, user):
            raise PermissionDenied
        if not user:
            raise Http404
        form = AdminPasswordChangeForm(user, request.POST or None)
        if "usable_password" in form.fields:
            form.fields["usable_password"].widget = forms.HiddenInput()
        try:
            return password_page(request, form, site.each_context(request) | {"title": f"A new password for {user}"})
        except operators.LastAdminError:
            return _refuse_lock_out(request)


@admin.register(Group, site=site)
class OperatorGroupAdmin(Logged, GroupAdmin):
    form = MergingForm
