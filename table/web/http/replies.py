"""What kind of answer a form wants."""

from django.http import HttpRequest
from django.utils.http import url_has_allowed_host_and_scheme


def next_url(request: HttpRequest) -> str:
    wanted = request.POST.get("next") or request.GET.get("next", "")
    return wanted if wanted.startswith("/") and url_has_allowed_host_and_scheme(wanted, None) else "/"


def wants_json(request: HttpRequest) -> bool:
    return request.method == "POST" and request.headers.get("Accept", "").startswith("application/json")
