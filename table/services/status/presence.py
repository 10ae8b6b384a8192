"""Who is at which table, across processes."""

from collections.abc import Collection

from django.db.models import QuerySet

from table.game import frames, gate
from table.game.deadlines import SKEW_MS
from table.game.frames import parts
from table.models import Table, Visit, Watch
from table.services.common import clock, db
from table.services.status import holdings

WATCH_MS = 4000
PEOPLE_PER_PAGE = 500

# SQL for the unexpired watches of some tables, and for their visits. Each takes the tables and `*unexpired()`.
LIVE = "table_id IN %s AND expires_at BETWEEN %s AND %s"
_VISITS = f"table_visit v JOIN table_watch w ON w.id = v.watch_id WHERE {LIVE}"


def watches() -> QuerySet[Watch]:
    return Watch.objects.filter(expires_at__range=unexpired())


def unexpired() -> tuple[int, int]:
    """A mark that ends later than a fresh one would was left before the clock went back."""
    return clock.now() + 1, clock.now() + WATCH_MS + SKEW_MS


def visits(table: int) -> QuerySet[Visit]:
    return Visit.objects.filter(watch__in=watches().filter(table=table))


def is_watched(table: int) -> bool:
    return bool(watch_ids(table))


def watch_ids(table: int) -> list[int]:
    return [watch for (watch,) in db.run(f"SELECT id FROM table_watch WHERE {LIVE}", [table], *unexpired())]


def has_any(table: int, players: Collection[int]) -> bool:
    return bool(db.run(f"SELECT 1 FROM {_VISITS} AND player_id IN %s LIMIT 1", [table], *unexpired(), players))


def _mark(process: str, table: int, spectators: int | None = None) -> int:
    [(watch,)] = db.run(
        "INSERT INTO table_watch (table_id, process, spectators, changes, expires_at) VALUES (%s, %s, %s, 1, %s)"
        " ON CONFLICT (table_id, process) DO UPDATE SET changes = table_watch.changes + 1,"
        f" expires_at = excluded.expires_at{'' if spectators is None else ', spectators = excluded.spectators'}"
        " RETURNING id",
        *(table, process, spectators or 0, clock.now() + WATCH_MS),
    )
    return int(watch)


def _visitors(watch: int) -> set[int]:
    return {player for (player,) in db.run("SELECT player_id FROM table_visit WHERE watch_id = %s", watch)}


def _add_visits(watch: int, players: Collection[int]) -> None:
    db.insert(Visit, [{"watch_id": watch, "player_id": player, "arrived_at": clock.now()} for player in players])


def arrive(process: str, table: int, players: set[int]) -> None:
    with db.joining():
        watch = _mark(process, table)
        there = db.run("SELECT player_id FROM table_visit WHERE watch_id = %s AND player_id IN %s", watch, players)
        _add_visits(watch, players.difference(player for (player,) in there))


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
            db.run("DELETE FROM table_visit WHERE watch_id = %s AND player_id IN %s", watch, gone)
        _add_visits(watch, players - stored)


def renew(process: str) -> int:
    with db.writing():
        return Watch.objects.filter(process=process).update(expires_at=clock.now() + WATCH_MS)


def withdraw(process: str) -> None:
    with db.writing():
        Watch.objects.filter(process=process).delete()


def head_counts(tables: Collection[int]) -> dict[int, tuple[int, int]]:
    """Players and spectators at each table."""
    live = (tables, *unexpired())
    spectators = dict(db.run(f"SELECT table_id, SUM(spectators) FROM table_watch WHERE {LIVE} GROUP BY 1", *live))
    players = dict(db.run(f"SELECT table_id, COUNT(DISTINCT player_id) FROM {_VISITS} GROUP BY 1", *live))
    return {table: (players.get(table, 0), spectators.get(table, 0)) for table in tables}


def _computers(table: Table) -> list[int]:
    """They are shown as there, but are no visit: they keep no table awake."""
    which = "m.table_id = %s AND m.admission = 'inside' AND p.way <> ''"
    found = f"SELECT p.id FROM table_member m JOIN table_player p ON p.id = m.player_id WHERE {which} ORDER BY 1"
    return [player for (player,) in db.run(found, table.pk)] if table.is_private else []


def _sitting_out(table: Table, among: list[int]) -> list[int]:
    found = "SELECT player_id FROM table_member WHERE table_id = %s AND player_id IN %s AND sits_out"
    return [player for (player,) in db.run(found, table.pk, among)] if table.is_private and among else []


def frame(table: int) -> frames.WireFrame:
    with db.reading():
        players, spectators = head_counts([table])[table]
        sql = f"SELECT player_id FROM {_VISITS} ORDER BY v.id LIMIT %s"
        earliest = db.run(sql, [table], *unexpired(), 2 * gate.NAMED_BETTORS)
        row, readout = holdings.game_at(table)
        game = readout.public
        first = holdings.of(row, game, list(dict.fromkeys(player for (player,) in earliest))[: gate.NAMED_BETTORS])
        computers = holdings.of(row, game, _computers(row))
        sitting_out = _sitting_out(row, [each.person.id for each in first])
    return frames.wire(gate.present(game, players, spectators, first, computers, sitting_out))


def people(table: int, after: int) -> tuple[list[parts.Bettor], int | None]:
    """One page of everyone who is there, by id, and the `after` of the next page."""
    with db.reading():
        there = visits(table).filter(player__gt=after).order_by("player_id").values_list("player", flat=True)
        row, readout = holdings.game_at(table)
        game = readout.public
        computers = [player for player in _computers(row) if player > after]
        players = sorted([*there.distinct()[: PEOPLE_PER_PAGE + 1], *computers])[: PEOPLE_PER_PAGE + 1]
        page = [gate.bettor(game, holding) for holding in holdings.of(row, game, players[:PEOPLE_PER_PAGE])]
    return page, players[-2] if len(players) > PEOPLE_PER_PAGE else None
