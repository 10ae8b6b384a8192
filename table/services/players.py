"""A player's life: joining, renaming, a password, leaving for good."""

import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from operator import attrgetter

from django.contrib.auth.hashers import UNUSABLE_PASSWORD_PREFIX, make_password
from django.core.exceptions import ValidationError
from django.db import IntegrityError
from django.utils.translation import gettext as _

from table.game import computer
from table.game.books import Reason
from table.game.gate.names import FORMER_PLAYER
from table.game.state import Person
from table.models import Account, ChatLine, Member, Player, Table
from table.services import actions, betting, clock, controls, db, news, statements, text
from table.services.ledger import WELCOME_CHIPS, Ledger, public_house
from table.services.sitting import Sitting, at_table

_COLUMNS = [field.attname for field in Player._meta.concrete_fields]


def clean_nickname(typed: str) -> str:
    too_long = ValidationError(
        _("A nickname can have %(most)d characters at most.") % {"most": text.NICKNAME_CHARACTERS}
    )
    if len(typed) > text.MOST_TYPED_NAME:
        raise too_long
    nickname = text.tidy(typed)
    if not text.is_visible(nickname):
        raise ValidationError(_("Choose a nickname that others can see."))
    if len(nickname) > text.NICKNAME_CHARACTERS:
        raise too_long
    if computer.is_reserved(text.fold(nickname)):
        raise ValidationError(_("That name belongs to a computer player. Try another."))
    return nickname


def taken() -> ValidationError:
    return ValidationError(_("That nickname is taken. Try another."), code="taken")


@contextmanager
def _claiming_nickname() -> Iterator[None]:
    try:
        with db.writing():
            yield
    except IntegrityError:
        raise taken() from None


def join(typed: str) -> Player:
    nickname, now = clean_nickname(typed), clock.now()
    password = UNUSABLE_PASSWORD_PREFIX + secrets.token_hex(20)
    player = Player(nickname=nickname, nickname_key=text.fold(nickname), password=password, joined_at=now, seen_at=now)
    columns = [name for name in _COLUMNS if name != "id"]
    sql = f"INSERT INTO table_player ({db.quoted(columns)}) VALUES ({', '.join(['%s'] * len(columns))})"
    with statements.writing():
        added = statements.run(f"{sql} ON CONFLICT DO NOTHING RETURNING id", *attrgetter(*columns)(player))
        if not added:
            raise taken()
        player.pk, player._state.adding, player._state.db = added[0][0], False, "default"
        house = statements.run("SELECT id FROM table_account WHERE kind = 'public_house'")
        ledger = Ledger(house[0][0] if house else public_house())
        ledger.open_account(player.pk, WELCOME_CHIPS)
        ledger.flush()
    return player


def by_id(player: int) -> Player | None:
    rows = db.select(f"SELECT {db.quoted(_COLUMNS)} FROM table_player WHERE id = {player:d}")
    return Player.from_db("default", _COLUMNS, rows[0]) if rows else None


def find(nickname: str, password: str) -> Player | None:
    player = Player.objects.filter(nickname_key=text.fold(nickname)).first()
    if not player:
        make_password(password)  # an unknown name takes as long as a wrong password
    return player if player and player.check_password(password) else None


def note_visit(player: Player) -> bool:
    """At most once a day. Says whether it did."""
    if clock.now() - player.seen_at < clock.DAY_MS:
        return False
    with db.writing():
        Player.objects.filter(pk=player.pk).update(seen_at=clock.now())
    return True


def seats_of(player: Player) -> Iterator[Sitting]:
    """A sitting at each table where this player has a seat or waits for one."""
    for table in list(Table.objects.filter(awake=True).order_by("pk")):
        circle = table.public_state().circle
        if circle and any(who and who.player == player.pk for who in (*circle.seats, *circle.waiting)):
            with at_table(table.pk) as sitting:
                if player.pk in sitting.style.parties(sitting.state):
                    yield sitting


def leave_seats(player: Player) -> None:
    for sitting in seats_of(player):
        sitting.style.leave(sitting.desk, player.pk)


def store_nickname(player: Player, typed: str) -> None:
    nickname = clean_nickname(typed)
    with _claiming_nickname():
        Player.objects.filter(pk=player.pk).update(nickname=nickname, nickname_key=text.fold(nickname))
        news.recheck(player=player.pk)
    player.nickname = nickname


def rename_seats(player: Player) -> None:
    for sitting in seats_of(player):
        sitting.style.rename(sitting.desk, player.person)


def rename(player: Player, typed: str) -> None:
    store_nickname(player, typed)
    rename_seats(player)


def choose_colour(sitting: Sitting, who: Person, colour: int) -> None:
    Player.objects.filter(pk=who.id).update(colour=colour)
    if who.id in sitting.style.parties(sitting.state):
        sitting.style.rename(sitting.desk, Person(who.id, who.nickname, colour))
    news.recheck(player=who.id)


def store_password(player: Player, hashed: str) -> None:
    """Every other session, and every open socket, of this player ends."""
    player.password = hashed
    with db.writing():
        player.save(update_fields=["password"])
        news.recheck(player=player.pk)


def signed_out(player: Player) -> None:
    with db.writing():
        news.recheck(player=player.pk)


def empty_accounts(player: Player) -> None:
    """Give every pot's chips back to its house. Call it in the transaction that ends the player."""
    for house in Account.objects.filter(player=player).order_by("pk").values_list("house", flat=True):
        ledger = Ledger(house)
        ledger.lock([player.pk])
        if betting.chips_in_play(player.pk, house):
            raise ValidationError(_("You have chips on a table. Try again when the round is over."))
        held = ledger.players[player.pk]
        ledger.adjust(held, -held.balance, Reason.CLOSE, f"close:{held.id}")
        ledger.flush()


def delete(player: Player) -> None:
    leave_tables(player)
    erase(player)


def leave_tables(player: Player) -> None:
    hosted = player.hosted.exclude(status=Table.Status.CLOSED)
    if hosted.filter(practice=False).exists():
        raise ValidationError(_("You host a table. Close it or hand it over first."))
    for table in list(hosted.values_list("pk", flat=True)):
        with at_table(table) as sitting:
            controls.close(sitting, actions.host(player.person))
    leave_seats(player)


def erase(player: Player) -> None:
    """The rows stay, nameless, because bets and transfers are never deleted."""
    with db.writing():
        empty_accounts(player)
        Player.objects.filter(pk=player.pk).update(
            nickname=FORMER_PLAYER, nickname_key=None, password=make_password(None)
        )
        ChatLine.objects.filter(player=player).delete()
        Member.objects.filter(player=player).update(removed=True)
        news.recheck(player=player.pk)
