"""The TV address, for a streaming program's browser source."""

from django.http import HttpResponse, JsonResponse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache

from table.models import Table
from table.services.common import db
from table.services.identity import access
from table.services.tables.hosts import streaming
from table.web.http import errors
from table.web.shared import links
from table.web.shared.visitor import PageRequest
from table.web.tables import table_page

MOST_KEPT = 10


@never_cache
def page(request: PageRequest, key: str) -> HttpResponse:
    """Drawn at the address itself, so that it works in a source that forgets its cookies between streams."""
    if not (table := db.first(Table, "stream_key = %s", key)):
        text = _("It has been withdrawn. The host can make a new one.")
        return errors.refusal(request, _("This TV address no longer works"), text, 404)
    session = request.visitor.session
    if key not in (kept := session.get(access.STREAMS, [])):
        session[access.STREAMS] = [*kept, key][-MOST_KEPT:]
    template = "hosting/overlay.html" if "overlay" in request.GET else "hosting/tv.html"
    return table_page.for_the_room(request, template, table, is_streamed=True)


@never_cache
def address(request: PageRequest, slug: str) -> HttpResponse:
    key = table_page.find_hosted(request, slug).stream_key
    return JsonResponse({"address": key and links.shareable(request, streaming.path_of(key))})
