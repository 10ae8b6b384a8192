"""A player's totals. Settling writes nothing for them: they are stored now and then, and later rounds are added on."""

import heapq
import zlib
from collections.abc import Iterator
from enum import StrEnum, auto
from functools import lru_cache

import msgspec
from django.db.models import F, Min, Q, QuerySet, Sum
from django.db.models.functions import Coalesce

from table.game.terms import Stakes, Terms
from table.models import Account, HistoryTotals, Member, Round, Wager
from table.services.common import clock, db
from table.services.history import luck
from table.services.history.totals import Totals

ROWS_AT_ONCE = 2000
WORTH_STORING = 200  # rounds
SETTLED_MS = 60_000  # after this, every round that opened before one has been committed too


class Kind(StrEnum):
    PUBLIC = auto()
    PRACTICE = auto()
    PRIVATE = auto()


ByKind = dict[Kind, Totals]


class _Record(msgspec.Struct):
    terms: msgspec.Raw


_read_record, _read_stakes = msgspec.json.Decoder(_Record).decode, msgspec.json.Decoder(Stakes).decode


def tied_places(account: int) -> list[list[int]]:
    tied = Member.objects.filter(owner=account).exclude(player=account).order_by("pk")
    return [list(place) for place in tied.values_list("table", "player")]


def settled_by(account: int) -> QuerySet[Wager]:
    """With those at places that have been tied to this account."""
    own = Q(player=account)
    for table, other in tied_places(account):
        own |= Q(table=table, player=other)
    return Wager.objects.filter(own).exclude(returned=None)


@lru_cache(maxsize=256)
def _prospects(stored_terms: bytes) -> luck.Prospects:
    terms = msgspec.json.decode(stored_terms, type=Terms)
    return luck.prospects_on(terms.decks, terms.paytable)


def _rounds_of(player: int, table: int | None, after: int) -> Iterator[tuple[int, Kind, str, str, bytes]]:
    at_table = [table] if table else []  # in SQL, "this or any" would hide from PostgreSQL how many rows there are
    sql = (
        "SELECT w.round_id, t.invitation IS NULL, t.practice, stakes, returns, record FROM table_wager w"
        " JOIN table_round r ON r.id = w.round_id JOIN table_table t ON t.id = w.table_id"
        f" WHERE w.player_id = %s AND w.round_id > %s{' AND w.table_id = %s' if at_table else ''}"
        f" AND w.returned IS NOT NULL ORDER BY w.round_id LIMIT {ROWS_AT_ONCE}"
    )
    while rows := db.run(sql, player, after, *at_table):
        for round_id, is_public, is_practice, stakes, returns, record in rows:
            kind = Kind.PUBLIC if is_public else Kind.PRACTICE if is_practice else Kind.PRIVATE
            yield round_id, kind, stakes, returns, record
        if len(rows) < ROWS_AT_ONCE:
            return
        after = rows[-1][0]


def _rounds_after(account: int, tied: list[list[int]], after: int) -> Iterator[tuple[int, Kind, str, str, bytes]]:
    """Each id is read apart, since only then does an index give its rounds in order."""
    return heapq.merge(_rounds_of(account, None, after), *(_rounds_of(player, table, after) for table, player in tied))


def _last_safe_round() -> int:
    """Nobody can have another wager on a round up to this one, though tables end their rounds in any order."""
    old = Round.objects.filter(ended_at__lt=clock.now() - SETTLED_MS).order_by("-ended_at")
    safe = old.values_list("pk", flat=True).first() or 0
    return min(safe, Round.objects.filter(ended_at=None).aggregate(first=Min("pk", default=safe + 1))["first"] - 1)


def totals_of(account: int) -> tuple[ByKind, HistoryTotals | None]:
    """Also what is worth storing for next time, which the caller gives to `keep` once it has stopped reading."""
    tied, safe = tied_places(account), _last_safe_round()
    stored = HistoryTotals.objects.filter(player=account).first()
    if not stored or stored.tied_places != tied:
        stored = HistoryTotals(player_id=account, through_round=0, rounds=0, tied_places=tied, totals={})
    totals, through, fresh = msgspec.convert(stored.totals, ByKind), stored.through_round, None

    def as_far_as_safe() -> HistoryTotals | None:
        rounds = sum(each.rounds for each in totals.values())
        if through > safe or rounds < stored.rounds + WORTH_STORING:
            return fresh
        return HistoryTotals(
            player_id=account,
            through_round=through,
            rounds=rounds,
            tied_places=tied,
            totals=msgspec.to_builtins(totals),
        )

    for round_id, kind, stakes, returns, record in _rounds_after(account, tied, through):
        if round_id > safe:
            fresh = as_far_as_safe()
        prospects = _prospects(bytes(_read_record(zlib.decompress(record)).terms))
        totals.setdefault(kind, Totals()).add(_read_stakes(stakes), _read_stakes(returns), prospects)
        through = round_id
    return totals, as_far_as_safe()


def keep(fresh: HistoryTotals | None) -> None:
    if fresh:
        with db.writing():
            row = {field.attname: getattr(fresh, field.attname) for field in HistoryTotals._meta.concrete_fields}
            db.insert(HistoryTotals, [row], replace_on=["player_id"])


def catch_up() -> None:
    """For those who play much and seldom look, so that their page is quick when they do."""
    played = Account.objects.filter(player__way="", rounds__gt=0).values("player").annotate(played=Sum("rounds"))
    behind = played.filter(played__gte=Coalesce(F("player__history_totals__rounds"), 0) + ROWS_AT_ONCE)
    for player in list(behind.values_list("player", flat=True)):
        with db.reading():
            _, fresh = totals_of(player)
        keep(fresh)
