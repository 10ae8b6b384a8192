"""The admin site itself: its front page, its login, and the link that makes the first operator."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.contrib import admin, auth, messages
from django.contrib.admin.forms import AdminAuthenticationForm
from django.contrib.auth.forms import PasswordChangeForm, UserCreationForm
from django.contrib.auth.models import User
from django.core.exceptions import ValidationError
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseNotAllowed
from django.shortcuts import redirect, render
from django.urls import URLPattern, URLResolver, path
from django.utils import translation
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import csrf_exempt

from table.admin import floor
from table.admin.menu import menu
from table.admin.passwords import password_page
from table.admin.repeats import answers_repeats, in_one_transaction, logs_in, recording, records_itself
from table.forms import known_browsers
from table.services.common import throttle
from table.services.identity import operators


class LoginForm(AdminAuthenticationForm):
    def clean(self) -> dict[str, Any]:
        """Guesses at other names never lock an operator out: operators are few, so their own limits bound guessing."""
        assert self.request
        address, name = self.request.META["REMOTE_ADDR"], self.cleaned_data.get("username")
        too_many = ValidationError("Too many attempts. Try again in 15 minutes.")
        operator = User.objects.filter(username=name, is_staff=True).first()
        known = known_browsers.name_if_known(self.request, f"operator {operator.pk}") if operator else None
        attempt = throttle.LoginAttempt(address, f"operator {name}", [throttle.guesses(address, "operators")], known)
        if (spent := not attempt.allowed) and operator:
            attempt = throttle.LoginAttempt(address, f"operator {name}", [], known)
        if not attempt.allowed:
            raise too_many
        try:
            cleaned = super().clean()
        except ValidationError as error:
            raise (too_many if spent else error) from None  # the answer must not tell which names exist
        if self.get_user():
            attempt.succeeded()
        return cleaned


def _in_english(view: Callable[..., Any]) -> Callable[..., HttpResponse]:
    """The panel's own text is English only, and Django would translate the rest around it."""

    @wraps(view)
    def english(*args: Any, **kwargs: Any) -> Any:
        translation.activate("en")
        return view(*args, **kwargs)

    return english


class Site(admin.AdminSite):
    site_header = site_title = "Natural Nine"
    index_title = "The floor"
    index_template = "admin/floor.html"
    login_form = LoginForm
    login_template = "admin/login_page.html"

    def admin_view(self, view: Any, cacheable: bool = False) -> Any:
        if getattr(view, "records_itself", False):  # outermost, since a new password ends a repeat's session
            guarded = answers_repeats(super().admin_view(view, cacheable))
        else:
            guarded = super().admin_view(in_one_transaction(view), cacheable)
        return _in_english(guarded)

    def each_context(self, request: HttpRequest) -> dict[str, Any]:
        context = super().each_context(request)
        if "X-Refresh" in request.headers:
            context["messages"] = ()  # they are for the next page that someone reads
        return context | (menu(request) if context["has_permission"] else {})

    def get_urls(self) -> list[URLPattern | URLResolver]:
        setup = _in_english(never_cache(logs_in(answers_repeats(self.setup))))
        return [
            path("setup/<str:token>/", setup, name="setup"),
            path("audit/", self.admin_view(self.audit), name="audit"),
            path("announce/", self.admin_view(floor.announce), name="announce"),
            *super().get_urls(),
        ]

    @records_itself
    def audit(self, request: HttpRequest) -> HttpResponse:
        return floor.audit_page(request, self.each_context(request))

    def app_index(self, request: HttpRequest, app_label: str, extra_context: dict[str, Any] | None = None) -> Any:
        return redirect("admin:index")

    def index(self, request: HttpRequest, extra_context: dict[str, Any] | None = None) -> Any:
        return super().index(request, floor.overview() if request.user.has_perm("table.view_table") else {})

    def autocomplete_view(self, request: HttpRequest) -> HttpResponse:
        """No form here uses it, and it would search without a list's bounds."""
        raise Http404

    @csrf_exempt  # `logs_in` checks it
    def login(self, request: HttpRequest, extra_context: dict[str, Any] | None = None) -> HttpResponse:
        return _in_english(logs_in(super().login))(request, extra_context)

    def logout(self, request: HttpRequest, extra_context: dict[str, Any] | None = None) -> Any:
        if request.method != "POST":
            return HttpResponseNotAllowed(["POST"])
        auth.logout(request)
        messages.info(request, "You have logged out.")
        return redirect("admin:login")

    @records_itself
    def password_change(self, request: HttpRequest, extra_context: dict[str, Any] | None = None) -> Any:
        assert isinstance(request.user, User)
        form = PasswordChangeForm(request.user, request.POST or None)
        return password_page(request, form, self.each_context(request) | {"title": "Change your password"})

    def setup(self, request: HttpRequest, token: str) -> HttpResponse:
        if not operators.is_genuine(token):
            raise Http404
        context = self.each_context(request) | {"title": "Make the admin account", "button": "Make the account"}
        if operators.is_valid(token):
            form: UserCreationForm = UserCreationForm(request.POST or None)
            if not form.is_valid():
                return render(request, "admin/action.html", context | {"form": form})
            user = form.save(commit=False)
            with recording(request) as answer:
                if operators.make_first(token, user):
                    auth.login(request, user)
                    request.session.save()
                    return answer.redirect("admin:index")
                answer.refused = True
        return render(request, "admin/setup_used.html", context | {"title": "The admin account exists"}, status=404)


site = Site()
