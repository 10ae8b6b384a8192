"""Players, their chat, and the audit log."""

import secrets
from typing import Any

from django import forms
from django.contrib import admin, messages
from django.contrib.auth.hashers import make_password
from django.contrib.auth.password_validation import validate_password
from django.core.exceptions import ValidationError
from django.db.models import OuterRef, Q, QuerySet, Subquery
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import URLPattern, path, reverse
from django.utils.html import format_html

from table.admin import searches
from table.admin.base import ReadOnly, label_of, require, utc
from table.admin.repeats import recording, records_itself
from table.admin.site import site
from table.forms.fields import AmountField, VisibleTextField
from table.models import Account, Action, ChatLine, Member, Player
from table.rules.bets import english_chips
from table.services.common import audit_log, text
from table.services.money.sealed import without_sealed
from table.services.players import moderation, recovery
from table.services.tables.hosts import addresses


class ChipsForm(forms.Form):
    chips = AmountField(help_text="On the public tables.")
    reason = VisibleTextField(max_length=300)
    form_id = forms.RegexField(r"^[0-9a-f]{32}\Z", widget=forms.HiddenInput, initial=lambda: secrets.token_hex(16))


class ReasonForm(forms.Form):
    reason = VisibleTextField(max_length=300, required=False)


class RenameForm(forms.Form):
    nickname = forms.CharField(max_length=text.MOST_TYPED_NAME)
    seen = forms.CharField(required=False, widget=forms.HiddenInput)


class ResetPasswordForm(forms.Form):
    password = forms.CharField(
        label="New password",
        strip=False,
        max_length=256,  # as on the sign-in form
        validators=[validate_password],
        widget=forms.PasswordInput(attrs={"autocomplete": "new-password"}),
        help_text="The player is signed out everywhere, so tell them what it is.",
    )


# What each button says, the permission that it needs, and the form that it asks for.
PLAYER_ACTIONS: dict[str, tuple[str, str, type[forms.Form]]] = {
    "grant": ("Grant chips", "move_chips", ChipsForm),
    "take": ("Take chips", "move_chips", ChipsForm),
    "mute": ("Mute", "moderate_player", ReasonForm),
    "unmute": ("Unmute", "moderate_player", ReasonForm),
    "ban": ("Ban", "moderate_player", ReasonForm),
    "unban": ("Lift the ban", "moderate_player", ReasonForm),
    "rename": ("Rename", "moderate_player", RenameForm),
    "password": ("Reset password", "reset_password", ResetPasswordForm),
    "link": ("Make a link to get back in", "reset_password", forms.Form),
}

ALREADY = {"mute": "muted", "unmute": "unmuted", "ban": "banned", "unban": "free to play", "rename": "called that"}


def _act(actor: str, player: Player, name: str, data: dict[str, Any]) -> bool:
    """False if there was nothing to do."""
    match name:
        case "grant" | "take":
            change = data["chips"] * (1 if name == "grant" else -1)
            moderation.move_chips(actor, player, change, data["reason"], data["form_id"])
        case "mute" | "unmute":
            return moderation.set_muted(actor, player, name == "mute", data["reason"])
        case "ban" | "unban":
            return moderation.set_banned(actor, player, name == "ban", data["reason"])
        case "rename":
            return moderation.rename(actor, player, data["nickname"], data["seen"])
    return True


def _done(label: str, player: Player, chips: int | None = None) -> str:
    return f"Done for {player}: {label.lower()}{f' ({english_chips(chips)})' if chips else ''}."


@admin.register(Player, site=site)
class PlayerAdmin(ReadOnly):
    list_display = ["name", "chips", "standing", "joined"]
    list_filter = ["banned", "muted"]
    search_fields = ["nickname_key"]
    search_help_text = "Part of a nickname, old or new, or a player's number."
    fields = ["chips", "standing", "joined", "id", "former_nicknames", "names_at_private_tables"]
    change_form_template = "admin/player.html"

    def get_queryset(self, request: HttpRequest) -> QuerySet:
        public = Account.objects.filter(player=OuterRef("pk"), house__kind=Account.Kind.PUBLIC_HOUSE)
        players: QuerySet = super().get_queryset(request).annotate(balance=Subquery(public.values("balance")))
        return players

    def get_search_results(self, request: HttpRequest, queryset: QuerySet, term: str) -> tuple[QuerySet, bool]:
        return queryset.filter(pk__in=searches.players_like(term)) if term else queryset, False

    @admin.display(description="nickname")
    def name(self, player: Player) -> str:
        return label_of(player)

    def chips(self, player: Any) -> str:
        return english_chips(player.balance or 0)

    @admin.display(description="joined (UTC)")
    def joined(self, player: Player) -> str:
        return utc(player.joined_at)[:16]

    def former_nicknames(self, player: Player) -> str:
        return ", ".join(player.former_names.order_by("-at").values_list("nickname", flat=True)[:20]) or "none"

    def names_at_private_tables(self, player: Player) -> str:
        places = Member.objects.of(player).order_by("-pk").values_list("nickname", "table__name")[:20]
        return ", ".join(f"{nickname} ({table})" for nickname, table in places) or "none"

    def standing(self, player: Player) -> str:
        if player.way:
            return "computer"
        kind = "deleted" if player.is_deleted else "has a password" if player.has_usable_password() else "guest"
        return ", ".join([kind, *(flag for flag in ("muted", "banned") if getattr(player, flag))])

    def render_change_form(
        self, request: HttpRequest, context: dict[str, Any], *args: Any, **kwargs: Any
    ) -> HttpResponse:
        player = context["original"]
        pointless = ("mute" if player.muted else "unmute", "ban" if player.banned else "unban")
        context["buttons"] = [
            (name, label)
            for name, (label, permission, _) in PLAYER_ACTIONS.items()
            if request.user.has_perm(f"table.{permission}")
            and name not in pointless
            and not player.is_deleted
            and not player.way
        ]
        context["wagers"] = without_sealed(player.wagers.all()).select_related("table").order_by("-round")[:50]
        return super().render_change_form(request, context, *args, **kwargs)

    def get_urls(self) -> list[URLPattern]:
        return [path("<int:pk>/do/<slug:name>/", site.admin_view(self.act), name="player_action"), *super().get_urls()]

    @records_itself
    def act(self, request: HttpRequest, pk: int, name: str) -> HttpResponse:
        if name not in PLAYER_ACTIONS:
            raise Http404
        label, permission, form_class = PLAYER_ACTIONS[name]
        require(request, permission)
        player = get_object_or_404(Player, pk=pk, nickname_key__isnull=False, way="")
        if name == "link" and request.method == "POST":
            return self._show_link(request, player)
        form = form_class(request.POST or None, initial={"seen": player.nickname})
        if form.is_valid():
            back = reverse("admin:table_player_change", args=[pk])
            actor = audit_log.operator(request.user)
            try:
                if name == "password":  # the others can tell by themselves that a twin got in first
                    hashed = make_password(form.cleaned_data["password"])
                    with recording(request) as answer:
                        moderation.impose_password(actor, player, hashed)
                        return answer.redirect(back, _done(label, player))
                acted = _act(actor, player, name, form.cleaned_data)
            except ValidationError as error:
                form.add_error(None, error)
                form.data = request.POST.dict() | {"seen": player.nickname}
            else:
                if not acted:
                    messages.warning(request, f"Nothing was done: {player} is already {ALREADY[name]}.")
                    return redirect(back)
                with recording(request) as answer:
                    return answer.redirect(back, _done(label, player, form.cleaned_data.get("chips")))
        context = {"form": form, "title": f"{label}: {player}", "button": label, "player": player}
        return render(request, "admin/action.html", site.each_context(request) | context)

    def _show_link(self, request: HttpRequest, player: Player) -> HttpResponse:
        if not player.may_play:
            messages.error(request, "Lift the ban first.")
            return redirect("admin:table_player_change", player.pk)
        form = request.POST.get("csrfmiddlewaretoken", "")
        token = recovery.issue_as_operator(audit_log.operator(request.user), player, form)
        if not recovery.find(token):
            messages.warning(request, "That link has been used or has lapsed. You can make another.")
            return redirect("admin:table_player_change", player.pk)
        page = recovery.path_of(token)
        link = addresses.shareable(f"{request.scheme}://{request.get_host()}", page)
        context = {"title": f"A link for {player}", "link": link, "path": page, "player": player}
        return render(request, "admin/recovery_link.html", site.each_context(request) | context)


def _about(term: str) -> Q:
    return Q(player__in=searches.players_like(term)) | Q(table__in=searches.tables_like(term))


@admin.register(ChatLine, site=site)
class ChatLineAdmin(ReadOnly):
    list_display = ["text", "player", "table", "time", "remove"]
    list_display_links = None
    list_select_related = ["table", "player"]
    search_fields = ["text"]
    search_help_text = "Words, a nickname or a table."
    fields = ["table", "player", "text"]
    lookups = ("player", "table")

    def get_search_results(self, request: HttpRequest, queryset: QuerySet, term: str) -> tuple[QuerySet, bool]:
        by_words, _ = super().get_search_results(request, queryset, term)
        return by_words | queryset.filter(_about(term)) if term else queryset, False

    def get_list_display(self, request: HttpRequest) -> Any:
        return self.list_display if request.user.has_perm("table.moderate_player") else self.list_display[:-1]

    @admin.display(description="time (UTC)")
    def time(self, line: ChatLine) -> str:
        return utc(line.at)[:19]

    @admin.display(description="")
    def remove(self, line: ChatLine) -> str:
        return format_html('<a class="button" href="{}">Remove</a>', reverse("admin:chat_remove", args=[line.pk]))

    def get_urls(self) -> list[URLPattern]:
        return [path("<int:pk>/remove/", site.admin_view(self.remove_line), name="chat_remove"), *super().get_urls()]

    def remove_line(self, request: HttpRequest, pk: int) -> HttpResponse:
        require(request, "moderate_player")
        if not (line := ChatLine.objects.filter(pk=pk).first()):
            messages.warning(request, "That line has already gone.")
            return redirect("admin:table_chatline_changelist")
        if request.method == "POST":
            moderation.remove_chat_line(audit_log.operator(request.user), line)
            messages.success(request, "The line has been removed.")
            return redirect("admin:table_chatline_changelist")
        context = {"title": f"Remove a line by {line.player}", "quote": line.text, "button": "Remove it"}
        return render(request, "admin/action.html", site.each_context(request) | context)


@admin.register(Action, site=site)
class ActionAdmin(ReadOnly):
    list_display = fields = ("action", "actor", "table", "player", "change", "reason", "time")
    list_select_related = ["table", "player"]
    search_fields = ["actor", "action", "reason", "before__nickname", "after__nickname", "before__name", "after__text"]
    search_help_text = "A nickname, a table, an operator, an action or a reason."
    lookups = ("player", "table")

    def get_search_results(self, request: HttpRequest, queryset: QuerySet, term: str) -> tuple[QuerySet, bool]:
        by_words, _ = super().get_search_results(request, queryset, term)
        found = _about(term)
        for player in searches.players_named(term)[:20]:  # what they did as a host, under any name
            found |= Q(actor__contains=f"(player {player})")
        return by_words | queryset.filter(found) if term else queryset, False

    @admin.display(description="time (UTC)")
    def time(self, action: Action) -> str:
        return utc(action.at)[:19]

    def change(self, action: Action) -> str:
        def shown(values: dict[str, Any], name: str) -> str:
            value = values.get(name, "nothing")
            if isinstance(value, list):
                return ", ".join(map(str, value)) or "none"
            return english_chips(value) if name == "balance" else str(value)

        before, after = action.before, action.after
        return "; ".join(
            f"{name.replace('_', ' ')}: {f'{shown(before, name)} → ' if name in before else ''}{shown(after, name)}"
            for name in before | after
        )
