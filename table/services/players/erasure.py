"""Deleting an account. Its rows stay, because bets and transfers are never deleted, but its name goes."""

import re

from django.contrib.auth.hashers import make_password
from django.core.exceptions import ValidationError
from django.db.models import F, Q
from django.utils.translation import gettext as _

from table.game import frames, gate
from table.game.gate import FORMER_PLAYER
from table.models import Account, Action, ChatLine, FormReceipt, Member, Notice, Player, Step, Table
from table.services.common import audit_log, db, events, locks
from table.services.money.ledger import Ledger
from table.services.play import chat, transactions
from table.services.play.transactions import lock_table
from table.services.players import players
from table.services.tables import controls

_SPACED_LETTER = r"[^\W\u0e00-\u0eff\u3005-\ud7a3]"  # in Thai and East Asian scripts, words run on from a name


def empty_accounts(player: Player) -> None:
    """Give every pot's chips back to its house. Call it in the transaction that ends the player."""
    public = Account.objects.filter(player=player, house__kind=Account.Kind.PUBLIC_HOUSE).values_list("house", "player")
    places = Member.objects.filter(owner=player).order_by("pk").values_list("table__house", "player")
    for house, holder in (*public, *places):
        ledger = Ledger(house)
        ledger.lock([holder])
        held = ledger.players[holder]
        if held.in_play:
            raise ValidationError(_("You have chips on a table. Try again when the round is over."))
        ledger.empty(held)
        ledger.flush()


def delete(player: Player) -> None:
    leave_tables(player)
    erase(player)


def leave_tables(player: Player) -> None:
    """A banned host cannot close a table or hand it over, so theirs are left to the guests."""
    hosting = Member.objects.filter(owner=player, table__host=F("player"))
    hosted = Table.objects.unclosed().filter(pk__in=hosting.values("table"))
    if hosted.filter(practice=False).exists() and not player.banned:
        raise ValidationError(_("You host a table. Close it or hand it over first."))
    for table in list(hosted.filter(practice=True).values_list("pk", flat=True)):
        with lock_table(table) as transaction:
            controls.close(transaction, audit_log.host(player.person))
    players.leave_seats(player)


def erase(player: Player) -> None:
    with db.writing():
        public = Table.objects.filter(invitation=None).values_list("pk", flat=True)
        locks.player_and_tables(player.pk, public)
        empty_accounts(player)
        for table in public:
            transactions.forget_name(table, player.pk)
        any_name = _any_name_of(player)
        _forget_in_titles(player, any_name)
        _forget_in_the_log(player, any_name)
        Notice.objects.filter(frame__player=player.pk).delete()
        _forget_places(player)
        FormReceipt.objects.filter(location__contains=f"/player/{player.pk}/").update(message="")  # the panel's
        player.former_names.all().delete()
        player.identities.all().delete()
        nameless = dict.fromkeys(("nickname_key", "look", "caseless_look")) | {"nickname": FORMER_PLAYER}
        columns = nameless | {"password": make_password(None), "name_imposed": False}
        Player.objects.filter(pk=player.pk).update(**columns)
        vars(player).update(columns)
        players.announce_name(player)
        chat.erase(ChatLine.objects.filter(player=player, table__invitation=None))


def _forget_places(account: Player) -> None:
    for member in Member.objects.filter(owner=account).select_related("player"):
        vars(member).update(gone := {"nickname": FORMER_PLAYER, "look": "", "caseless_look": "", "key": None})
        Member.objects.filter(pk=member.pk).update(**gone, admission=Member.Admission.REMOVED, card=None, link=None)
        if member.on_list:  # its player was made for the list, under the guest's real name
            Player.objects.filter(pk=member.player_id).update(nickname=FORMER_PLAYER)
        member.requests.all().delete()
        Notice.objects.filter(table_id=member.table_id, frame__player=member.player_id).delete()
        transactions.forget_name(member.table_id, member.player_id)
        chat.erase(ChatLine.objects.filter(table=member.table_id, player=member.player_id))
        events.notify(frames.wire(frames.Renamed(*gate.person(member.person), False)), table=member.table_id)
        events.recheck(table=member.table_id, player=member.player_id)


def _as_a_word(name: str) -> str:
    """A single character among others is more likely part of a word, as 金 is of 金曜日."""
    letter = _SPACED_LETTER if len(name) > 1 else r"\w"
    return f"(?<!{letter}){re.escape(name)}(?!{letter})"


def _any_name_of(account: Player) -> re.Pattern[str]:
    names = [
        account.nickname,
        *Member.objects.filter(owner=account).values_list("nickname", flat=True),
        *account.former_names.values_list("nickname", flat=True),
    ]
    return re.compile("|".join(map(_as_a_word, sorted(names, key=len, reverse=True))), re.IGNORECASE)


def _forget_in_titles(account: Player, any_name: re.Pattern[str]) -> None:
    """They may have called a table "Ann's birthday"."""
    places = Member.objects.filter(owner=account, table__practice=False).values("table")
    made = Action.objects.filter(table__in=places, action="create table", actor__endswith=f"(player {account.pk})")
    for table, title in made.values_list("table", "table__name"):
        Table.objects.filter(pk=table).update(name=any_name.sub(FORMER_PLAYER, title))
        for step in Step.objects.filter(table=table, frame__type="table"):
            step.frame["table"]["name"] = any_name.sub(FORMER_PLAYER, step.frame["table"]["name"])
            step.save(update_fields=["frame"])
        for entry in Action.objects.filter(table=table, after__has_key="name"):
            for values in (entry.before, entry.after):
                values.update({key: any_name.sub(FORMER_PLAYER, values[key]) for key in values.keys() & {"name"}})
            entry.save(update_fields=["before", "after"])


def _forget_in_the_log(account: Player, any_name: re.Pattern[str]) -> None:
    about = Q(player=account)
    for member in Member.objects.filter(owner=account):
        about |= Q(table=member.table_id, player=member.player_id)
        own = Action.objects.filter(table=member.table_id, actor__contains=f" (player {member.player_id})")
        for actor in set(own.values_list("actor", flat=True)):
            own.filter(actor=actor).update(actor=audit_log.without_name(actor, member.player_id))
    for entry in Action.objects.filter(about):
        for values in (entry.before, entry.after):
            values.update(dict.fromkeys(values.keys() & {"nickname", "text"}, FORMER_PLAYER))
        entry.reason = any_name.sub(FORMER_PLAYER, entry.reason)
        entry.save(update_fields=["before", "after", "reason"])
