"""Where a host adds, replaces and removes the logo and the sponsors' pictures."""

from django.core.exceptions import ValidationError
from django.http import HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache

from table.config import uploads
from table.models import Table
from table.services.tables.pictures import gallery, redrawing
from table.web.http.replies import wants_json
from table.web.shared import guards, hosts
from table.web.shared.visitor import PageRequest
from table.web.tables import table_page


def _upload(request: PageRequest) -> bytes:
    if not (upload := request.FILES.get("file")):
        raise ValidationError(_("Choose a picture."))
    return bytes(upload.read(uploads.MOST_FILE_BYTES + 1))


def _act(request: PageRequest, table: Table) -> None:
    actor, name = hosts.actor(request, table), request.POST.get("name", "")
    match request.POST.get("action", "logo"):
        case "logo":
            gallery.set_logo(table, actor, _upload(request))
        case "sponsor":
            gallery.add_sponsor(table, actor, _upload(request), replacing=name)
        case "remove_logo":
            gallery.remove_logo(table, actor)
        case "remove_sponsor":
            gallery.remove_sponsor(table, actor, name)
        case _:
            raise ValidationError(_("That cannot be read"))


def _draw(request: PageRequest, table: Table, problem: str = "") -> HttpResponse:
    context = {
        "table": table,
        "sponsors": {name: table.picture_url(name) for name in table.sponsors},
        "most_sponsors": gallery.MOST_SPONSORS,
        "limits": {
            "bytes": uploads.MOST_FILE_BYTES,
            "megabytes": uploads.MOST_FILE_BYTES // uploads.MEGABYTE,
            "pixels": redrawing.MOST_MEGAPIXELS * 1_000_000,
            "jpeg_pixels": redrawing.MOST_PROGRESSIVE_MEGAPIXELS * 1_000_000,
        },
        "problem": problem,
    }
    return render(request, "pictures/gallery.html", context, status=400 if problem else 200)


@never_cache
@guards.only_as_drawn
def page(request: PageRequest, slug: str) -> HttpResponse:
    table = table_page.find_hosted(request, slug)
    if request.method != "POST":
        return _draw(request, table)
    try:
        _act(request, table)
    except ValidationError as problem:
        words = problem.messages[0]
        return JsonResponse({"error": words}, status=400) if wants_json(request) else _draw(request, table, words)
    if not wants_json(request):
        return redirect("pictures", slug)
    table.refresh_from_db(fields=["logo", "sponsors"])
    return JsonResponse({"logo": table.logo_url, "sponsors": list(map(table.picture_url, table.sponsors))})
