"""Bounds every address and form before a view does any work on it."""

from collections.abc import Callable
from typing import IO, Any

from django.conf import settings
from django.core.exceptions import BadRequest, RequestDataTooBig, SuspiciousOperation
from django.http import Http404, HttpResponse, HttpResponseBadRequest
from django.http.multipartparser import MultiPartParserError
from django.utils.translation import gettext as _

from table.config import uploads
from table.models import Table
from table.services.common import db, text
from table.web.http import errors
from table.web.http.threads import ThreadedPages
from table.web.shared.visitor import PageRequest

MOST_ADDRESS_CHARACTERS = 4000
MOST_CONTENT_TYPE_BYTES = 256
PASTED = "text"  # the field that stands in for a file, and has a file's limits


class Pages(ThreadedPages):
    def create_request(self, scope: Any, body_file: IO[bytes]) -> Any:
        """Django parses Content-Type here, out of any middleware's reach."""
        refusal = None, HttpResponseBadRequest("The Content-Type header cannot be read.\n", content_type="text/plain")
        if sum(len(value) + 1 for name, value in scope["headers"] if name == b"content-type") > MOST_CONTENT_TYPE_BYTES:
            return refusal
        try:
            return super().create_request(scope, body_file)
        except (LookupError, SuspiciousOperation, ValueError):
            return refusal


def screen(get_response: Callable[[PageRequest], HttpResponse]) -> Callable[[PageRequest], HttpResponse]:
    def middleware(request: PageRequest) -> HttpResponse:
        if objection := _objection(request):
            return errors.refusal(request, _("That cannot be read"), *objection)
        return get_response(request)

    return middleware


def _objection_to_size(request: PageRequest, slug: str | None) -> tuple[str, int] | None:
    """Django's own limit leaves files out. A large one is parsed only for someone who runs that table."""
    stated = request.META.get("CONTENT_LENGTH", "")[:20]
    length, most = int(stated) if stated.isdecimal() else 0, settings.DATA_UPLOAD_MAX_MEMORY_SIZE
    if length <= most and not (slug and "Transfer-Encoding" in request.headers):
        return None
    if not slug:
        return _too_large()
    if not (table := db.first(Table, "slug = %s", slug)) or not request.visitor.runs(table):
        raise Http404
    if length > uploads.MOST_BODY_BYTES:
        return _("A file can have %(most)d MB at most.") % {"most": uploads.MOST_FILE_BYTES // uploads.MEGABYTE}, 413
    return None


def _too_large() -> tuple[str, int]:
    return _("A request can have %(most)d kB at most.") % {"most": settings.DATA_UPLOAD_MAX_MEMORY_SIZE // 1024}, 413


def _objection(request: PageRequest) -> tuple[str, int] | None:
    """What to say, and the status."""
    if len(request.path) + len(request.META.get("QUERY_STRING", "")) > MOST_ADDRESS_CHARACTERS:
        return _("An address can have %(most)d characters at most.") % {"most": MOST_ADDRESS_CHARACTERS}, 414
    if (request.content_params or {}).get("charset", "utf-8").lower() not in ("utf-8", "utf8"):
        return _("Forms must be sent as UTF-8."), 415
    uploads_to = uploads.table_of(request.method or "", request.path)
    if objection := _objection_to_size(request, uploads_to):
        return objection
    damaged = _("The form is damaged, or has a file or too many fields."), 400
    try:
        request.encoding = "utf-8"  # Django knows it by this spelling only
        fields = [*request.GET.lists(), *request.POST.lists()]
    except RequestDataTooBig:
        return _too_large()
    except (BadRequest, LookupError, MultiPartParserError, SuspiciousOperation, ValueError):
        return damaged
    if request.FILES and not uploads_to:
        return damaged
    fields = [(name, values) for name, values in fields if not (uploads_to and name == PASTED)]
    typed = [request.path, *(each for name, values in fields for each in (name, *values))]
    if max(map(len, typed)) > text.MOST_TYPED:
        return _("No text here can have more than %(most)d characters.") % {"most": text.MOST_TYPED}, 400
    if any("\0" in each for each in typed):
        return _("Text cannot contain a null character."), 400
    return None
