"""What hosts, members and the operator decide about a club."""

from datetime import datetime

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from table.models import Club, HouseRules, Member, Table
from table.rules.traits import TRAITS
from table.services.clubs import games, seasons
from table.services.clubs.schedule import Game, Schedule, moment_of, spelt
from table.services.common import audit_log, clock, db
from table.services.play.transactions import TableTransaction, lock_table, next_game_of
from table.services.tables import controls, course
from table.services.tables.invitations import LEAST_FOR_AN_ADDRESS

GAMES_LISTED = 10
USUAL_HANDS = 14
MOST_YEARS_AHEAD = 5
LEAST_APART_MS = 30 * 60_000
CHANGES_KEPT_MS = 60 * clock.DAY_MS  # for the calendar feed, which looks back


def set_schedule(table_id: int, actor: str, schedule: Schedule, season_length: str = "") -> None:
    """Makes the table a club if it is not one yet, and wakes a dormant one."""
    now, first_at = clock.now(), moment_of(schedule.first, schedule.zone)
    _check_not_too_far(first_at)
    if not schedule.games(now - games.WAITS_MS, 1):
        raise ValidationError(_("That time has passed."))
    with db.writing():
        rules = HouseRules.objects.select_for_update().first() or HouseRules()
        with lock_table(table_id) as transaction:
            table = transaction.table
            club = games.club_of(transaction.table) if table.is_club else Club(table=table)
            _check_allowed(table, rules, needs_room=club.dormant or not table.is_club)
            if table.is_club and schedule == as_offered(club):  # counting afresh would lose a moved game, or the 31st
                schedule = Schedule.of(club)
            is_elsewhere = table.is_club and schedule.zone != club.time_zone
            club.first_game, club.time_zone, club.repeat = spelt(schedule.first), schedule.zone, schedule.repeat
            if is_elsewhere:
                seasons.set_length(club, club.season_length)
            club.changes = {key: moved_to for key, moved_to in club.changes.items() if schedule.has(key)}
            club.active_at, club.dormant = max(now, first_at), False
            after = {"first game": club.first_game, "time zone": club.time_zone, "repeat": club.repeat}
            audit_log.log(actor, "set schedule", {}, after, table=table)
            if not table.is_club:
                _found(transaction, actor, club, season_length)
            games.follow_change(transaction, club)


def as_offered(club: Club) -> Schedule | None:
    """For the form: the schedule, beginning with its next regular game."""
    regular = next(Schedule.of(club).regular_games(games.horizon(club)), None)
    return regular and Schedule(datetime.fromisoformat(regular.key), club.time_zone, club.repeat)


def _check_not_too_far(moment: int) -> None:
    if moment > clock.now() + MOST_YEARS_AHEAD * 366 * clock.DAY_MS:
        raise ValidationError(_("A game can be %(most)d years ahead at most.") % {"most": MOST_YEARS_AHEAD})


def _check_allowed(table: Table, rules: HouseRules, *, needs_room: bool) -> None:
    if table.status == Table.Status.CLOSED:
        raise ValidationError(_("This table is closed."))
    if table.practice:
        raise ValidationError(_("A game with the computer cannot be a club. Host a table first."))
    if needs_room:
        running = Table.objects.unclosed().filter(club__dormant=False)
        share = max(rules.clubs // 2, LEAST_FOR_AN_ADDRESS)
        if (
            not rules.hosting
            or running.count() >= rules.clubs
            or running.filter(made_from=table.made_from).count() >= share
        ):
            raise ValidationError(_("This server has no room for another club just now."))


def _found(transaction: TableTransaction, actor: str, club: Club, season_length: str) -> None:
    club.season_length = season_length or club.season_length
    club.save()
    controls.change(transaction, actor, "make club", is_club=True)
    seasons.enter_all(club)
    if not (game := next_game_of(transaction.table)).tournament_rounds and not game.minutes:  # it would have no winner
        kind = "party" if TRAITS[game.style].house_banked else "rounds"
        course.choose_next_game(transaction, actor, format=kind, tournament_rounds=USUAL_HANDS)


def changeable_games(club: Club) -> list[Game]:
    is_stopped = club.paused or club.dormant
    return [] if is_stopped else Schedule.of(club).games(games.horizon(club), GAMES_LISTED, skipped_too=True)


def skip_game(transaction: TableTransaction, actor: str, key: str) -> None:
    _change_game(transaction, actor, "skip game", key, {key: None})


def restore_game(transaction: TableTransaction, actor: str, key: str) -> None:
    _change_game(transaction, actor, "restore game", key, {})


def move_game(transaction: TableTransaction, actor: str, key: str, to: datetime) -> None:
    _change_game(transaction, actor, "move game", key, {} if spelt(to) == key else {key: spelt(to)})


def _change_game(
    transaction: TableTransaction, actor: str, action: str, key: str, change: dict[str, str | None]
) -> None:
    club, now = games.club_of(transaction.table), transaction.context.now
    if key not in (game.key for game in changeable_games(club)):
        raise ValidationError(_("That game is no longer to come. Here is the schedule as it is now."))

    def moment(local: str) -> int:
        return moment_of(datetime.fromisoformat(local), club.time_zone)

    others = {
        other: moved_to
        for other, moved_to in club.changes.items()
        if other != key and max(moment(other), moment(moved_to or other)) > now - CHANGES_KEPT_MS
    }
    if new_time := change.get(key, key):
        _check_new_time(Schedule.of(club)._replace(changes=others | {key: None}), moment(new_time))
    club.changes = others | change
    audit_log.log(actor, action, {"game": key}, {"game": new_time}, table=transaction.table)
    games.follow_change(transaction, club)


def _check_new_time(others: Schedule, at: int) -> None:
    _check_not_too_far(at)
    if at <= clock.now():
        raise ValidationError(_("That time has passed."))
    if any(game.at < at + LEAST_APART_MS for game in others.games(at - LEAST_APART_MS, 1)):
        raise ValidationError(_("Another game is within half an hour of that time."))


def set_season_length(transaction: TableTransaction, actor: str, length: str) -> None:
    club = games.club_of(transaction.table)
    if length != club.season_length:
        audit_log.log(actor, "set seasons", {"length": club.season_length}, {"length": length}, table=club.table)
        seasons.set_length(club, length)
        games.follow_change(transaction, club)


def end_season(transaction: TableTransaction, actor: str, number: int) -> None:
    club = games.club_of(transaction.table)
    if club.seasons.filter(number=number, is_over=False).update(ends_at=transaction.context.now):
        audit_log.log(actor, "end season", {}, {"season": number}, table=club.table)
        games.follow_change(transaction, club)


def set_paused(transaction: TableTransaction, actor: str, *, paused: bool) -> bool:
    """By the operator. False if it was so already. A game in play goes on."""
    club = games.club_of(transaction.table)
    if club.paused == paused:
        return False
    audit_log.log(actor, "pause club" if paused else "resume club", {}, {}, table=club.table)
    club.paused, club.active_at = paused, max(club.active_at, transaction.context.now)
    games.follow_change(transaction, club)
    return True


def say_coming(member: Member, game_at: int, *, coming: bool) -> None:
    with db.writing():
        if not Club.objects.filter(pk=member.table_id, game_at=game_at).exists():
            raise ValidationError(_("That game is no longer to come. Here is the schedule as it is now."))
        Member.objects.filter(pk=member.pk).update(coming_to=game_at if coming else None)
