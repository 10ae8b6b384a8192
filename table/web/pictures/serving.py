"""One picture. Its name is a hash of its content, so a browser keeps it for good."""

from django.http import Http404, HttpResponse
from django.views.decorators.http import require_safe

from table.models import Member, Table
from table.web.shared.visitor import PageRequest
from table.web.tables import table_page

KEPT_SECONDS = 365 * 24 * 3600


def _may_see(request: PageRequest, table: Table) -> bool:
    visitor, card = request.visitor, request.GET.get("card")
    if not table.is_private or visitor.is_paired(table):
        return True
    if card and table.members.filter(card=card).exclude(admission=Member.Admission.REMOVED).exists():
        return True
    place = visitor.place_at(table)
    return place.admission != Member.Admission.REMOVED if place else visitor.holds_invitation(table)


@require_safe
def picture(request: PageRequest, slug: str, name: str) -> HttpResponse:
    table = table_page.named(slug)
    if not _may_see(request, table) or not (found := table.pictures.filter(name=name).first()):
        raise Http404
    headers = {
        "Cache-Control": f"private, max-age={KEPT_SECONDS}, immutable",
        "Content-Encoding": "identity",  # or it would be compressed again for every phone
        "Cross-Origin-Resource-Policy": "same-origin",
    }
    return HttpResponse(bytes(found.content), found.content_type, headers=headers)
