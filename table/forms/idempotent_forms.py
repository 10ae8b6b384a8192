"""Carries a form out once, however often it arrives, and gives each repeat the first answer with its session cookie.

A browser is known by its CSRF secret together with the session cookie that it had, and a showing of a form by its
token, so a form needs no field for this. The receipt is written in the transaction that does the work.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager
from typing import Any, TypeVar

import msgspec
from django.conf import settings
from django.contrib import messages
from django.contrib.messages.storage.base import Message
from django.http import HttpRequest, HttpResponse, HttpResponseBase, HttpResponseRedirect
from django.shortcuts import resolve_url
from django.utils.crypto import salted_hmac

from table.models import Player
from table.services.common import clock, db
from table.services.identity import access, form_receipts
from table.services.identity.form_receipts import FormAnswer
from table.services.players import players, sessions

KEPT_MS = 10 * 60_000
_TOKEN = "csrfmiddlewaretoken"

Response = TypeVar("Response", bound=HttpResponseBase)


class AlreadyDoneError(Exception):
    """The request is a repeat. It has been given the first one's session, if that is still signed in."""


def _digest(value: object) -> str:
    return salted_hmac("form receipt", msgspec.json.encode(value), algorithm="sha256").hexdigest()


def waiting_messages(request: HttpRequest) -> list[Message]:
    storage: Any = messages.get_messages(request)
    waiting = list(storage)
    storage.used = False  # looking is not showing
    return waiting


def say(request: HttpRequest, message: str) -> None:
    """On the next page, unless it is waiting to be shown already."""
    if message and message not in map(str, waiting_messages(request)):
        messages.success(request, message)


class Answer:
    def __init__(self) -> None:
        self.location = self.message = ""
        self.refused = False  # if so there is no receipt, and the form can be sent again

    def redirect(self, to: Any, message: str = "") -> HttpResponse:
        self.location, self.message = resolve_url(to), message
        return HttpResponseRedirect(self.location)


class Sender(ABC):
    """The browser that a form came from, as one of its sessions knows it: a player's, or an operator's."""

    _submission: "Submission"

    def __init__(self, request: HttpRequest, cookie: str) -> None:
        self.request = request
        self.cookie = cookie  # the session key that the request came with

    @abstractmethod
    def resume(self, session_key: str) -> None:
        """Gives the browser that session, unless it has ended."""

    def answer_once(self, view: Callable[[], Response]) -> Response | HttpResponse:
        """For a view that checks its form, and then does its work inside `recording`."""
        if self.request.method != "POST":
            return view()
        path = self.request.get_full_path()
        fields = sorted(field for field in self.request.POST.lists() if field[0] != _TOKEN)
        submission = self._submission = Submission(self, [path, fields])
        if again := submission.repeat_answer():
            return again
        response: Response | HttpResponse
        try:
            response = view()
        except AlreadyDoneError:
            response = HttpResponseRedirect(path)
        # A twin that got in first may be the very reason that this one was refused.
        return response if submission.recorded else submission.repeat_answer() or response

    def recording(self) -> AbstractContextManager[Answer]:
        return self._submission.recording()


class Submission:
    """With `from_any_page`, a reloaded form is a repeat too, but only until the first answer is known to have arrived.

    After that, knowing the cookies that the browser had is not enough to be given its session.
    """

    def __init__(
        self, sender: Sender, asked: Sequence[object], *, kept_ms: int = KEPT_MS, from_any_page: bool = False
    ) -> None:
        request = self._request = sender.request
        token = request.POST.get(_TOKEN) or request.META.get(settings.CSRF_HEADER_NAME)
        secret = request.META.get("CSRF_COOKIE")
        self._sender, self._kept_ms, self._from_any_page = sender, kept_ms, from_any_page
        self._has_token = bool(secret and token)
        self._token_is_secret = token != secret  # a bot may send the cookie itself
        self._key, self._page, self._sent_with = _digest([secret, asked]), _digest(token), _digest(sender.cookie)
        self.recorded = False

    def _repeats(self, receipt: FormAnswer) -> bool:
        if receipt.expires_at <= clock.now():
            return False
        has_its_session = receipt.session_key == self._sender.cookie
        has_its_cookies = receipt.sent_with == self._sent_with
        # Cookies may have been seen by others, so once the answer has arrived it takes the page's own token as well.
        is_the_sender = has_its_cookies and (self._token_is_secret or not receipt.delivered)
        if receipt.page == self._page and (has_its_session or is_the_sender):
            return True
        had_no_session = receipt.sent_with == _digest("")  # an invitation may have given it one since
        same_browser = has_its_session or has_its_cookies or had_no_session
        return self._from_any_page and same_browser and self._undelivered(receipt) is not None

    def _undelivered(self, receipt: FormAnswer) -> Player | None:
        session = None if receipt.delivered else sessions.still_signed_in(receipt.session_key)
        return players.by_id(session.get(access.PLAYER, 0)) if session else None

    def undelivered_player(self) -> Player | None:
        """Whom this browser would be, had its answer arrived."""
        receipt = form_receipts.find(self._key)
        return self._undelivered(receipt) if self._repeats(receipt) else None

    def repeat_answer(self) -> HttpResponse | None:
        if not self._has_token or not self._repeats(receipt := form_receipts.find(self._key)):
            return None
        self._sender.resume(receipt.session_key)
        say(self._request, receipt.message)
        return HttpResponseRedirect(receipt.location)

    @contextmanager
    def recording(self) -> Iterator[Answer]:
        """One transaction for the work and its receipt. Raises AlreadyDoneError instead of doing the work again."""
        answer = Answer()
        with db.writing():
            if self._has_token and self._repeats(earlier := form_receipts.lock(self._key)):
                self._sender.resume(earlier.session_key)
                raise AlreadyDoneError
            yield answer
            if answer.refused:
                return
            if self._has_token:
                session_key, until = self._request.session.session_key or "", clock.now() + self._kept_ms
                said = (answer.location, answer.message)
                form_receipts.store(
                    self._key, FormAnswer(self._page, self._sent_with, session_key, False, *said, until)
                )
        self.recorded = True
        say(self._request, answer.message)
