"""The account page, its notices, and signing out."""

from django.conf import settings
from django.contrib.auth.hashers import make_password
from django.core.exceptions import ValidationError
from django.http import HttpResponse, HttpResponseRedirect, JsonResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_POST

from table.forms import idempotent_forms
from table.models import Identity, Player
from table.services.identity import access
from table.services.players import erasure, identities, players
from table.services.tables.members import places
from table.web.accounts.forms import DeleteForm, PasswordForm
from table.web.accounts.sign_in import check_password
from table.web.http.replies import next_url
from table.web.shared import guards
from table.web.shared.forms import NicknameForm, errors_on
from table.web.shared.visitor import PageRequest


def news(request: PageRequest) -> HttpResponse:
    """For a table's page whose socket has been shut out."""
    return JsonResponse(request.visitor.notice._asdict())


@require_POST
@guards.only_as_drawn
def dismiss_notice(request: PageRequest) -> HttpResponse:
    if player := request.visitor.account:
        players.dismiss_notice(player)
    else:
        request.visitor.session.pop(access.PLAYER, None)
    return HttpResponseRedirect(next_url(request))


@require_POST
@guards.only_as_drawn
def sign_out(request: PageRequest) -> HttpResponse:
    if player := request.visitor.account:
        held = request.visitor.place_keys
        request.visitor.sign_out()
        players.signed_out(player)
        places.let_go(held)
    return redirect("lobby")


@sensitive_post_parameters()
@guards.answers_repeats
@guards.account_required
def account(request: PageRequest, player: Player) -> HttpResponse:
    action = request.POST.get("action")
    sent = {action: request.POST}
    all_forms = {
        "rename": NicknameForm(sent.get("rename"), initial={"nickname": player.nickname}),
        "password": PasswordForm(player, sent.get("password"), auto_id="password_%s"),
        "delete": DeleteForm(player, sent.get("delete"), auto_id="delete_%s"),
    }
    if player.banned:  # a new name would be shown at the tables
        del all_forms["rename"]
    form = all_forms.get(action or "")
    if form and form.is_valid():
        with errors_on(form):
            current = form.cleaned_data.get("current")
            if current is not None and not check_password(request, player.nickname, [player], current):
                raise ValidationError(_("That is not your current password."))
            return _change_account(request, player, action, form.cleaned_data)
    context = {"forms": all_forms, "player": player, "elsewhere": _elsewhere(player)}
    if action == "disconnect":  # doing it twice changes nothing
        try:
            identities.detach(player, request.POST.get("issuer", ""))
            return redirect("account")
        except ValidationError as problem:
            context["disconnect_problem"] = problem.messages[0]
    return render(request, "accounts/account.html", context)


def _elsewhere(player: Player) -> list[tuple[str, str, Identity | None]]:
    """Each provider's name and title, and who the player is there. One that was switched off can still be dropped."""
    own = {identity.issuer: identity for identity in player.identities.all()}
    offered = [(name, each.title, own.pop(each.issuer, None)) for name, each in settings.SIGN_IN_PROVIDERS.items()]
    return [*offered, *(("", issuer, identity) for issuer, identity in own.items())]


def _change_account(request: PageRequest, player: Player, action: str | None, data: dict[str, str]) -> HttpResponse:
    if action == "rename":  # doing it twice changes nothing
        players.rename(player, data["nickname"])
        idempotent_forms.say(request, _("Your nickname has been changed."))
        return redirect("account")
    if action == "delete":
        erasure.leave_tables(player)
        with request.visitor.recording() as answer:
            erasure.erase(player)
            request.visitor.sign_out()
            return answer.redirect("lobby", _("Your account has been deleted."))
    hashed = make_password(data["password"])  # too slow for a transaction
    with request.visitor.recording() as answer:
        players.take_site_name(player, data.get("nickname") or player.nickname)
        players.store_password(player, hashed, imposed=False)
        request.visitor.sign_in(player)
        saved = _("Password saved. Sign in with your nickname and this password on any device.")
        return answer.redirect("account", saved)
