"""Bounds every address and form before a view does any work on it."""

from collections.abc import Callable
from typing import IO, Any

from django.conf import settings
from django.core.exceptions import BadRequest, RequestDataTooBig, SuspiciousOperation
from django.http import HttpRequest, HttpResponse, HttpResponseBadRequest
from django.http.multipartparser import MultiPartParserError
from django.utils.translation import gettext as _

from table.services.common import text
from table.web.http import errors
from table.web.http.threads import ThreadedPages

MOST_ADDRESS_CHARACTERS = 4000
MOST_CONTENT_TYPE_BYTES = 256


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


def screen(get_response: Callable[[HttpRequest], HttpResponse]) -> Callable[[HttpRequest], HttpResponse]:
    def middleware(request: HttpRequest) -> HttpResponse:
        if objection := _objection(request):
            return errors.refusal(request, _("That cannot be read"), *objection)
        return get_response(request)

    return middleware


def _objection(request: HttpRequest) -> tuple[str, int] | None:
    """What to say, and the status."""
    if len(request.path) + len(request.META.get("QUERY_STRING", "")) > MOST_ADDRESS_CHARACTERS:
        return _("An address can have %(most)d characters at most.") % {"most": MOST_ADDRESS_CHARACTERS}, 414
    if (request.content_params or {}).get("charset", "utf-8").lower() not in ("utf-8", "utf8"):
        return _("Forms must be sent as UTF-8."), 415
    try:
        request.encoding = "utf-8"  # Django knows it by this spelling only
        fields = [*request.GET.lists(), *request.POST.lists()]
    except RequestDataTooBig:
        most = settings.DATA_UPLOAD_MAX_MEMORY_SIZE // 1024
        return _("A request can have %(most)d kB at most.") % {"most": most}, 413
    except (BadRequest, LookupError, MultiPartParserError, SuspiciousOperation, ValueError):
        return _("The form is damaged, or has a file or too many fields."), 400
    typed = [request.path, *(each for name, values in fields for each in (name, *values))]
    if max(map(len, typed)) > text.MOST_TYPED:
        return _("No text here can have more than %(most)d characters.") % {"most": text.MOST_TYPED}, 400
    if any("\0" in each for each in typed):
        return _("Text cannot contain a null character."), 400
    return None
