"""The first operator's account. There is no default password: `serve` prints a link that works once."""

from django.contrib.auth.models import User
from django.core import signing

from table.models import HouseRules
from table.services import actions, db

LINK_SECONDS = 24 * 3600


def _signer() -> signing.TimestampSigner:
    return signing.TimestampSigner(salt="first operator", sep=".")


def setup_token() -> str | None:
    return None if User.objects.filter(is_superuser=True).exists() else _signer().sign("admin")


def is_valid(token: str) -> bool:
    try:
        _signer().unsign(token, max_age=LINK_SECONDS)
    except signing.BadSignature:
        return False
    return setup_token() is not None


def make_first(token: str, user: User) -> bool:
    with db.writing():
        HouseRules.objects.select_for_update().first()  # of two people with the link, only one gets through
        if not is_valid(token):
            return False
        user.is_staff = user.is_superuser = True
        user.save()
        actions.log(actions.operator(user), "create first operator", {}, {"username": user.username})
    return True
