"""Opening the link on a guest's card."""

from django.core.exceptions import ValidationError
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache

from table.services.tables.guests import cards
from table.web.http import errors
from table.web.shared.visitor import PageRequest


def _open(request: PageRequest, token: str) -> HttpResponse:
    visitor, place = request.visitor, cards.find(token)
    table = place.table
    own = visitor.place_at(table)
    if own == place and place.is_inside:
        return redirect(table)
    cards.check(place)
    if visitor.runs(table):
        text = _("You run this table in this browser. Let your guest open the link in theirs.")
        return errors.refusal(request, _("That link is for your guest"), text, 409)
    if request.method != "POST":
        context = {
            "place": place,
            "team": "" if place.team is None else table.teams[place.team],
            "logo": table.logo and f"{table.logo_url}?card={token}",
            "replaced": own,
            "next": "/",  # a sign-in from here must not lead back, since its receipt would store the link
        }
        return render(request, "guests/open_card.html", context)
    visitor.keep_place_key(cards.use(token, table.pk, visitor.browser_mark, own))
    return redirect(table)


@never_cache
def open_card(request: PageRequest, token: str) -> HttpResponse:
    """A GET changes nothing, because chat apps and scanners fetch links by themselves."""
    try:
        return _open(request, token)
    except ValidationError as problem:
        return errors.refusal(request, _("This card does not work"), problem.messages[0], 404)
