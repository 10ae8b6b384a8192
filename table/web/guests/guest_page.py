"""One listed guest, at the desk: their card to scan or print, a new card, a new name, and striking them off."""

from django.core.exceptions import ValidationError
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache

from table.forms import idempotent_forms
from table.models import Member, Table
from table.services.play.transactions import lock_table
from table.services.tables.guests import cards, listing
from table.services.tables.hosts import roles
from table.services.tables.members import names
from table.web.guests import printing, search
from table.web.shared import guards, hosts, links
from table.web.shared.visitor import PageRequest
from table.web.tables import table_page


def _listed(table: Table, player: int) -> Member | None:
    return table.members.undeleted().filter(on_list=True, player=player).select_related("player").first()


def _act(request: PageRequest, table: Table, player: int) -> str:
    """Returns what to say. Doing any of these twice changes nothing more."""
    actor = hosts.actor(request, table)
    with lock_table(table.pk) as transaction:
        listing.require_open(transaction.table)
        if not (member := _listed(table, player)):
            return ""
        if roles.runs(transaction.table, player):
            raise ValidationError(_("This guest helps to run the table. Use the host's panel there."))
        match request.POST.get("action"):
            case "replace":
                cards.replace(transaction, actor, member, request.POST.get("edition", ""))
                return _("Here is the new card. The old one no longer works.")
            case "rename":
                names.set_by_host(transaction, actor, member, request.POST.get("name", ""))
            case "strike":
                listing.strike_off(transaction, actor, member)
                return _("%(name)s is struck off.") % {"name": member.nickname}
    return ""


@never_cache
@guards.only_as_drawn
def page(request: PageRequest, slug: str, player: str) -> HttpResponse:
    table, problem = table_page.find_hosted(request, slug), None
    if request.method == "POST":
        try:
            idempotent_forms.say(request, _act(request, table, int(player)))
        except ValidationError as refused:
            problem = refused
        else:
            return redirect("guests", slug) if request.POST.get("action") == "strike" else redirect(request.path)
    if not (member := _listed(table, int(player))):
        return redirect("guests", slug)
    team = "" if member.team is None else table.teams[member.team]
    guest = search.Listed(member.player_id, member.nickname, team, member.admission, member.card or "")
    context = {
        "table": table,
        "card": printing.cards_of(request, [guest])[0],
        "edition": cards.edition_of(member),
        "address": links.shareable(request, "/"),
        "problem": problem,
    }
    return render(request, "guests/guest.html", context, status=400 if problem else 200)
