"""Starting a private table, coming to one, and its downloads."""

from typing import Any

from django.conf import settings
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.middleware.csrf import get_token
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache

from table.game.books import Reason
from table.game.tournament import schedule
from table.models import Account, Player, Table, Transfer
from table.models.tables import PACES
from table.rules.bets import FORFEIT
from table.services import controls, invitations, sealed, standings, throttle
from table.services.hosts import roster
from table.web import accounts, errors, identity, results, spreadsheet, tables
from table.web.forms import CodeForm, HostForm


def host(request: HttpRequest) -> HttpResponse:
    if not controls.house_rules().hosting:
        return errors.refusal(request, _("No private tables"), _("Hosting is switched off on this server."))
    me = identity.account_of(request)
    if me and not me.may_play:
        return accounts.banned_page(request)
    form = HostForm(request.POST or None)
    if me := accounts.player_behind(request, form):
        with accounts.errors_on(form):
            table = invitations.host_table(me, **form.table_settings())
            return redirect(f"{table.get_absolute_url()}#invite")
    return render(request, "host.html", {"form": form, **_lengths()})


def _lengths() -> dict[str, object]:
    """How long a party lasts: each preset at the standard pace, and one hand at every pace."""

    def minutes(hands: int, pace: str) -> int:
        terms = Table(**PACES[pace]).terms()
        return schedule.minutes(hands, terms.betting_ms, terms.step_ms)

    return {
        "presets": {hands: minutes(hands, "standard") for hands in schedule.PRESET_HANDS},
        "minutes_a_hand": {pace: minutes(60_000, pace) / 60_000 for pace in PACES},
    }


def _let_in(request: HttpRequest, table: Table) -> HttpResponse:
    me = identity.player_of(request)
    member = table.members.filter(player=me).first()
    if member and member.removed:
        return errors.refusal(request, _("You cannot come in"), _("The host has removed you from this table."))
    if table.door_locked and not member:
        return render(request, "locked.html", {"table": table}, status=403)
    identity.keep_invitation(request, table)
    if me:
        invitations.enrol(table.pk, me)
    return redirect(table)


@never_cache
def accept(request: HttpRequest, token: str) -> HttpResponse:
    """Whoever comes with no cookie is given one and asked back. If it is gone by then, this is as far as they get."""
    table = get_object_or_404(Table, invitation=token)
    again = "again" in request.GET
    if again and not request.COOKIES:
        return render(request, "invited.html", {"table": table, "link": identity.shareable(request, request.path)})
    if again or settings.SESSION_COOKIE_NAME in request.COOKIES:
        return _let_in(request, table)
    get_token(request)  # a cookie even for someone at a locked door, who gets no session
    if not table.door_locked:
        identity.keep_invitation(request, table)
    return redirect(f"{request.path}?again=1")


def enter_code(request: HttpRequest) -> HttpResponse:
    form = CodeForm(request.POST or None)
    if form.is_valid():
        typed = form.cleaned_data["code"]
        # A pasted link is too long to be guessed.
        attempt = throttle.Attempt([] if invitations.LINK.search(typed) else identity.guesses_of(request, "codes"))
        if not attempt.allowed:
            form.add_error("code", _("Too many attempts. Use the host's link or QR code, or try again in 15 minutes."))
        elif table := invitations.find_by_code(typed):
            attempt.succeeded()
            return _let_in(request, table)
        else:
            form.add_error("code", _("No table has that code. Check it with your host."))
    return render(request, "code.html", {"form": form})


@never_cache
def standings_json(request: HttpRequest, slug: str) -> HttpResponse:
    return JsonResponse(standings.of_table(tables.find_private(request, slug).pk))


@never_cache
def standings_csv(request: HttpRequest, slug: str) -> HttpResponse:
    rows = standings.of_table(tables.find_private(request, slug).pk)["rows"]
    return results.standings_download("standings.csv", rows)


def _hosted_table(request: HttpRequest, slug: str) -> Table:
    table = tables.find_private(request, slug)
    if not identity.runs(request, table):
        raise Http404
    return table


@never_cache
def members(request: HttpRequest, slug: str) -> HttpResponse:
    return JsonResponse({"members": roster.of_table(_hosted_table(request, slug).pk)})


def _reason(transfer: Transfer, player: Player, record: dict[str, Any]) -> str:
    """A stake that no command made is the dealer's. Only the finished round's record tells a forfeit."""
    if transfer.reason != Reason.BET or transfer.key.startswith("command:"):
        return transfer.reason
    made = (entry["stakes"] for entry in record.get("automatic", []) if entry["player"] == player.pk)
    return "forfeit" if FORFEIT in next(made, {}) else "automatic_bet"


@never_cache
def log_csv(request: HttpRequest, slug: str) -> HttpResponse:
    """Every movement of the table's chips, so the rows of one player add up to their balance."""
    table = _hosted_table(request, slug)
    accounts_here = Account.objects.filter(house=table.house_id).select_related("player")
    owners = {account.pk: account.player for account in accounts_here if account.player}
    moved = Transfer.objects.filter(source__in=owners) | Transfer.objects.filter(target__in=owners)
    rounds = dict(table.rounds.values_list("pk", "record"))
    rows = []
    for transfer in sealed.without_sealed(moved).order_by("pk").iterator():
        account, sign = (transfer.source_id, -1) if transfer.source_id in owners else (transfer.target_id, 1)
        record = rounds.get(transfer.round_id or 0) or {}
        rows.append(
            [
                spreadsheet.time(transfer.at),
                transfer.round_id,
                owners[account].nickname,
                _reason(transfer, owners[account], record),
                spreadsheet.amount(sign * transfer.amount),
                " ".join(record.get("player", [])),
                " ".join(record.get("banker", [])),
                record.get("winner"),
                spreadsheet.flag(bool(owners[account].way)),
            ]
        )
    header = ["time (UTC)", "round", "nickname", "reason", "chips", "player hand", "banker hand", "winner", "computer"]
    return spreadsheet.download("log.csv", header, rows)
