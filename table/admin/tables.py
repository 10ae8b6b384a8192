"""Tables and the hosting rules."""

from collections.abc import Callable
from typing import Any

from django import forms
from django.contrib import admin, messages
from django.db import models
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import URLPattern, path
from django.views.decorators.http import require_POST

from table.admin.base import Guarded, require, spot_label
from table.admin.site import site
from table.fields import VisibleTextField, WholeNumberField
from table.game.refusals import Refusal
from table.models import HouseRules, Table
from table.models.tables import PACES
from table.rules.bets import SIDE_SPOTS
from table.services import actions, controls, text
from table.services.sitting import at_table

# The permission that each control needs, the service that does it, and what the operator is told.
CONTROLS: dict[str, tuple[str, Callable[..., None], str]] = {
    "pause": ("run_table", controls.pause, "pauses after this round"),
    "resume": ("run_table", controls.resume, "is open"),
    "new_shoe": ("run_table", controls.new_shoe, "gets a new shoe after this round"),
    "cancel": ("stop_table", controls.cancel_round, "has cancelled the round and returned the stakes"),
    "close": ("stop_table", controls.close, "is closed"),
    "reopen": ("stop_table", controls.reopen, "is open again"),
}


class TableForm(forms.ModelForm):
    name = VisibleTextField(max_length=60)
    side_bets = forms.MultipleChoiceField(
        choices=[(spot, spot_label(spot)) for spot in SIDE_SPOTS],
        widget=forms.CheckboxSelectMultiple,
        required=False,
        help_text="Chemin de Fer offers none.",
    )
    preset = forms.ChoiceField(
        label="Pace",
        choices=[("", "As set below"), *((name, name.title()) for name in PACES)],
        required=False,
    )

    def clean(self) -> dict[str, Any] | None:
        self.cleaned_data.update(PACES.get(self.cleaned_data.get("preset", ""), {}))
        table, minimum = self.instance, self.cleaned_data.get("minimum", 0)
        if table.is_private and minimum != table.minimum and minimum > table.starting_stack:
            self.add_error("minimum", f"This cannot be above the starting stack of {table.starting_stack:,}.")
        return super().clean()


@admin.register(Table, site=site)
class TableAdmin(Guarded):
    form = TableForm
    formfield_overrides = {models.IntegerField: {"form_class": WholeNumberField, "widget": WholeNumberField.widget}}
    list_display = ["name", "slug", "style", "status", "minimum", "maximum", "host"]
    list_filter = ["status", "style"]
    list_select_related = ["host"]
    search_fields = ["name", "slug"]
    ordering = ["pk"]
    change_form_template = "admin/table_form.html"
    fieldsets = [
        (None, {"fields": ["name", "slug"]}),
        ("From the next shoe", {"fields": ["style", "decks"]}),
        (
            "From the next round",
            {"fields": ["minimum", "maximum", "side_maximum", "commission", "tie_pays", "side_bets"]},
        ),
        ("Pace", {"fields": ["preset", "betting_seconds", "step_seconds", "turn_seconds"]}),
        ("Chemin de Fer", {"fields": ["seats", "bound_banker"]}),
    ]

    def get_readonly_fields(self, request: HttpRequest, obj: Any = None) -> list[str]:
        return ["slug"] if obj else []

    def get_fieldsets(self, request: HttpRequest, obj: Any = None) -> Any:
        if not obj or self.has_change_permission(request, obj):
            return self.fieldsets
        return [(None, {"fields": ["slug", *controls.SETTINGS]})]

    def view_on_site(self, obj: Table) -> str | None:
        return None if obj.is_private else obj.get_absolute_url()

    def save_model(self, request: HttpRequest, obj: Table, form: forms.ModelForm, change: bool) -> None:
        actor = actions.operator(request.user)
        if not change:
            controls.create_table(actor, obj)
            return
        with at_table(obj.pk) as sitting:  # saving `obj` would write back the game as it was when the form was read
            controls.configure(sitting, actor, **{name: getattr(obj, name) for name in controls.SETTINGS})

    def get_urls(self) -> list[URLPattern]:
        view = site.admin_view(require_POST(self.control))
        return [path("<int:pk>/control/<slug:name>/", view, name="table_control"), *super().get_urls()]

    def control(self, request: HttpRequest, pk: int, name: str) -> HttpResponse:
        if name not in CONTROLS:
            raise Http404
        permission, service, outcome = CONTROLS[name]
        require(request, permission)
        table = get_object_or_404(Table, pk=pk)
        # The round that the operator saw, so that a slow click cannot cancel the next one.
        seen = [text.whole_number(request.POST.get("round", ""))] if name == "cancel" else []
        try:
            with at_table(pk) as sitting:
                service(sitting, actions.operator(request.user), *seen)
            messages.success(request, f"{table} {outcome}.")
        except Refusal as refusal:
            messages.error(request, refusal.message)
        return redirect("admin:index")


@admin.register(HouseRules, site=site)
class HouseRulesAdmin(Guarded):
    formfield_overrides = TableAdmin.formfield_overrides

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def changelist_view(self, request: HttpRequest, extra_context: dict[str, Any] | None = None) -> HttpResponse:
        require(request, "view_houserules")
        return redirect("admin:table_houserules_change", controls.house_rules().pk)

    def save_model(self, request: HttpRequest, obj: HouseRules, form: forms.ModelForm, change: bool) -> None:
        controls.change_house_rules(actions.operator(request.user), **form.cleaned_data)
