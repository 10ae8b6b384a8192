"""Who is at which table, across processes."""

from collections.abc import Collection

from django.db.models import Count, F, QuerySet, Sum

from table.game.state import Frame
from table.game.view import NAMED_BETTORS
from table.models import Visit, Watch
from table.services import clock, db

WATCH_MS = 4000


def watches() -> QuerySet[Watch]:
    return Watch.objects.filter(expires_at__gt=clock.now())


def visits(table: int) -> QuerySet[Visit]:
    return Visit.objects.filter(watch__in=watches().filter(table=table))


def is_watched(table: int) -> bool:
    return bool(db.select(f"SELECT 1 FROM table_watch WHERE table_id = {table:d} AND expires_at > {clock.now():d}"))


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


def report(process: str, table: int, players: set[int], spectators: int) -> None:
    """Make the stored picture of one process's sockets at one table exact."""
    with db.writing():
        if not players and not spectators:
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


def frame(table: int) -> Frame:
    players, spectators = head_counts([table])[table]
    first = visits(table).order_by("pk").values_list("player", "player__nickname")[: 2 * NAMED_BETTORS]
    people = [{"player": player, "nickname": nickname} for player, nickname in dict(first).items()]
    return {"type": "present", "players": players, "spectators": spectators, "people": people[:NAMED_BETTORS]}
