"""How the panel's views use `table.once`, so that a form which arrives twice counts once."""

from collections.abc import Callable
from functools import wraps
from typing import Any, TypeVar

from django.contrib import messages
from django.http import HttpRequest, HttpResponseBase, HttpResponseRedirect

from table import once

View = Callable[..., HttpResponseBase]
Marked = TypeVar("Marked", bound=View)


def records_itself(view: Marked) -> Marked:
    """For a view that hashes a password, is slow or visits several tables, and so cannot be one transaction."""
    vars(view)["records_itself"] = True
    return view


def _success(request: HttpRequest) -> str | None:
    waiting: Any = messages.get_messages(request)
    said = list(waiting)
    waiting.used = False  # looking is not showing
    return str(said[-1]) if said and said[-1].level == messages.SUCCESS else None


def in_one_transaction(view: View) -> View:
    """A success is remembered with its message. A refusal is not, so the form can be sent again."""

    @wraps(view)
    def recorded(request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponseBase:
        if request.method != "POST":
            return view(request, *args, **kwargs)
        with once.recording(request) as answer:
            response = view(request, *args, **kwargs)
            if isinstance(response, HttpResponseRedirect) and (message := _success(request)):
                answer.redirect(response.url, message)
            else:
                answer.refused = True
            return response

    return once.answers_repeats(recorded)
