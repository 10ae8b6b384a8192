"""Prunes what nobody needs any more. Bets and transfers are never pruned."""

from collections import Counter

from django.conf import settings
from django.contrib.auth.hashers import UNUSABLE_PASSWORD_PREFIX
from django.contrib.sessions.models import Session
from django.db.models import Exists, OuterRef, QuerySet
from django.utils import timezone

from table.models import (
    Bet,
    ChatLine,
    Dealer,
    Notice,
    Player,
    Receipt,
    Shoe,
    Step,
    Table,
    Throttle,
    Transfer,
    Visit,
    Wager,
    Watch,
)
from table.services import clock, controls, db, players, presence
from table.services.computers import practice
from table.services.hosts import recovery, screens
from table.services.sitting import at_table

ROWS_AT_ONCE = 500
NOTICE_MS = 600_000


def prune() -> Counter[str]:
    """In small transactions, so that play goes on meanwhile. Returns how many of each kind went."""
    now = clock.now()
    old = now - settings.KEEP_DAYS * clock.DAY_MS
    gone = Counter(
        {
            "chat lines": _delete(ChatLine.objects.filter(at__lt=old)),
            "idle private tables (closed)": _close_idle_tables(old),
            "abandoned practice tables (closed)": practice.close_abandoned(),
            "guests": _prune_guests(old),
            "shoes": _delete(_idle_shoes(old), at_once=2),
        }
    )
    _delete(Receipt.objects.filter(expires_at__lt=now))
    _delete(Step.objects.filter(expires_at__lt=now))
    _delete(Session.objects.filter(expire_date__lt=timezone.now()))
    _delete(recovery.lapsed())
    _delete(screens.lapsed())
    _delete(Notice.objects.filter(at__lt=now - NOTICE_MS))
    for model in (Throttle, Watch, Dealer):
        _delete(model.objects.filter(expires_at__lt=now - NOTICE_MS))
    return gone


def _delete(rows: QuerySet, at_once: int = ROWS_AT_ONCE) -> int:
    keys = list(rows.values_list("pk", flat=True))
    for start in range(0, len(keys), at_once):
        with db.writing():
            rows.filter(pk__in=keys[start : start + at_once]).delete()
    return len(keys)


def _idle_shoes(old: int) -> QuerySet[Shoe]:
    replaced = Shoe.objects.filter(table=OuterRef("table"), serial__gt=OuterRef("serial"), at__lt=old)
    shoes = Shoe.objects.filter(Exists(replaced), at__lt=old)
    for model in (Bet, Wager, Transfer):
        shoes = shoes.exclude(Exists(model.objects.filter(round__shoe=OuterRef("pk"))))
    return shoes


def _close_idle_tables(old: int) -> int:
    """Otherwise forgotten parties would fill the operator's cap."""
    private = Table.objects.exclude(invitation=None).exclude(status=Table.Status.CLOSED)
    idle = private.filter(awake=False).exclude(rounds__opened_at__gte=old).exclude(action__at__gte=old)
    tables = list(idle.values_list("pk", flat=True))
    for table in tables:
        with at_table(table) as sitting:
            controls.close(sitting, "housekeeping")
    return len(tables)


def _prune_guests(old: int) -> int:
    guests = Player.objects.filter(password__startswith=UNUSABLE_PASSWORD_PREFIX, seen_at__lt=old, banned=False)
    for ties in (
        Bet.objects.filter(player=OuterRef("pk")),
        Wager.objects.filter(player=OuterRef("pk")),
        Visit.objects.filter(player=OuterRef("pk"), watch__in=presence.watches()),
        Table.objects.filter(host=OuterRef("pk")).exclude(status=Table.Status.CLOSED),
    ):
        guests = guests.exclude(Exists(ties))
    found = list(guests)
    for guest in found:
        with db.writing():
            players.empty_accounts(guest)
            guest.delete()
    return len(found)
