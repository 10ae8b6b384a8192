"""How the panel's views use `idempotent_forms`, so that a form which arrives twice counts once."""

from collections.abc import Callable
from contextlib import AbstractContextManager
from functools import wraps
from typing import Any, TypeVar

from django.contrib import messages
from django.contrib.auth.models import User
from django.http import HttpRequest, HttpResponseBase, HttpResponseRedirect
from django.shortcuts import redirect
from django.views.decorators.csrf import csrf_exempt, csrf_protect

from table.admin.sessions import in_panel
from table.forms import idempotent_forms

View = Callable[..., HttpResponseBase]
Marked = TypeVar("Marked", bound=View)


def records_itself(view: Marked) -> Marked:
    """For a view that hashes a password, is slow or visits several tables, and so cannot be one transaction."""
    vars(view)["records_itself"] = True
    return view


def answers_repeats(view: View) -> View:
    @wraps(view)
    def guarded(request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponseBase:
        return in_panel(request).browser.answer_once(lambda: view(request, *args, **kwargs))

    return guarded


def recording(request: HttpRequest) -> AbstractContextManager[idempotent_forms.Answer]:
    return in_panel(request).browser.recording()


def _success(request: HttpRequest) -> str | None:
    said = idempotent_forms.waiting_messages(request)
    return str(said[-1]) if said and said[-1].level == messages.SUCCESS else None


def in_one_transaction(view: View) -> View:
    """A success is remembered with its message. A refusal is not, so the form can be sent again."""

    @wraps(view)
    def recorded(request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponseBase:
        if request.method != "POST":
            return view(request, *args, **kwargs)
        with recording(request) as answer:
            response = view(request, *args, **kwargs)
            if isinstance(response, HttpResponseRedirect) and (message := _success(request)):
                answer.redirect(response.url, message)
            else:
                answer.refused = True
            return response

    return answers_repeats(recorded)


def logs_in(view: View) -> View:
    """A login renews the CSRF secret, so a repeat that leaves once its cookies have arrived has a token that fails."""
    protected = csrf_protect(view)

    @csrf_exempt  # only from the middleware, which would answer before the operator is known
    @wraps(view)
    def forgiving(request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponseBase:
        response, user = protected(request, *args, **kwargs), request.user
        typed = User.normalize_username(request.POST.get("username", "").strip())
        if response.status_code == 403 and user.is_staff and user.get_username() == typed:
            return redirect("admin:index")
        return response

    return forgiving
