"""Who may see a club: whoever may read its table's records."""

from django.http import Http404

from table.models import Club, Member, Table
from table.services.clubs import games
from table.web.shared.visitor import PageRequest
from table.web.tables import table_page


def club_at(table: Table) -> Club:
    if not table.is_club:
        raise Http404
    return games.club_of(table)


def find(request: PageRequest, slug: str) -> Club:
    return club_at(table_page.find_private(request, slug))


def find_as_member(request: PageRequest, slug: str) -> tuple[Club, Member]:
    club = find(request, slug)
    place = request.visitor.place_at(club.table)
    if not place or not place.is_inside or place.is_banned:
        raise Http404
    return club, place
