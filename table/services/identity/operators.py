"""Operators' accounts. There is no default password: `serve` prints a link that makes the first, and works once."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.contrib.auth.hashers import UNUSABLE_PASSWORD_PREFIX
from django.contrib.auth.models import User
from django.core import signing

from table.models import HouseRules
from table.services.common import audit_log, db

LINK_SECONDS = 24 * 3600


class LastAdminError(Exception):
    """The change would leave nobody who can log in and manage operators."""


def _signer() -> signing.TimestampSigner:
    return signing.TimestampSigner(salt="first operator", sep=".")


def setup_token() -> str | None:
    admins = User.objects.filter(is_superuser=True, is_staff=True, is_active=True)
    return None if admins.exists() else _signer().sign("admin")


def is_genuine(token: str) -> bool:
    """Whether or not it has been used."""
    try:
        _signer().unsign(token, max_age=LINK_SECONDS)
    except signing.BadSignature:
        return False
    return True


def is_valid(token: str) -> bool:
    return is_genuine(token) and setup_token() is not None


def _wait_for_other_changes() -> None:
    HouseRules.objects.select_for_update().first()


def _ways_in() -> set[str]:
    managers = User.objects.with_perm("auth.change_user", is_active=True).filter(is_staff=True)
    able = managers.exclude(password__startswith=UNUSABLE_PASSWORD_PREFIX)
    kinds = {"manager": managers, "able manager": able, "able superuser": able.filter(is_superuser=True)}
    return {kind for kind, users in kinds.items() if users.exists()}


@contextmanager
def keeping_an_admin() -> Iterator[None]:
    """Undoes whatever locks the last admin out. It looks at the outcome, so no route has to be foreseen."""
    with db.writing():
        _wait_for_other_changes()
        before = _ways_in()
        yield
        if before - _ways_in():
            raise LastAdminError


def store_password(actor: str, user: User) -> None:
    """Only the password, since the rest of the row may have changed while it was being hashed."""
    with keeping_an_admin():
        User.objects.filter(pk=user.pk).update(password=user.password)
        audit_log.log(actor, "set password of user", {}, {}, reason=str(user))


def make_first(token: str, user: User) -> bool:
    with db.writing():
        _wait_for_other_changes()  # of two people with the link, only one gets through
        if not is_valid(token):
            return False
        user.is_staff = user.is_superuser = True
        user.save()
        audit_log.log(audit_log.operator(user), "create first operator", {}, {"username": user.username})
    return True
