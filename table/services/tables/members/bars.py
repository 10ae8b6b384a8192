"""What makes a removal stick: whatever the member signed in with is barred from that table, under any account."""

from django.conf import settings
from django.utils.crypto import salted_hmac

from table.models import BarredIdentity, Identity, Member, Table
from table.services.common import db


def _marks(table: int, account: int | None) -> list[str]:
    """Each table has its own, so they cannot be matched across tables."""
    found = db.run("SELECT issuer, subject FROM table_identity WHERE player_id = %s", account)
    return [
        salted_hmac("barred", f"{table} {issuer} {subject}", algorithm="sha256").hexdigest()
        for issuer, subject in found
    ]


def bar(member: Member) -> None:
    db.insert(
        BarredIdentity, [{"member_id": member.pk, "mark": mark} for mark in _marks(member.table_id, member.owner_id)]
    )


def is_barred(table: Table, account: int) -> bool:
    marks = _marks(table.pk, account) if settings.SIGN_IN_PROVIDERS else []
    return bool(marks) and BarredIdentity.objects.filter(mark__in=marks).exists()


def lacks_sign_in(table: Table, account: int | None) -> bool:
    return table.requires_sign_in and not Identity.objects.filter(player=account or 0).exists()
