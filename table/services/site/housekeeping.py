"""Prunes what nobody needs any more. Bets and transfers are never pruned."""

import time
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager

from django.conf import settings
from django.contrib.auth.hashers import UNUSABLE_PASSWORD_PREFIX
from django.contrib.sessions.models import Session
from django.db.models import Exists, F, OuterRef, QuerySet, Subquery
from django.utils import timezone

from table.game.books import Reason
from table.models import (
    BarredIdentity,
    ChatLine,
    Dealer,
    FormerName,
    Identity,
    Member,
    Notice,
    Player,
    Receipt,
    Round,
    Score,
    Shoe,
    Step,
    Table,
    Throttle,
    Transfer,
    Visit,
    Wager,
    Watch,
)
from table.services.clubs import channels
from table.services.common import clock, db, locks, paging
from table.services.computers import practice
from table.services.history import adding_up
from table.services.identity import form_receipts
from table.services.money import kept_bets
from table.services.play import replays
from table.services.play.transactions import PASSING_STEP_MS, lock_table
from table.services.players import erasure, recovery
from table.services.status import presence
from table.services.tables import controls
from table.services.tables.hosts import tv_pairing
from table.services.tables.members import place_requests

KEYS_AT_ONCE = 100_000
PREPARED_MS = 365 * clock.DAY_MS
ROWS_AT_ONCE = 200
ROUNDS_AT_ONCE = 10
NOTICE_MS = 600_000


def prune() -> Counter[str]:
    """In small transactions, so that play goes on meanwhile. Returns how many of each kind went."""
    now = clock.now()
    old = now - settings.KEEP_DAYS * clock.DAY_MS
    _delete(Receipt.objects.filter(expires_at__lt=now))  # first, or they would all go with their guest at once
    gone = Counter(
        {
            "chat lines": _delete(ChatLine.objects.filter(at__lt=old)),
            "idle private tables (closed)": _close_idle_tables(old),
            "abandoned practice tables (closed)": practice.close_abandoned(),
            "guests": _prune_guests(old),
            "shoes": _prune_shoes(old),
        }
    )
    _delete(Step.objects.filter(expires_at__lt=now))
    _pack_replays(now - PASSING_STEP_MS)
    _pack_bets(old)
    adding_up.catch_up()
    _delete(Session.objects.filter(expire_date__lt=timezone.now()))
    _delete(FormerName.objects.filter(taken_away=False, at__lt=old))
    _delete(recovery.lapsed())
    _delete(place_requests.lapsed())
    _delete(tv_pairing.lapsed())
    _delete(form_receipts.lapsed())
    _delete(channels.old_posts())
    _delete(Notice.objects.filter(at__lt=now - NOTICE_MS))
    for model in (Throttle, Watch, Dealer):
        _delete(model.objects.filter(expires_at__lt=now - NOTICE_MS))
    return gone


@contextmanager
def _short_turn() -> Iterator[None]:
    """A transaction, and then as long again for the tables: SQLite has one writer, and no queue for it."""
    with db.writing():
        started = time.monotonic()
        yield
    time.sleep(time.monotonic() - started)


def _delete(rows: QuerySet, at_once: int = ROWS_AT_ONCE) -> int:
    """The search holds no lock. A transaction only looks at its own few rows again, since one may have been renewed."""
    found = 0
    while True:
        keys = list(rows.values_list("pk", flat=True)[:KEYS_AT_ONCE])
        found += len(keys)
        for batch in paging.batches(keys, at_once):
            with _short_turn():
                still = Exists(
                    rows.filter(pk=OuterRef("pk"))
                )  # as a plain filter it could be read along the wrong index
                rows.model.objects.filter(still, pk__in=batch).only("pk").delete()
        if len(keys) < KEYS_AT_ONCE:
            return found


def _pack_replays(ended_before: int) -> None:
    while rounds := replays.unpacked(ended_before, KEYS_AT_ONCE):
        for batch in paging.batches(rounds, ROUNDS_AT_ONCE):
            packed = replays.pack(batch)  # read before the lock is taken
            with _short_turn():
                replays.replace_steps(packed)


def _pack_bets(ended_before: int) -> None:
    """A round at a time, since one may have thousands."""
    while rounds := kept_bets.unpacked(ended_before, KEYS_AT_ONCE):
        for round_id in rounds:
            with _short_turn():
                kept_bets.pack(round_id)


def _idle_shoes(old: int) -> QuerySet[Shoe]:
    """Each test is one look into an index, and a shoe's search ends at its first round with a bet."""
    following = Shoe.objects.filter(table=OuterRef("table"), serial__gt=OuterRef("serial")).order_by("serial")
    wager, transfer = (Exists(model.objects.filter(round=OuterRef("pk"))) for model in (Wager, Transfer))
    played = Round.objects.filter(wager | transfer, shoe=OuterRef("pk"))
    shoes = Shoe.objects.alias(replaced_at=Subquery(following.values("at")[:1]))
    return shoes.filter(~Exists(played), at__lt=old, replaced_at__lt=old)


def _prune_shoes(old: int) -> int:
    """A shoe has a thousand steps, so it goes a few rounds at a time. Nobody can bet on it any more."""
    shoes = list(_idle_shoes(old).values_list("pk", flat=True))
    for shoe in shoes:
        _delete(Round.objects.filter(shoe=shoe), at_once=ROUNDS_AT_ONCE)
        _delete(Shoe.objects.filter(pk=shoe))
    return len(shoes)


def _close_idle_tables(old: int) -> int:
    """Otherwise forgotten parties would fill the operator's cap."""
    private = Table.objects.unclosed().exclude(invitation=None).filter(is_club=False, practice=False)
    idle = private.filter(awake=False).exclude(rounds__opened_at__gte=old).exclude(action__at__gte=old)
    # Cards are printed weeks ahead.
    prepared = private.filter(members__on_list=True).exclude(members__has_bet=True)
    idle = idle.exclude(pk__in=prepared.filter(action__at__gte=clock.now() - PREPARED_MS).values("pk"))
    tables = list(idle.values_list("pk", flat=True))
    for table in tables:
        with lock_table(table) as transaction:
            controls.close(transaction, "housekeeping")
    return len(tables)


def _prune_guests(old: int) -> int:
    guests = Player.objects.filter(password__startswith=UNUSABLE_PASSWORD_PREFIX, seen_at__lt=old, banned=False)
    for ties in (
        Transfer.objects.filter(source__player=OuterRef("pk"), reason=Reason.BET),
        Wager.objects.filter(player=OuterRef("pk")),
        Visit.objects.filter(player=OuterRef("pk"), watch__in=presence.watches()),
        Table.objects.filter(host=OuterRef("pk")).exclude(status=Table.Status.CLOSED),
        # A place that has moved is used by a browser that this guest's `seen_at` does not count.
        Member.objects.filter(player=OuterRef("pk"))
        .exclude(key=None, owner=F("player"))
        .exclude(table__status=Table.Status.CLOSED),
        Member.objects.filter(owner=OuterRef("pk")).exclude(player=F("owner")),
        Member.objects.filter(player=OuterRef("pk"), on_list=True).exclude(table__status=Table.Status.CLOSED),
        Member.objects.filter(player=OuterRef("pk"), table__club__dormant=False),  # a month may pass between its games
        Member.objects.filter(player=OuterRef("pk"), table__practice_game__is_put_away=True).exclude(player__way=""),
        Score.objects.filter(player=OuterRef("pk")),
        Identity.objects.filter(player=OuterRef("pk")),
        BarredIdentity.objects.filter(member__player=OuterRef("pk")),
    ):
        guests = guests.exclude(Exists(ties))
    gone = 0
    for key in list(guests.values_list("pk", flat=True)):
        with _short_turn():
            locks.player_and_tables(key)
            if guest := guests.filter(pk=key).first():  # they may just have come back
                erasure.empty_accounts(guest)
                guest.delete()
                gone += 1
    return gone
