"""Adding a computer player to a private table. A host removes one as they would anyone."""

import secrets
from collections import Counter
from itertools import count

from django.contrib.auth.hashers import make_password

from table.game import computer
from table.game.refusals import Refusal
from table.models import Member, Player, Table
from table.rules.bets import CHIP
from table.services.common import audit_log, clock, events, throttle
from table.services.identity import member_names
from table.services.play.transactions import TableTransaction
from table.services.tournaments import entries

MOST_AT_A_TABLE = 8
MOST_ADDED_AN_HOUR = 60  # each is a row for good


def require_room(table: Table) -> None:
    if table.members.inside().exclude(player__way="").count() >= MOST_AT_A_TABLE:
        raise Refusal("not_allowed", f"A table has {MOST_AT_A_TABLE} computers at most.", reason="too_many_computers")


def add(transaction: TableTransaction, actor: str, way: str | None = None) -> None:
    """With no way named, it takes the one that is rarest at the table."""
    table, is_late = transaction.table, not transaction.table.takes_players
    seated = table.members.inside().exclude(player__way="")
    ways = Counter(seated.values_list("player__way", flat=True))
    way = way or min(computer.WAYS, key=ways.__getitem__)
    if way not in computer.WAYS:
        raise Refusal("bad_request", f"The ways of playing are: {', '.join(computer.WAYS)}.")
    if not table.is_private:
        raise Refusal("not_allowed", "Computer players never sit at a public table.")
    require_room(table)
    if is_late and not transaction.format.may_admit(transaction.state, player=0):
        raise Refusal("not_allowed", "It is too late to join this tournament.", reason="too_late")
    if not throttle.Allowance(f"computers {table.pk}", MOST_ADDED_AN_HOUR, clock.HOUR_MS).take():
        raise Refusal("not_allowed", "Too many computers have been added this hour.", reason="too_many_computers")
    taken = set(table.members.filter(player__way=way).values_list("nickname", flat=True))  # a removal can be undone
    names = (computer.nickname(way, number) for number in count(1))
    player = Player.objects.create(
        nickname=next(name for name in names if name not in taken),
        nickname_key=f"COMPUTER {secrets.token_hex(8)}",  # no typed name folds to capitals, so nobody can sign in as it
        password=make_password(None),
        way=way,
        joined_at=transaction.context.now,
        seen_at=transaction.context.now,
    )
    member = Member.objects.create(table=table, player=player, owner=player, **member_names.columns(player.nickname))
    transaction.books.ledger.open_account(player.pk, 0 if is_late else table.starting_stack * CHIP)
    transaction.state.computers[player.pk] = way
    if is_late:
        entries.admit(transaction, member)
    audit_log.log(actor, "add computer", {}, {"way": way}, table=table, player=player.pk)
    events.recheck(table=table.pk, player=player.pk)
    transaction.announce_table()
