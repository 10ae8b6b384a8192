"""Counts attempts in the database, so that a limit holds across processes."""

from typing import NamedTuple

from django.conf import settings
from django.db.models import F
from django.utils.crypto import salted_hmac

from table.models import Throttle
from table.services import clock, db

LOGIN_WINDOW_MS = 15 * 60_000


class Allowance(NamedTuple):
    subject: str
    most: int
    window_ms: int

    @property
    def key(self) -> str:
        return salted_hmac("throttle", self.subject).hexdigest()  # no address or name is stored

    def take(self) -> bool:
        now = clock.now()
        with db.writing():
            Throttle.objects.filter(key=self.key, expires_at__lte=now).delete()
            Throttle.objects.get_or_create(key=self.key, defaults={"count": 0, "expires_at": now + self.window_ms})
            return bool(Throttle.objects.filter(key=self.key, count__lt=self.most).update(count=F("count") + 1))

    def give_back(self) -> None:
        with db.writing():
            Throttle.objects.filter(key=self.key, count__gt=0).update(count=F("count") - 1)


def new_guests(address: str) -> Allowance:
    return Allowance(f"guests {address}", settings.GUESTS_PER_ADDRESS, clock.HOUR_MS)


def guesses(address: str) -> Allowance:
    """Wrong passwords and wrong table codes, whatever they were for."""
    return Allowance(f"guesses {address}", settings.WRONG_GUESSES_PER_ADDRESS, LOGIN_WINDOW_MS)


class LoginAttempt:
    """Counted before the password is checked, so that parallel guesses cannot outrun the limit."""

    def __init__(self, address: str, account: str) -> None:
        self._allowances = [
            Allowance(f"login {address} {account}", settings.LOGIN_ATTEMPTS, LOGIN_WINDOW_MS),
            guesses(address),
        ]
        self.allowed = all(allowance.take() for allowance in self._allowances)

    def succeeded(self) -> None:
        for allowance in self._allowances:
            allowance.give_back()
