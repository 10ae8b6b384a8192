"""A club's next game: it comes near, opens, and starts by itself or is called off.

`keep_time` does whatever the clock and the table call for, under the table's lock. So it may run any number of times,
in any process, and a game still starts once.
"""

from django.forms import model_to_dict

from table.models import Club, Table
from table.services.clubs import notices, seasons
from table.services.clubs.schedule import Game, Schedule
from table.services.common import audit_log, clock, db, events
from table.services.play.transactions import TableTransaction, lock_table
from table.services.status import presence
from table.services.tables import controls, course
from table.services.tournaments.room import TableRoom

ACTOR = "the club's schedule"
NEAR_MS = clock.HOUR_MS
OPENS_MS = WAITS_MS = 10 * 60_000
GATHERING_MS = 60_000  # the least that a game is open before it starts, and that the last one's podium is shown
ABANDONED_MS = clock.HOUR_MS
IDLE_MS = 90 * clock.DAY_MS


def due() -> list[int]:
    """One look into an index, however many clubs sleep."""
    sql = "SELECT table_id FROM table_club WHERE due_at <= %s ORDER BY due_at"
    return [table for (table,) in db.run(sql, clock.now())]


def look(table: int) -> None:
    with lock_table(table) as transaction:
        keep_time(transaction)


def is_at_hand(table: Table) -> bool:
    return table.next_start is not None and clock.now() >= table.next_start - OPENS_MS


def upcoming(club: Club, most: int) -> list[Game]:
    is_planned = club.game_at is not None and club.table.status != Table.Status.CLOSED
    return Schedule.of(club).games((club.game_at or 0) - 1, most) if is_planned else []


def horizon(club: Club) -> int:
    """The games after this moment are still to be played."""
    passed = max(clock.now() - WAITS_MS, club.settled_at)
    return min(passed, club.game_at - 1) if club.stage == Club.Stage.OPEN and club.game_at else passed


def club_of(table: Table) -> Club:
    club = Club.objects.get(pk=table.pk)
    club.table = table
    return club


def keep_time(transaction: TableTransaction) -> None:
    club = club_of(transaction.table)
    before = model_to_dict(club)
    _advance(transaction, club)
    if model_to_dict(club) != before:
        club.save()


def follow_change(transaction: TableTransaction, club: Club) -> None:
    """Stores a club whose schedule or standing has been changed."""
    announced = club.game_at if club.stage != Club.Stage.AHEAD else None
    _await_next(transaction, club)
    if announced and announced != club.game_at:
        notices.called_off(club, announced)
    _advance(transaction, club)
    club.save()


def note_result(transaction: TableTransaction) -> None:
    table, club = transaction.table, club_of(transaction.table)
    game = seasons.enter(club, table.tournaments.get(number=table.tournament_number))
    if game.people:
        club.active_at = max(club.active_at, transaction.context.now)
        notices.result(club, game)
    follow_change(transaction, club)


def _advance(transaction: TableTransaction, club: Club) -> None:
    now = transaction.context.now
    is_forsaken = now >= club.active_at + IDLE_MS and club.stage != Club.Stage.OPEN and not club.paused
    if not club.dormant and (is_forsaken or transaction.table.status == Table.Status.CLOSED):
        audit_log.log(ACTOR, "stop scheduling", {}, {}, table=transaction.table)
        club.dormant = True
        _await_next(transaction, club)
    while club.game_at and _is_settled(transaction, club, club.game_at):
        club.settled_at, club.stage = club.game_at, Club.Stage.AHEAD
        _await_next(transaction, club)
        if club.was_called_off:
            notices.called_off(club, club.settled_at)
    moments = [
        seasons.close_ended(club),
        _end_if_abandoned(transaction, club),
        *_moments_of_next_game(transaction.table, club),
    ]
    if not club.dormant:
        moments.append(club.active_at + IDLE_MS)
    club.due_at = min((moment for moment in moments if moment and moment > now), default=None)


def _last_played_at(transaction: TableTransaction, club: Club) -> int:
    return max([club.settled_at, *(opened_at for _, opened_at in transaction.state.recent)])


def _end_if_abandoned(transaction: TableTransaction, club: Club) -> int | None:
    """Or one member could come back days later, and win it alone. Returns when to look again."""
    table, ends_at = transaction.table, _last_played_at(transaction, club) + ABANDONED_MS
    if table.status != Table.Status.OPEN or not transaction.format.traits.ends:
        return None
    if transaction.context.now >= ends_at and not presence.is_watched(table.pk):
        course.restart(transaction, ACTOR)
    return ends_at


def _await_next(transaction: TableTransaction, club: Club) -> None:
    following = [] if club.paused or club.dormant else Schedule.of(club).games(horizon(club), 1)
    if (game_at := following[0].at if following else None) != club.game_at:
        club.game_at, club.stage = game_at, Club.Stage.AHEAD
        _set_start(transaction, game_at)


def _set_start(transaction: TableTransaction, moment: int | None) -> None:
    if moment != transaction.table.next_start:
        transaction.set(next_start=moment)
        transaction.announce_table()


def _moments_of_next_game(table: Table, club: Club) -> list[int]:
    """Its start is not among them: that needs people, and so the table's dealer is awake to make it."""
    at = table.next_start
    return [at - NEAR_MS, at - OPENS_MS, at + WAITS_MS] if at and club.game_at else []


def _is_settled(transaction: TableTransaction, club: Club, game_at: int) -> bool:
    """Takes the game as far as it can go now. True once it has started, or has been called off."""
    table, now = transaction.table, transaction.context.now
    starts_at, is_open = table.next_start or game_at, club.stage == Club.Stage.OPEN
    if is_open and table.status != Table.Status.WAITING:  # a host has started it
        club.was_called_off, club.active_at = False, now
    elif now >= starts_at + WAITS_MS:
        audit_log.log(ACTOR, "call game off", {}, {}, table=table)
        club.was_called_off = True
    elif is_open and now >= starts_at and _has_two_people(transaction):
        controls.resume(transaction, ACTOR)
        club.was_called_off, club.active_at = False, now
    else:
        _prepare(transaction, club, game_at)
        return False
    return True


def _prepare(transaction: TableTransaction, club: Club, game_at: int) -> None:
    now = transaction.context.now
    if club.stage != Club.Stage.OPEN and now >= game_at - OPENS_MS and not _is_in_use(transaction, club):
        course.restart(transaction, ACTOR)
        _count_in_those_who_withdrew(transaction.table)
        club.stage = Club.Stage.OPEN
        _set_start(transaction, max(game_at, now + GATHERING_MS))
        notices.opened(club, WAITS_MS)
    elif club.stage == Club.Stage.AHEAD and game_at - NEAR_MS <= now < game_at - OPENS_MS:
        club.stage = Club.Stage.NEAR
        notices.near(club)


def _count_in_those_who_withdrew(table: Table) -> None:
    """That was from the last game. A host's choice to only host stands."""
    withdrawn = table.members.filter(sits_out=True).exclude(player__in=filter(None, [table.host_id, *table.cohosts]))
    if withdrawn.update(sits_out=False):
        events.recheck(table=table.pk)


def _has_two_people(transaction: TableTransaction) -> bool:
    people = set(TableRoom(transaction.table).present()) - transaction.state.computers.keys()
    return len(people) >= 2


def _is_in_use(transaction: TableTransaction, club: Club) -> bool:
    """By a game that people are still playing, or whose podium they are looking at. Any other is abandoned."""
    table, state, now = transaction.table, transaction.state, transaction.context.now
    if table.paused_by_operator or state.live_play:
        return True
    if table.status == Table.Status.WAITING or not transaction.format.traits.ends or not presence.is_watched(table.pk):
        return False
    if table.status == Table.Status.FINISHED:
        return table.tournaments.filter(number=table.tournament_number, ended_at__gt=now - GATHERING_MS).exists()
    return now < _last_played_at(transaction, club) + ABANDONED_MS
