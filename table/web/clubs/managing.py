"""The host's side of a club: making it, its schedule, its seasons, its notice and its channel."""

from django import forms
from django.conf import settings
from django.core.exceptions import ValidationError
from django.http import Http404, HttpResponse, JsonResponse, QueryDict
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.debug import sensitive_post_parameters

from table.forms import idempotent_forms
from table.game.refusals import Refusal
from table.models import Channel, Club, Table
from table.services.clubs import channels, games, planning, seasons, wording
from table.services.clubs.schedule import local_time, spelt, zone_names
from table.services.common import clock, text, throttle
from table.services.play.transactions import TableTransaction, lock_table
from table.services.tables import controls
from table.web.clubs import channel_report, finding
from table.web.clubs.forms import SEASON_LENGTHS, LocalTimeField, ScheduleForm
from table.web.http.replies import wants_json
from table.web.shared import guards, hosts, links
from table.web.shared.forms import errors_on
from table.web.shared.visitor import PageRequest
from table.web.tables import table_page

CHANGES_A_MINUTE = 60
# The part of the page in which each action is, and in which its problem is shown.
SECTIONS = {
    **dict.fromkeys(("skip", "restore", "move"), "games"),
    **dict.fromkeys(("season", "end_season", "friendly"), "seasons"),
    "pin": "notice",
    **dict.fromkeys(("connect", "disconnect", "test", "language"), "channel"),
}


def _count_change(table: Table) -> None:
    """Each one is a line of the audit log."""
    if not throttle.Allowance(f"club changes {table.pk}", CHANGES_A_MINUTE, 60_000).take():
        raise ValidationError(_("That is many changes in a minute. Wait a little, and try again."))


def schedule(request: PageRequest, slug: str) -> HttpResponse:
    """Sending it twice changes nothing more."""
    table = table_page.find_hosted(request, slug)
    form = ScheduleForm(request.POST if request.method == "POST" else None)
    if form.is_valid():
        with errors_on(form):
            _count_change(table)
            planning.set_schedule(table.pk, hosts.actor(request, table), form.schedule(), form.cleaned_data["season"])
            return redirect("club", slug)
    status = 400 if form.is_bound else 200
    if wants_json(request):
        return JsonResponse({"error": next(iter(form.errors.values()))[0]}, status=status)
    if table.is_club:
        return _draw(request, finding.club_at(table), status, form=form)
    context = {"table": table, "form": form, "zones": zone_names()}
    return render(request, "clubs/found.html", context, status=status)


@sensitive_post_parameters()
@never_cache
@guards.only_as_drawn
def page(request: PageRequest, slug: str) -> HttpResponse:
    """Each action says what is wanted and of which game or season, so a repeat or an old tab does no harm."""
    club = finding.club_at(table_page.find_hosted(request, slug))
    if request.method != "POST":
        return _draw(request, club)
    if not (section := SECTIONS.get(action := request.POST.get("action", ""))):
        raise Http404
    try:
        _count_change(club.table)
        with lock_table(club.pk) as transaction:
            said = _act(request, transaction, action, request.POST)
    except ValidationError as problem:
        return _draw(request, club, 400, problem={section: problem.messages[0]})
    if action == "friendly":
        listed = text.whole_number(request.POST.get("page", "")) or 1
        return redirect(f"{reverse('club_games', args=[slug])}?page={listed}")
    idempotent_forms.say(request, said)
    return redirect(request.path if said else f"{request.path}#{section}")


def _act(request: PageRequest, transaction: TableTransaction, action: str, sent: QueryDict) -> str:
    """Returns what to tell the host, where the page itself will not show it."""
    actor, club = hosts.actor(request, transaction.table), games.club_of(transaction.table)
    key, number = sent.get("game", ""), text.whole_number(sent.get("number", "")[:9]) or 0
    match action:
        case "skip":
            planning.skip_game(transaction, actor, key)
        case "restore":
            planning.restore_game(transaction, actor, key)
        case "move":
            planning.move_game(transaction, actor, key, LocalTimeField().clean(sent.get("to")))
        case "season":
            length = forms.ChoiceField(choices=SEASON_LENGTHS.items()).clean(sent.get("length"))
            planning.set_season_length(transaction, actor, length)
            return _("Saved.")
        case "end_season":
            planning.end_season(transaction, actor, number)
            return _("The season is over. The next begins with the next game.")
        case "friendly":
            seasons.mark_friendly(club, actor, number, friendly=sent.get("friendly") != "no")
        case "pin":
            _pin(transaction, actor, sent.get("text", ""))
            return _("Saved.")
        case "connect":
            choices = {"origin": links.shareable(request, ""), "invites": "invites" in sent}
            channels.connect(club, actor, sent.get("address", ""), **choices)
        case "language":
            controls.set_language(
                transaction,
                actor,
                forms.ChoiceField(choices=settings.LANGUAGES, required=False).clean(sent.get("language")),
            )
            return _("Saved.")
        case "disconnect":
            channels.disconnect(club, actor)
        case "test":
            channels.test(club)
    return ""


def _pin(transaction: TableTransaction, actor: str, typed: str) -> None:
    if (tidied := text.tidy(typed)) == transaction.table.pinned:
        return
    try:
        said = tidied and controls.announce(actor, typed, transaction.table)
    except Refusal:
        most = controls.ANNOUNCEMENT_CHARACTERS
        raise ValidationError(_("A notice can have %(most)d characters at most.") % {"most": most}) from None
    controls.change(transaction, actor, "pin announcement" if said else "unpin announcement", pinned=said)


def _draw(
    request: PageRequest, club: Club, status: int = 200, form: ScheduleForm | None = None, problem: object = None
) -> HttpResponse:
    offered = planning.as_offered(club)
    initial = {
        "first_game": spelt(offered.first) if offered else "",
        "repeat": club.repeat,
        "time_zone": club.time_zone,
    }
    season = seasons.season_at(club, clock.now())
    listed = planning.changeable_games(club)
    context = {
        "table": club.table,
        "club": club,
        "form": form or ScheduleForm(initial=initial),
        "zones": zone_names(),
        "problem": problem,
        "games": [
            (game, wording.clock_there(club, game.at), spelt(local_time(game.at, club.time_zone))) for game in listed
        ],
        "kind": wording.next_game(club.table)[0],
        "season": season,
        "season_name": wording.season_name(club, season),
        "lengths": SEASON_LENGTHS,
        "pinned": request.POST.get("text", club.table.pinned),
        **channel_report.of(Channel.objects.filter(club=club).first()),
    }
    return render(request, "clubs/manage.html", context, status=status)
