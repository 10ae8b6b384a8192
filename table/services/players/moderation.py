"""What an operator can do to a player."""

from django.core.exceptions import ValidationError

from table.game import frames
from table.game.books import Reason
from table.models import ChatLine, Member, Player, Transfer
from table.rules.bets import english_chips
from table.services.common import audit_log, db, events, locks
from table.services.identity import nicknames
from table.services.money.ledger import Ledger, public_house
from table.services.players import players, recovery


def move_chips(actor: str, player: Player, change: int, reason: str, form_id: str) -> None:
    """Grant or take public chips. `form_id` makes a form that is sent twice count once."""
    key = f"operator:{form_id}"
    with db.writing():
        ledger = Ledger(public_house())
        ledger.lock([player.pk])
        held = ledger.players[player.pk]
        if earlier := Transfer.objects.filter(key=key).first():
            if (earlier.amount, earlier.target_id if change > 0 else earlier.source_id) != (abs(change), held.id):
                moved = english_chips(earlier.amount)
                raise ValidationError(f"This form has already moved {moved} chips. Open it again to move more.")
            return
        if held.balance + change < 0:
            raise ValidationError("The player does not have that many chips.")
        before, kind = held.balance, Reason.GRANT if change > 0 else Reason.TAKE
        ledger.adjust(held, change, kind, key)
        ledger.flush()
        audit_log.log(
            actor, f"{kind} chips", {"balance": before}, {"balance": held.balance}, player=player.pk, reason=reason
        )
        events.recheck(player=player.pk)


def _set_flag(actor: str, player: Player, action: str, flag: str, value: bool, reason: str) -> bool:
    with db.writing():
        if not Player.objects.filter(pk=player.pk, **{flag: not value}).update(**{flag: value}):
            return False
        audit_log.log(actor, action, {flag: not value}, {flag: value}, player=player.pk, reason=reason)
        players.recheck(player)
    return True


def set_muted(actor: str, player: Player, muted: bool, reason: str = "") -> bool:
    """False if it was so already."""
    return _set_flag(actor, player, "mute" if muted else "unmute", "muted", muted, reason)


def set_banned(actor: str, player: Player, banned: bool, reason: str = "") -> bool:
    """Stakes already placed play out, and a bank goes back to its owner. False if it was so already."""
    changed = _set_flag(actor, player, "ban" if banned else "unban", "banned", banned, reason)
    if banned:
        players.leave_seats(player)
    return changed


def rename(actor: str, player: Player, nickname: str, seen: str = "") -> bool:
    """False if that is their name already. `seen` is the name that the operator meant to replace."""
    wanted = nicknames.clean(nickname)
    with db.writing():
        locks.players([player.pk])
        player.refresh_from_db()
        before = player.nickname
        if wanted == before:
            return False
        if seen and seen != before:
            raise ValidationError(f"Their name has just changed to “{before}”. Rename again to use yours.")
        players.store_nickname(player, nickname)
        audit_log.log(actor, "rename", {"nickname": before}, {"nickname": player.nickname}, player=player.pk)
    players.carry_name_to_tables(player, before, imposed=True)
    return True


def impose_password(actor: str, player: Player, hashed: str) -> None:
    before = {"has password": player.has_usable_password()}
    with db.writing():
        locks.player_and_tables(player.pk)
        if not player.has_site_name and not nicknames.is_free(player.nickname):
            raise ValidationError("Someone else signs in with this player's nickname. Rename this player first.")
        players.take_site_name(player, player.nickname)
        players.store_password(player, hashed)
        # Whoever had got into the account may have left themselves another way in.
        player.identities.all().delete()
        Member.objects.filter(owner=player, key=None).update(link=None)
        audit_log.log(actor, "reset password", before, {"has password": True}, player=player.pk)
        recovery.take_back_sealed_stakes(player)


def remove_chat_line(actor: str, line: ChatLine) -> None:
    with db.writing():
        audit_log.log(actor, "remove chat line", {"text": line.text}, {}, table=line.table, player=line.player_id)
        events.notify(frames.wire(frames.ChatRemoved(line.pk)), table=line.table_id)
        line.delete()
