"""Tables and the hosting rules."""

import json
from collections.abc import Collection
from typing import Any

from django import forms
from django.contrib import admin
from django.db import models
from django.db.models import Q, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import URLPattern, path
from django.views.decorators.http import require_POST

from table.admin import floor, searches
from table.admin.base import Editable, Guarded, require, spot_label
from table.admin.controls import control
from table.admin.merging import MergingForm
from table.admin.site import site
from table.forms.fields import VisibleTextField, WholeNumberField
from table.models import HouseRules, Player, Table
from table.models.tables import PACES
from table.rules.bets import SIDE_SPOTS
from table.rules.traits import TRAITS
from table.services.common import audit_log
from table.services.play.transactions import lock_table
from table.services.tables import controls
from table.services.tables.hosts import succession

STYLE_DEFAULTS = {style: controls.style_defaults(style) for style in TRAITS}
SET_BY_A_FORMAT = ("minimum", "maximum", "side_maximum", "commission")


class TableForm(MergingForm):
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
        widget=forms.Select(attrs={"data-paces": json.dumps(PACES)}),
    )

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if "style" not in self.fields:  # it is only being read
            return
        styles = {style: {"defaults": STYLE_DEFAULTS[style], **traits._asdict()} for style, traits in TRAITS.items()}
        self.fields["style"].widget.attrs["data-styles"] = json.dumps(styles)
        for name in STYLE_DEFAULTS["mini"]:
            self.fields[name].required, self.fields[name].help_text = False, "Leave it empty for the style's own."
            if not self.instance.pk:
                self.initial[name] = None
        kind = self.instance.game_format
        for name in SET_BY_A_FORMAT if kind.traits.sets_limits else ():
            self.fields[name].disabled, self.fields[name].help_text = True, "This kind of game sets its own."
        if isinstance(host := self.fields.get("host"), forms.ModelChoiceField):
            members = self.instance.members.inside().unbanned().filter(player__way="")
            host.queryset = Player.objects.filter(Q(pk__in=members.values("player")) | Q(pk=self.instance.host_id))
            host.queryset = host.queryset.order_by("nickname_key")
            host.empty_label = None if self.instance.host_id else "Nobody"

    def clean_host(self) -> Player | None:
        host: Player | None = self.cleaned_data["host"] or self.instance.host
        return host

    def chosen(self) -> Collection[str]:
        return PACES.get(self.cleaned_data.get("preset", ""), {})

    def _follow_preset(self) -> None:
        preset = self.cleaned_data.get("preset", "")
        for name, seconds in PACES.get(preset, {}).items():
            if name in self.cleaned_data and self.cleaned_data[name] != seconds and self.was_edited(name):
                self.add_error(name, f"{preset.title()} sets this to {seconds:g}. To use yours, choose “As set below”.")
            else:
                self.cleaned_data[name] = seconds

    def clean(self) -> dict[str, Any] | None:
        self._follow_preset()
        for name, default in STYLE_DEFAULTS[self.cleaned_data.get("style", "mini")].items():
            if name in self.cleaned_data and self.cleaned_data[name] is None:
                self.cleaned_data[name] = default
        cleaned = super().clean()
        table, minimum = self.instance, self.cleaned_data.get("minimum", 0)
        if table.is_private and minimum != table.minimum and minimum > table.starting_stack:
            self.add_error("minimum", f"This cannot be above the starting stack of {table.starting_stack:,}.")
        return cleaned


@admin.register(Table, site=site)
class TableAdmin(Editable, Guarded):
    form = TableForm
    formfield_overrides = {models.IntegerField: {"form_class": WholeNumberField, "widget": WholeNumberField.widget}}
    list_display = ["name", "slug", "style", "status", "limits", "host"]
    list_filter = ["status", "style"]
    list_select_related = ["host"]
    search_fields = ["name"]
    search_help_text = "Part of a name, an address or an invitation's code."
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
        ("Chemin de Fer", {"fields": ["seats", "bound_banker"], "classes": ["for-seated"]}),
    ]

    def get_readonly_fields(self, request: HttpRequest, obj: Any = None) -> list[str]:
        return ["slug"] if obj else []

    def get_prepopulated_fields(self, request: HttpRequest, obj: Any = None) -> Any:
        return {} if obj else {"slug": ["name"]}

    def get_fieldsets(self, request: HttpRequest, obj: Any = None) -> Any:
        if obj and not self.has_change_permission(request, obj):
            return [(None, {"fields": ["slug", *controls.SETTINGS]})]
        if obj and obj.is_private and not obj.practice:
            return [(None, {"fields": ["name", "slug", "host"]}), *self.fieldsets[1:]]
        return self.fieldsets

    def formfield_for_dbfield(self, db_field: models.Field, request: HttpRequest, **kwargs: Any) -> Any:
        if db_field.name == "host":
            return db_field.formfield(required=False, help_text="Choose another member to hand the table over.")
        return super().formfield_for_dbfield(db_field, request, **kwargs)

    def get_search_results(self, request: HttpRequest, queryset: QuerySet, term: str) -> tuple[QuerySet, bool]:
        return queryset.filter(pk__in=searches.tables_like(term)) if term else queryset, False

    @admin.display(ordering="minimum")
    def limits(self, table: Table) -> str:
        kind = table.game_format
        return kind.title.lower() if kind.traits.sets_limits else f"{table.minimum:,} to {table.maximum:,}"

    def render_change_form(
        self, request: HttpRequest, context: dict[str, Any], *args: Any, **kwargs: Any
    ) -> HttpResponse:
        if table := context["original"]:  # read again, since a refused form has written on it
            context["original"] = Table.objects.get(pk=table.pk)
            [context["row"]] = floor.cards([context["original"]])
        return super().render_change_form(request, context, *args, **kwargs)

    def view_on_site(self, obj: Table) -> str | None:
        return None if obj.is_private else obj.get_absolute_url()

    def save_model(self, request: HttpRequest, obj: Table, form: forms.ModelForm, change: bool) -> None:
        actor = audit_log.operator(request.user)
        if not change:
            controls.create_table(actor, obj)
            return
        with lock_table(
            obj.pk
        ) as transaction:  # saving `obj` would write back the game as it was when the form was read
            controls.configure(transaction, actor, **{name: getattr(obj, name) for name in controls.SETTINGS})
            if obj.host_id != transaction.table.host_id:
                succession.hand_over(transaction, actor, obj.members.get(player=obj.host_id))

    def control(self, request: HttpRequest, pk: int, name: str) -> HttpResponse:
        return control(request, pk, name)

    def get_urls(self) -> list[URLPattern]:
        view = site.admin_view(require_POST(self.control))
        return [path("<int:pk>/control/<slug:name>/", view, name="table_control"), *super().get_urls()]


@admin.register(HouseRules, site=site)
class HouseRulesAdmin(Editable, Guarded):
    form = MergingForm
    formfield_overrides = TableAdmin.formfield_overrides

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def changelist_view(self, request: HttpRequest, extra_context: dict[str, Any] | None = None) -> HttpResponse:
        require(request, "view_houserules")
        return redirect("admin:table_houserules_change", controls.house_rules().pk)

    def save_model(self, request: HttpRequest, obj: HouseRules, form: forms.ModelForm, change: bool) -> None:
        controls.change_house_rules(audit_log.operator(request.user), **form.cleaned_data)
