"""Who is at which table, across processes."""

from collections.abc import Collection

from django.db.models import QuerySet

from table.game import frames, gate
from table.game.deadlines import SKEW_MS
from table.game.frames import parts
from table.models import Table, Visit, Watch
from table.services.common import clock, db, statements
from table.services.status import holdings

WATCH_MS = 4000
PEOPLE_PER_PAGE = 500


def watches() -> QuerySet[Watch]:
    return Watch.objects.filter(expires_at__range=unexpired())


def unexpired() -> tuple[int, int]:
    """A mark that ends later than a fresh one would was left before the clock went back."""
    return clock.now() + 1, clock.now() + WATCH_MS + SKEW_MS


def visits(table: int) -> QuerySet[Visit]:
    return Visit.objects.filter(watch__in=watches().filter(table=table))


def live_at(tables: Collection[int]) -> str:
    """The SQL condition for the unexpired watches of these tables."""
    return "table_id {} AND expires_at BETWEEN {:d} AND {:d}".format(db.among(tables), *unexpired())


def _visits_at(tables: Collection[int]) -> str:
    return f"table_visit v JOIN table_watch w ON w.id = v.watch_id WHERE {live_at(tables)}"


def is_watched(table: int) -> bool:
    return bool(watch_ids(table))


def watch_ids(table: int) -> list[int]:
    return [watch for (watch,) in db.select(f"SELECT id FROM table_watch WHERE {live_at([table])}")]


def has_any(table: int, players: Collection[int]) -> bool:
    return bool(db.select(f"SELECT 1 FROM {_visits_at([table])} AND player_id {db.among(players)} LIMIT 1"))


def _mark(process: str, table: int, spectators: int | None = None) -> int:
    [(watch,)] = statements.run(
        "INSERT INTO table_watch (table_id, process, spectators, changes, expires_at) VALUES (%s, %s, %s, 1, %s)"
        " ON CONFLICT (table_id, process) DO UPDATE SET changes = table_watch.changes + 1,"
        f" expires_at = excluded.expires_at{'' if spectators is None else ', spectators = excluded.spectators'}"
        " RETURNING id",
        *(table, process, spectators or 0, clock.now() + WATCH_MS),
    )
    return int(watch)


def _visitors(watch: int, which: str = "true") -> set[int]:
    return {
        player for (player,) in db.select(f"SELECT player_id FROM table_visit WHERE watch_id = {watch:d} AND {which}")
    }


def _add_visits(watch: int, players: Collection[int]) -> None:
    db.insert(Visit, [{"watch_id": watch, "player_id": player, "arrived_at": clock.now()} for player in players])


def arrive(process: str, table: int, players: set[int]) -> None:
    with statements.writing():
        watch = _mark(process, table)
        _add_visits(watch, players - _visitors(watch, f"player_id {db.among(players)}"))


def report(process: str, table: int, players: set[int], spectators: int, *, unanswering: int = 0) -> None:
    """Make the stored picture of one process's sockets at one table exact.

    Sockets that have stopped answering count as nobody, but may still be listening, so they keep the table awake.
    """
    with db.writing():
        if not players and not spectators and not unanswering:
            Watch.objects.filter(process=process, table=table).delete()
            return
        watch = _mark(process, table, spectators)
        stored = _visitors(watch)
        if gone := stored - players:
            db.execute(f"DELETE FROM table_visit WHERE watch_id = {watch:d} AND player_id {db.among(gone)}")
        _add_visits(watch, players - stored)


def renew(process: str) -> int:
    with db.writing():
        return Watch.objects.filter(process=process).update(expires_at=clock.now() + WATCH_MS)


def withdraw(process: str) -> None:
    with db.writing():
        Watch.objects.filter(process=process).delete()


def head_counts(tables: Collection[int]) -> dict[int, tuple[int, int]]:
    """Players and spectators at each table."""
    watching = f"SELECT table_id, SUM(spectators) FROM table_watch WHERE {live_at(tables)} GROUP BY 1"
    spectators = dict(db.select(watching))
    players = dict(db.select(f"SELECT table_id, COUNT(DISTINCT player_id) FROM {_visits_at(tables)} GROUP BY 1"))
    return {table: (players.get(table, 0), spectators.get(table, 0)) for table in tables}


def _computers(table: Table) -> list[int]:
    """They are shown as there, but are no visit: they keep no table awake."""
    which = f"m.table_id = {table.pk:d} AND NOT m.removed AND p.way <> ''"
    found = f"SELECT p.id FROM table_member m JOIN table_player p ON p.id = m.player_id WHERE {which} ORDER BY 1"
    return [player for (player,) in db.select(found)] if table.is_private else []


def frame(table: int) -> frames.WireFrame:
    with db.reading():
        players, spectators = head_counts([table])[table]
        earliest = db.select(
            f"SELECT player_id FROM {_visits_at([table])} ORDER BY v.id LIMIT {2 * gate.NAMED_BETTORS}"
        )
        row, game = holdings.game_at(table)
        first = holdings.of(row, game, list(dict.fromkeys(player for (player,) in earliest))[: gate.NAMED_BETTORS])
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
