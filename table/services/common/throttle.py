"""Counts attempts in the database, so that a limit holds across processes."""

from collections.abc import Sequence
from typing import NamedTuple

from django.conf import settings
from django.db import transaction
from django.db.models import F
from django.utils.crypto import salted_hmac

from table.models import Throttle
from table.services.common import clock, db

LOGIN_WINDOW_MS = 15 * 60_000
CLOCKS_DIFFER_MS = 60_000
CHECKS_PER_GUESS = 5


class Allowance(NamedTuple):
    subject: str
    most: int
    window_ms: int

    @property
    def key(self) -> str:
        return salted_hmac("throttle", self.subject).hexdigest()  # no address or name is stored

    def take(self, count: int = 1) -> bool:
        now = clock.now()
        # A window that ends too far ahead was opened before the clock was set back.
        over = "stored.expires_at NOT BETWEEN %s AND %s"
        window = (now + 1, now + self.window_ms + CLOCKS_DIFFER_MS)
        sql = f"""
            INSERT INTO table_throttle AS stored ("key", "count", expires_at) VALUES (%s, %s, %s)
            ON CONFLICT ("key") DO UPDATE SET
                "count" = CASE WHEN {over} THEN 0 ELSE stored."count" END + excluded."count",
                expires_at = CASE WHEN {over} THEN excluded.expires_at ELSE stored.expires_at END
            WHERE {over} OR stored."count" + excluded."count" <= %s RETURNING 1"""
        with db.joining():
            row = (self.key, count, now + self.window_ms)
            return self.most >= count and bool(db.run(sql, *row, *window * 3, self.most))

    def give_back(self) -> None:
        with db.writing():
            Throttle.objects.filter(key=self.key, count__gt=0).update(count=F("count") - 1)


def mark_of(address: str) -> str:
    return salted_hmac("address", address).hexdigest()[:16]


def new_guests(address: str) -> Allowance:
    return Allowance(f"guests {address}", settings.GUESTS_PER_ADDRESS, clock.HOUR_MS)


def guesses(address: str, kind: str = "passwords") -> Allowance:
    """Each kind of wrong guess is counted apart, so that spending one locks nobody out of another."""
    return Allowance(f"guesses {kind} {address}", settings.WRONG_GUESSES_PER_ADDRESS, LOGIN_WINDOW_MS)


def browser_guesses(browser: str, kind: str) -> Allowance:
    """A venue shares an address, and one browser gets only a part of what that address may guess."""
    return Allowance(f"browser {kind} {browser}", settings.WRONG_GUESSES_PER_BROWSER, LOGIN_WINDOW_MS)


class Attempt:
    """Counted before the guess is checked, so that parallel guesses cannot outrun the limit. A refusal is not."""

    def __init__(self, allowances: Sequence[Allowance], also: Sequence[Allowance] = ()) -> None:
        """A right answer is given back to `allowances`, but not to `also`."""
        self._allowances = allowances
        with db.writing():
            self.allowed = all(allowance.take() for allowance in (*allowances, *also))
            transaction.set_rollback(not self.allowed)

    def succeeded(self) -> None:
        for allowance in self._allowances:
            allowance.give_back()


class LoginAttempt(Attempt):
    """At one account's password. `shared` are the limits of whoever else is at that address."""

    def __init__(self, address: str, account: str, shared: Sequence[Allowance], known_browser: str | None) -> None:
        guesser, checker = (f"browser {known_browser}", "known browsers") if known_browser else (address, address)
        own = Allowance(f"login {guesser} {account}", settings.LOGIN_ATTEMPTS, LOGIN_WINDOW_MS)
        # A right password costs as much to check as a wrong one.
        checks = Allowance(f"checks {checker} {account}", CHECKS_PER_GUESS * settings.LOGIN_ATTEMPTS, LOGIN_WINDOW_MS)
        super().__init__([own, *(() if known_browser else shared)], also=[checks])
