"""The admin site itself: its front page, its login, and the link that makes the first operator."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.contrib import admin, auth
from django.contrib.admin.forms import AdminAuthenticationForm
from django.contrib.auth.forms import UserCreationForm
from django.contrib.auth.models import User
from django.core.exceptions import ValidationError
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import URLPattern, URLResolver, path
from django.utils import translation

from table.admin import floor
from table.services import access, operators, throttle


class LoginForm(AdminAuthenticationForm):
    def clean(self) -> dict[str, Any]:
        """Guesses at other names never lock an operator out: operators are few, so their own limits bound guessing."""
        assert self.request
        address, name = self.request.META["REMOTE_ADDR"], self.cleaned_data.get("username")
        too_many = ValidationError("Too many attempts. Try again in 15 minutes.")
        attempt = throttle.LoginAttempt(address, f"operator {name}", [throttle.guesses(address, "operators")])
        if (spent := not attempt.allowed) and User.objects.filter(username=name, is_staff=True).exists():
            attempt = throttle.LoginAttempt(address, f"operator {name}", [])
        if not attempt.allowed:
            raise too_many
        try:
            cleaned = super().clean()
        except ValidationError as error:
            raise (too_many if spent else error) from None  # the answer must not tell which names exist
        if self.get_user():
            attempt.succeeded()
        return cleaned


def _in_english(view: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
    """The panel's own text is English only, and Django would translate the rest around it."""

    @wraps(view)
    def english(*args: Any, **kwargs: Any) -> HttpResponse:
        translation.activate("en")
        return view(*args, **kwargs)

    return english


class Site(admin.AdminSite):
    site_header = site_title = "Natural Nine"
    index_title = "The floor"
    index_template = "admin/floor.html"
    login_form = LoginForm

    def admin_view(self, view: Any, cacheable: bool = False) -> Any:
        return _in_english(super().admin_view(view, cacheable))

    def get_urls(self) -> list[URLPattern | URLResolver]:
        return [
            path("setup/<str:token>/", _in_english(self.setup), name="setup"),
            path(
                "audit/",
                self.admin_view(lambda request: floor.audit_page(request, self.each_context(request))),
                name="audit",
            ),
            path("announce/", self.admin_view(floor.announce), name="announce"),
            *super().get_urls(),
        ]

    def index(self, request: HttpRequest, extra_context: dict[str, Any] | None = None) -> Any:
        return super().index(request, floor.overview() if request.user.has_perm("table.view_table") else {})

    def autocomplete_view(self, request: HttpRequest) -> HttpResponse:
        """No form here uses it, and it would search without a list's bounds."""
        raise Http404

    def login(self, request: HttpRequest, extra_context: dict[str, Any] | None = None) -> HttpResponse:
        return _in_english(super().login)(request, extra_context)

    def logout(self, request: HttpRequest, extra_context: dict[str, Any] | None = None) -> Any:
        """An operator who also plays keeps their guest, which Django would flush with the session."""
        playing = {key: request.session[key] for key in access.SESSION_KEYS if key in request.session}
        response = super().logout(request, extra_context)
        request.session.update(playing)
        return response

    def setup(self, request: HttpRequest, token: str) -> HttpResponse:
        if not operators.is_valid(token):
            raise Http404
        form: UserCreationForm = UserCreationForm(request.POST or None)
        if form.is_valid():
            user = form.save(commit=False)
            if not operators.make_first(token, user):
                raise Http404
            auth.login(request, user)
            return redirect("admin:index")
        context = {"form": form, "title": "Make the admin account", "button": "Make the account"}
        return render(request, "admin/action.html", self.each_context(request) | context)


site = Site()
