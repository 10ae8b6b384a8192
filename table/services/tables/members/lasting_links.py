"""A club member's own link. It opens their place in every browser that has been there, until they replace it."""

import hashlib
import secrets

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from table.models import Member
from table.services.common import audit_log, clock, events, throttle
from table.services.play.transactions import lock_table

MOST_AN_HOUR = 20


def path_of(link: str) -> str:
    return f"/me/{link}/"


def edition_of(member: Member) -> str:
    """It tells one of a member's links from the next, and opens nothing."""
    return hashlib.sha256(f"edition {member.link}".encode()).hexdigest()[:16]


def find(link: str) -> Member | None:
    return Member.objects.filter(link=link).inside().select_related("table", "player").first()


def renew(member: Member, edition: str) -> str | None:
    """Makes the first, or replaces the one of that `edition`. So a double tap, which returns None, spoils nothing."""
    with lock_table(member.table_id) as transaction:
        member.refresh_from_db()
        if edition != edition_of(member):
            return None
        if not throttle.Allowance(f"lasting links {member.pk}", MOST_AN_HOUR, clock.HOUR_MS).take():
            raise ValidationError(_("You have replaced your link many times in the last hour. Try again later."))
        Member.objects.filter(pk=member.pk).update(link=(link := secrets.token_hex(16)))
        audit_log.log(
            audit_log.guest(member.player_id), "make own link", {}, {}, table=transaction.table, player=member.player_id
        )
        events.recheck(table=member.table_id, player=member.player_id)
    return link
