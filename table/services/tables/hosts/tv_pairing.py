"""Pairing a TV. It shows a code, a host types it, and from then on a secret in its session lets it watch."""

import secrets

from django.db.models import Q, QuerySet

from table.game.refusals import Refusal
from table.models import Pairing, Table
from table.services.common import audit_log, clock, db, events, throttle
from table.services.play.transactions import TableTransaction, lock_table
from table.services.tables import codes

CODE_MS = 15 * 60_000
MOST_WAITING = 2000  # codes on show, on the whole server
CODES_PER_ADDRESS = 100  # in CODE_MS
MOST_SCREENS = 8  # at one table
WRONG_CODES = 10  # by one host, and at one table, in a login window


def _waiting() -> QuerySet[Pairing]:
    """A code that ends later than a fresh one would was made before the clock went back."""
    now = clock.now()
    return Pairing.objects.filter(table=None, expires_at__range=(now + 1, now + CODE_MS + throttle.CLOCKS_DIFFER_MS))


def _current() -> QuerySet[Pairing]:
    paired = Q(table__isnull=False) & ~Q(table__status=Table.Status.CLOSED)
    return Pairing.objects.filter(paired | Q(pk__in=_waiting()))


def lapsed() -> QuerySet[Pairing]:
    return Pairing.objects.exclude(pk__in=_current())


def pairing_for(screen: str | None, address: str) -> Pairing | None:
    """This TV's pairing, or else a new one, with a new secret. None if too many codes have been asked for."""
    if screen and (found := _current().filter(screen=screen).select_related("table").first()):
        return found
    with db.writing():
        allowance = throttle.Allowance(f"pairings {address}", CODES_PER_ADDRESS, CODE_MS)
        if _waiting().count() >= MOST_WAITING or not allowance.take():
            return None
        while Pairing.objects.filter(code=(code := codes.random_code())).exists():
            pass
        return Pairing.objects.create(code=code, screen=secrets.token_hex(16), expires_at=clock.now() + CODE_MS)


def pair(transaction: TableTransaction, actor: str, host: int, typed: str) -> None:
    table, code = transaction.table, codes.read_code(typed)
    if Pairing.objects.filter(code=code, table=table).exists():
        return
    if len(table.screens) >= MOST_SCREENS:
        raise Refusal("not_allowed", f"A table can have {MOST_SCREENS} TVs at most.", reason="too_many_screens")
    guessers = (f"tv codes by {host}", f"tv codes at {table.pk}")
    attempt = throttle.Attempt([throttle.Allowance(who, WRONG_CODES, throttle.LOGIN_WINDOW_MS) for who in guessers])
    if not attempt.allowed:
        raise Refusal("not_allowed", "Too many wrong codes. Try again in 15 minutes.", reason="too_many_guesses")
    if not _waiting().filter(code=code).update(table=table):
        raise Refusal("bad_request", "No TV is showing that code.", reason="wrong_tv_code")
    attempt.succeeded()
    _set_screens(transaction, actor, "pair TV", [*table.screens, Pairing.objects.get(code=code).screen])


def unpair(transaction: TableTransaction, actor: str) -> None:
    """All of them, since a host cannot tell one from another."""
    if transaction.table.screens:
        Pairing.objects.filter(table=transaction.table).delete()
        _set_screens(transaction, actor, "unpair TVs", [])
        events.recheck(table=transaction.table.pk)


def leave(screen: str) -> None:
    """At the TV's own wish, so that it can be paired with another table."""
    for table in list(Pairing.objects.filter(screen=screen, table__isnull=False).values_list("table", flat=True)):
        with lock_table(table) as transaction:
            Pairing.objects.filter(screen=screen).delete()
            _set_screens(
                transaction, "a TV", "unpair TV", [other for other in transaction.table.screens if other != screen]
            )


def _set_screens(transaction: TableTransaction, actor: str, action: str, screens: list[str]) -> None:
    """The log gets their number, never their secrets."""
    audit_log.log(
        actor, action, {"TVs": len(transaction.table.screens)}, {"TVs": len(screens)}, table=transaction.table
    )
    transaction.set(screens=screens)
    transaction.announce_table()
