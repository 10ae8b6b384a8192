"""A player's life: joining, renaming, a password, leaving for good."""

import secrets
from collections.abc import Iterator
from operator import attrgetter

from django.contrib.auth.hashers import UNUSABLE_PASSWORD_PREFIX, make_password
from django.core.exceptions import ValidationError
from django.db import IntegrityError
from django.utils.translation import gettext as _

from table.game import frames, gate
from table.game.state import Person
from table.models import ChatLine, Member, Player, Table, Visit, Wager
from table.services.common import clock, db, events, throttle
from table.services.identity import nicknames
from table.services.money.ledger import WELCOME_CHIPS, Ledger, public_house
from table.services.play.transactions import TableTransaction, lock_table

RENAMES_AN_HOUR = 20  # each is sent to everyone at the player's tables
_COLUMNS = [field.attname for field in Player._meta.concrete_fields if not field.primary_key]


def join(typed: str) -> Player:
    nickname, now = nicknames.clean(typed), clock.now()
    password = UNUSABLE_PASSWORD_PREFIX + secrets.token_hex(20)
    player = Player(**nicknames.claim(nickname), password=password, joined_at=now, seen_at=now)
    sql = f"INSERT INTO table_player ({db.quoted(_COLUMNS)}) VALUES ({', '.join(['%s'] * len(_COLUMNS))})"
    with db.joining():
        added = db.run(f"{sql} ON CONFLICT DO NOTHING RETURNING id", *attrgetter(*_COLUMNS)(player))
        if not added:
            raise nicknames.taken()
        player.pk, player._state.adding, player._state.db = added[0][0], False, "default"
        house = db.run("SELECT id FROM table_account WHERE kind = 'public_house'")
        ledger = Ledger(house[0][0] if house else public_house())
        ledger.open_account(player.pk, WELCOME_CHIPS)
        ledger.flush()
    return player


def by_id(player: int) -> Player | None:
    return db.first(Player, "id = %s", player)


def with_password(claimants: list[Player], password: str) -> Player | None:
    if not claimants:
        make_password(password)  # an unknown name takes as long as a wrong password
    return next((player for player in claimants if player.check_password(password)), None)


def note_visit(player: Player) -> bool:
    """At most once a day. Says whether it did."""
    if clock.now() - player.seen_at < clock.DAY_MS:
        return False
    with db.writing():
        Player.objects.filter(pk=player.pk).update(seen_at=clock.now())
    return True


def seats_of(player: Player) -> Iterator[TableTransaction]:
    """A transaction at each table where this player has a seat or waits for one."""
    for table in list(Table.objects.filter(awake=True).order_by("pk")):
        circle = table.public_state().circle
        if circle and any(who and who.player == player.pk for who in (*circle.seats, *circle.waiting)):
            with lock_table(table.pk) as transaction:
                if player.pk in transaction.style.seated_players(transaction.state):
                    yield transaction


def leave_seats(player: Player) -> None:
    for transaction in seats_of(player):
        transaction.style.leave(transaction.context, player.pk)


def store_nickname(player: Player, typed: str, *, imposed: bool = True) -> None:
    """Unless the player chose it, they are told that the operator did."""
    columns = nicknames.claim(nicknames.clean(typed), player) | {"name_imposed": imposed}
    try:
        with db.writing():
            Player.objects.filter(pk=player.pk).update(**columns)
            nicknames.note_former(player, taken_away=imposed)
            vars(player).update(columns)
            announce_name(player)
    except IntegrityError:
        raise nicknames.taken() from None


def announce_name(player: Player) -> None:
    """At every table whose open pages may be showing the old one, and at no other."""
    frame = frames.wire(frames.Renamed(*gate.person(player.person), player.name_imposed))
    tables = (
        Member.objects.filter(player=player)
        .values_list("table")
        .union(
            ChatLine.objects.filter(player=player).values_list("table"),
            Wager.objects.filter(player=player).values_list("table"),
            Visit.objects.filter(player=player).values_list("watch__table"),
        )
    )
    for (table,) in tables:
        events.notify(frame, table=table)
    events.recheck(player=player.pk)


def remind_of_new_name(player: Player) -> None:
    player.name_imposed = True
    with db.writing():
        player.save(update_fields=["name_imposed"])


def dismiss_notice(player: Player) -> None:
    with db.writing():
        Player.objects.filter(pk=player.pk).update(name_imposed=False)


def rename_seats(player: Player) -> None:
    for transaction in seats_of(player):
        transaction.style.rename(transaction.context, player.person)


def rename(player: Player, typed: str) -> None:
    if nicknames.clean(typed) == player.nickname:
        return
    with db.writing():
        if not throttle.Allowance(f"renames {player.pk}", RENAMES_AN_HOUR, clock.HOUR_MS).take():
            raise ValidationError(_("You have changed your nickname many times in the last hour. Try again later."))
        store_nickname(player, typed, imposed=False)
    rename_seats(player)


def choose_colour(transaction: TableTransaction, who: Person, colour: int) -> None:
    Player.objects.filter(pk=who.id).update(colour=colour)
    if who.id in transaction.style.seated_players(transaction.state):
        transaction.style.rename(transaction.context, Person(who.id, who.nickname, colour))
    events.recheck(player=who.id)


def store_password(player: Player, hashed: str, *, imposed: bool = True) -> None:
    """Every other session, and every open socket, of this player ends."""
    player.password, player.password_imposed = hashed, imposed
    with db.writing():
        player.save(update_fields=["password", "password_imposed"])
        events.recheck(player=player.pk)


def signed_out(player: Player) -> None:
    with db.writing():
        events.recheck(player=player.pk)
