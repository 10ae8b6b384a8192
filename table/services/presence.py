"""Who is at which table, across processes."""

from collections.abc import Collection

from django.db.models import Count, F, QuerySet, Sum

from table.game import frames, gate
from table.game.deadlines import SKEW_MS
from table.game.frames import parts
from table.models import Table, Visit, Watch
from table.services import clock, db, holdings

WATCH_MS = 4000
PEOPLE_PER_PAGE = 500


def watches() -> QuerySet[Watch]:
    return Watch.objects.filter(expires_at__range=_unexpired())


def _unexpired() -> tuple[int, int]:
    """A mark that ends later than a fresh one would was left before the clock went back."""
    return clock.now() + 1, clock.now() + WATCH_MS + SKEW_MS


def visits(table: int) -> QuerySet[Visit]:
    return Visit.objects.filter(watch__in=watches().filter(table=table))


def is_watched(table: int) -> bool:
    first, last = _unexpired()
    which = f"table_id = {table:d} AND expires_at BETWEEN {first:d} AND {last:d}"
    return bool(db.select(f"SELECT 1 FROM table_watch WHERE {which}"))


def _mark(process: str, table: int, **fields: int) -> Watch:
    watch, _ = Watch.objects.get_or_create(table_id=table, process=process, defaults={"expires_at": 0})
    Watch.objects.filter(pk=watch.pk).update(expires_at=clock.now() + WATCH_MS, changes=F("changes") + 1, **fields)
    return watch


def _add_visits(watch: Watch, players: Collection[int]) -> None:
    db.insert(Visit, [{"watch_id": watch.pk, "player_id": player, "arrived_at": clock.now()} for player in players])


def arrive(process: str, table: int, players: set[int]) -> None:
    with db.writing():
        watch = _mark(process, table)
        _add_visits(watch, players - set(watch.visits.filter(player__in=players).values_list("player", flat=True)))


def report(process: str, table: int, players: set[int], spectators: int, *, unanswering: int = 0) -> None:
    """Make the stored picture of one process's sockets at one table exact.

    Sockets that have stopped answering count as nobody, but may still be listening, so they keep the table awake.
    """
    with db.writing():
        if not players and not spectators and not unanswering:
            Watch.objects.filter(process=process, table=table).delete()
            return
        watch = _mark(process, table, spectators=spectators)
        stored = set(watch.visits.values_list("player", flat=True))
        if gone := stored - players:
            watch.visits.filter(player__in=gone).delete()
        _add_visits(watch, players - stored)


def renew(process: str) -> int:
    with db.writing():
        return Watch.objects.filter(process=process).update(expires_at=clock.now() + WATCH_MS)


def withdraw(process: str) -> None:
    with db.writing():
        Watch.objects.filter(process=process).delete()


def head_counts(tables: Collection[int]) -> dict[int, tuple[int, int]]:
    """Players and spectators at each table."""
    live = watches().filter(table__in=tables)
    spectators = dict(live.values_list("table").annotate(Sum("spectators")))
    by_table = Visit.objects.filter(watch__in=live).values_list("watch__table")
    players = dict(by_table.annotate(Count("player", distinct=True)))
    return {table: (players.get(table, 0), spectators.get(table, 0)) for table in tables}


def _computers(table: Table) -> list[int]:
    """They are shown as there, but are no visit: they keep no table awake."""
    members = table.members.filter(removed=False).exclude(player__way="").order_by("player_id")
    return list(members.values_list("player", flat=True)) if table.is_private else []


def frame(table: int) -> frames.WireFrame:
    with db.reading():
        players, spectators = head_counts([table])[table]
        earliest = visits(table).order_by("pk").values_list("player", flat=True)[: 2 * gate.NAMED_BETTORS]
        row, game = holdings.game_at(table)
        first = holdings.of(row, game, list(dict.fromkeys(earliest))[: gate.NAMED_BETTORS])
        computers = holdings.of(row, game, _computers(row))
    return frames.wire(gate.present(game, players, spectators, first, computers))


def people(table: int, after: int) -> tuple[list[parts.Bettor], int | None]:
    """One page of everyone who is there, by id, and the `after` of the next page."""
    with db.reading():
        there = visits(table).filter(player__gt=after).order_by("player_id").values_list("player", flat=True)
        row, game = holdings.game_at(table)
        computers = [player for player in _computers(row) if player > after]
        players = sorted([*there.distinct()[: PEOPLE_PER_PAGE + 1], *computers])[: PEOPLE_PER_PAGE + 1]
        page = [gate.bettor(game, holding) for holding in holdings.of(row, game, players[:PEOPLE_PER_PAGE])]
    return page, players[-2] if len(players) > PEOPLE_PER_PAGE else None
