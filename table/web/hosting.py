"""Starting a private table, coming to one, and its downloads."""

from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache

from table.models import Account, Table, Transfer
from table.services import controls, invitations, sealed, standings, throttle
from table.web import accounts, errors, identity, spreadsheet, tables
from table.web.forms import CodeForm, HostForm


def host(request: HttpRequest) -> HttpResponse:
    if not controls.house_rules().hosting:
        return errors.refusal(request, _("No private tables"), _("Hosting is switched off on this server."))
    me = identity.account_of(request)
    if me and not me.may_play:
        return accounts.banned_page(request)
    form = HostForm(request.POST or None)
    if me:
        del form.fields["nickname"]
    if form.is_valid() and not me:
        with accounts.errors_on(form, "nickname"):
            me = accounts.make_guest(request, form.cleaned_data["nickname"])
            del form.fields["nickname"]
    if me and form.is_valid():
        with accounts.errors_on(form):
            table = invitations.host_table(me, **form.table_settings())
            return redirect(f"{table.get_absolute_url()}#invite")
    return render(request, "host.html", {"form": form})


def _let_in(request: HttpRequest, table: Table) -> HttpResponse:
    me = identity.player_of(request)
    member = table.members.filter(player=me).first()
    if member and member.removed:
        return errors.refusal(request, _("You cannot come in"), _("The host has removed you from this table."))
    if table.door_locked and not member:
        return errors.refusal(request, _("The door is locked"), _("Ask the host to unlock it, then try again."))
    identity.keep_invitation(request, table)
    if me:
        invitations.enrol(table.pk, me)
    return redirect(table)


@never_cache
def accept(request: HttpRequest, token: str) -> HttpResponse:
    return _let_in(request, get_object_or_404(Table, invitation=token))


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


def _private_table(request: HttpRequest, slug: str) -> Table:
    table = tables.find(request, slug)
    if not table.is_private:
        raise Http404
    return table


@never_cache
def standings_json(request: HttpRequest, slug: str) -> HttpResponse:
    return JsonResponse(standings.of_table(_private_table(request, slug).pk))


@never_cache
def standings_csv(request: HttpRequest, slug: str) -> HttpResponse:
    rows = standings.of_table(_private_table(request, slug).pk)["rows"]
    cells = ((row["place"], row["nickname"], spreadsheet.amount(row["chips"])) for row in rows)
    return spreadsheet.download("standings.csv", ["place", "nickname", "chips"], cells)


@never_cache
def log_csv(request: HttpRequest, slug: str) -> HttpResponse:
    """Every movement of the table's chips, so the rows of one player add up to their balance."""
    table = _private_table(request, slug)
    if not identity.is_host(request, table):
        raise Http404
    accounts_here = Account.objects.filter(house=table.house_id).select_related("player")
    names = {account.pk: account.player.nickname for account in accounts_here if account.player}
    moved = Transfer.objects.filter(source__in=names) | Transfer.objects.filter(target__in=names)
    rounds = dict(table.rounds.values_list("pk", "record"))
    rows = []
    for transfer in sealed.without_sealed(moved).order_by("pk").iterator():
        account, sign = (transfer.source_id, -1) if transfer.source_id in names else (transfer.target_id, 1)
        record = rounds.get(transfer.round_id or 0) or {}
        rows.append(
            [
                spreadsheet.time(transfer.at),
                transfer.round_id,
                names[account],
                transfer.reason,
                spreadsheet.amount(sign * transfer.amount),
                " ".join(record.get("player", [])),
                " ".join(record.get("banker", [])),
                record.get("winner"),
            ]
        )
    header = ["time (UTC)", "round", "nickname", "reason", "chips", "player hand", "banker hand", "winner"]
    return spreadsheet.download("log.csv", header, rows)
