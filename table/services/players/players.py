"""A player's life: joining, renaming, a password, leaving for good."""

import secrets
from collections.abc import Iterator
from operator import attrgetter

from django.contrib.auth.hashers import UNUSABLE_PASSWORD_PREFIX, make_password
from django.db import IntegrityError

from table.game import frames, gate
from table.game.state import Person
from table.models import ChatLine, Member, Player, Table, Visit, Wager
from table.services.common import clock, db, events
from table.services.identity import member_names, nicknames
from table.services.money.ledger import WELCOME_CHIPS, Ledger, public_house
from table.services.play.transactions import TableTransaction, lock_table
from table.services.tables.members import names

_COLUMNS = [field.attname for field in Player._meta.concrete_fields if not field.primary_key]


def join(typed: str, *, site_wide: bool = True) -> Player:
    """Unless it is `site_wide`, the name is not claimed, and each private table judges it for itself."""
    nickname, now = nicknames.clean(typed), clock.now()
    password = UNUSABLE_PASSWORD_PREFIX + secrets.token_hex(20)
    name = nicknames.claim(nickname) if site_wide else nicknames.unclaimed(nickname)
    player = Player(**name, password=password, joined_at=now, seen_at=now)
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


def ids_of(account: Player) -> set[int]:
    """Its own, and those under which it plays at places that were tied to it."""
    return {account.pk, *Member.objects.filter(owner=account).values_list("player", flat=True)}


def recheck(account: Player) -> None:
    for player in sorted(ids_of(account)):
        events.recheck(player=player)


def _seats_of(player: int) -> Iterator[TableTransaction]:
    """A transaction at each table where this player has a seat or waits for one."""
    for table in list(Table.objects.filter(awake=True).order_by("pk")):
        circle = table.public_state().circle
        if circle and any(who and who.player == player for who in (*circle.seats, *circle.waiting)):
            with lock_table(table.pk) as transaction:
                if player in transaction.style.seated_players(transaction.state):
                    yield transaction


def leave_seats(account: Player) -> None:
    tied = dict(Member.objects.filter(owner=account).values_list("table", "player"))
    for player in ids_of(account):
        for transaction in _seats_of(player):
            if player in (account.pk, tied.get(transaction.table.pk)):
                transaction.style.leave(transaction.context, player)


def store_nickname(player: Player, typed: str, *, imposed: bool = True) -> None:
    """For the whole site. Unless the player chose it, they are told that the operator did."""
    columns = nicknames.claim(nicknames.clean(typed), player) | {"name_imposed": imposed}
    try:
        with db.writing():
            Player.objects.filter(pk=player.pk).update(**columns)
            if player.has_site_name:
                nicknames.note_former(player, taken_away=imposed)
            vars(player).update(columns)
            announce_name(player)
    except IntegrityError:
        raise nicknames.taken() from None


def announce_name(player: Player) -> None:
    """At every public table whose open pages may be showing the old one."""
    frame = frames.wire(frames.Renamed(*gate.person(player.person), player.name_imposed))
    tables = (
        ChatLine.objects.filter(player=player, table__invitation=None)
        .values_list("table")
        .union(
            Wager.objects.filter(player=player, table__invitation=None).values_list("table"),
            Visit.objects.filter(player=player, watch__table__invitation=None).values_list("watch__table"),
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


def carry_name_to_tables(player: Player, before: str, *, imposed: bool = False) -> None:
    """The operator's choice goes to all their places. Their own goes where they had the old name and may change it."""
    for transaction in _seats_of(player.pk):
        if not transaction.table.is_private:
            transaction.style.rename(transaction.context, player.person)
    places = Member.objects.filter(owner=player).select_related("player")
    for table in list(places.order_by("table").values_list("table", flat=True)):
        with lock_table(table) as transaction:
            for member in places.filter(table=table):
                nickname = member_names.nearest(transaction.table, player.nickname, member.player_id)
                follows = member.nickname == before and nickname == player.nickname
                if imposed or (follows and names.is_own_to_change(transaction.table, member)):
                    names.store(transaction, member, nickname, imposed=imposed)


def take_site_name(player: Player, typed: str) -> None:
    """For someone who has played only at private tables, where their names stay as they are."""
    if not player.has_site_name:
        store_nickname(player, typed, imposed=False)


def rename(player: Player, typed: str) -> None:
    before = player.nickname
    if nicknames.clean(typed) == before and player.has_site_name:
        return
    with db.writing():
        names.count_own_change(str(player.pk))
        store_nickname(player, typed, imposed=False)
    if player.nickname != before:
        carry_name_to_tables(player, before)


def choose_colour(transaction: TableTransaction, who: Person, colour: int) -> None:
    """For the whole account, unless the place has gone to someone who may not be that account's player."""
    place = transaction.table.members.filter(player=who.id)
    if not place.exclude(key=None, link=None, owner=who.id).update(colour=colour):
        place.update(colour=None)
        Player.objects.filter(pk=who.id).update(colour=colour)
    if who.id in transaction.style.seated_players(transaction.state):
        transaction.style.rename(transaction.context, Person(who.id, who.nickname, colour))
    events.recheck(player=who.id)


def store_password(player: Player, hashed: str, *, imposed: bool = True) -> None:
    """Every other session, and every open socket, of this player ends."""
    player.password, player.password_imposed = hashed, imposed
    with db.writing():
        player.save(update_fields=["password", "password_imposed"])
        recheck(player)


def signed_out(player: Player) -> None:
    with db.writing():
        recheck(player)
