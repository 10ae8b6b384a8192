"""What a host can do at their own table."""

from collections.abc import Callable

from table import protocol
from table.game import frames
from table.game.books import Reason
from table.game.refusals import Refusal
from table.game.state import Person
from table.models import Member, Table
from table.models.tables import MOST_LIMIT, PACES
from table.rules.bets import CHIP
from table.services import actions, controls, invitations, news
from table.services.sitting import Sitting
from table.services.tournaments import entries


def carry_out(sitting: Sitting, who: Person, command: protocol.Host) -> None:
    if not sitting.table.is_private or sitting.table.host_id != who.id:
        raise Refusal("not_host")
    if command.action not in ACTIONS:
        raise Refusal("bad_request", f"A host's actions are: {', '.join(ACTIONS)}.")
    if sitting.table.status == Table.Status.CLOSED:
        raise Refusal("not_allowed", "The table is closed.")
    if sitting.table.paused_by_operator and command.action in ("start", "resume", "play_again"):
        raise Refusal("not_allowed", "The operator has paused this table, and only they can resume it.")
    ACTIONS[command.action](sitting, actions.host(who), command)


def _member(sitting: Sitting, command: protocol.Host, *, host_too: bool = False) -> Member:
    member = sitting.table.members.filter(player=command.player, removed=False).select_related("player").first()
    if not member or (member.player_id == sitting.table.host_id and not host_too):
        raise Refusal("bad_request", "Name another player at this table.")
    return member


def _configure(sitting: Sitting, actor: str, command: protocol.Host) -> None:
    table = sitting.table
    minimum = command.minimum // CHIP if command.minimum else table.minimum
    maximum = command.maximum // CHIP if command.maximum else table.maximum
    pace = PACES[command.pace] if command.pace else {}
    # A host has no field for it: it follows the maximum unless an operator set it apart, and stays within the limits.
    side_maximum = maximum if table.side_maximum == table.maximum else max(table.side_maximum, minimum)
    if maximum != table.maximum:
        side_maximum = min(side_maximum, maximum)
    controls.configure(sitting, actor, minimum=minimum, maximum=maximum, side_maximum=side_maximum, **pace)


def _top_up(sitting: Sitting, actor: str, command: protocol.Host) -> None:
    table, books, member = sitting.table, sitting.books, _member(sitting, command, host_too=True)
    if table.tournament_rounds:
        raise Refusal("not_allowed", "A tournament has no top-ups.")
    if not command.amount or command.amount > MOST_LIMIT * CHIP:
        raise Refusal("above_maximum", limit=MOST_LIMIT * CHIP)
    books.ledger.lock([member.player_id])
    held = books.ledger.players[member.player_id]
    before = held.balance
    books.ledger.adjust(held, command.amount, Reason.TOP_UP, books.next_key())
    actions.log(actor, "top up", {"balance": before}, {"balance": held.balance}, table=table, player=member.player_id)
    news.notify(frames.wire(frames.ToppedUp(member.player.nickname, command.amount)), table=table.pk)
    news.recheck(player=member.player_id)


def _flag_member(sitting: Sitting, actor: str, command: protocol.Host) -> None:
    member = _member(sitting, command)
    flag, value = {"mute": ("muted", True), "unmute": ("muted", False), "remove": ("removed", True)}[command.action]
    actions.log(
        actor,
        command.action,
        {flag: getattr(member, flag)},
        {flag: value},
        table=sitting.table,
        player=member.player_id,
    )
    Member.objects.filter(pk=member.pk).update(**{flag: value})
    if flag == "removed" and member.player_id in sitting.style.parties(sitting.state):
        sitting.style.leave(sitting.desk, member.player_id)
    news.recheck(player=member.player_id)
    sitting.announce_table()


def _set_door(sitting: Sitting, actor: str, command: protocol.Host) -> None:
    controls.change(sitting, actor, f"{command.action} door", door_locked=command.action == "lock")
    news.recheck(table=sitting.table.pk)


def _replace_invitation(sitting: Sitting, actor: str, _: protocol.Host) -> None:
    old_code = sitting.table.code
    sitting.set(**invitations.fresh_invitation())
    actions.log(actor, "replace invitation", {"code": old_code}, {"code": "(a new one)"}, table=sitting.table)
    sitting.announce_table()
    news.recheck(table=sitting.table.pk)


def _hand_over(sitting: Sitting, actor: str, command: protocol.Host) -> None:
    member = _member(sitting, command)
    if not member.player.may_play:
        raise Refusal("bad_request", "That player cannot host.")
    _stop_waiting_for_host(sitting)
    controls.change(sitting, actor, "hand over", host_id=member.player_id)


def _stop_waiting_for_host(sitting: Sitting) -> None:
    if play := sitting.state.live_play:
        play.host = None
        if play.turn and "deal" in play.turn.options:
            sitting.state.due = sitting.desk.now


def _set_step_mode(sitting: Sitting, actor: str, command: protocol.Host) -> None:
    if command.action == "step_off":
        _stop_waiting_for_host(sitting)
    controls.change(sitting, actor, "step mode", host_deals=command.action == "step_on")


def _play_again(sitting: Sitting, actor: str, _: protocol.Host) -> None:
    table = sitting.table
    if table.status != Table.Status.FINISHED:
        raise Refusal("not_allowed", "The tournament is not over.")
    entries.reset(sitting)
    status = Table.Status.WAITING if table.is_party else Table.Status.OPEN  # a party waits for Start again
    controls.change(sitting, actor, "play again", status=status, rounds_played=0)
    controls.new_shoe(sitting, actor)
    news.recheck(table=table.pk)


def _grant_rebuy(sitting: Sitting, actor: str, command: protocol.Host) -> None:
    member = _member(sitting, command, host_too=True)
    entries.rebuy(sitting, member.player.person, granted=True)
    actions.log(actor, "grant rebuy", {}, {}, table=sitting.table, player=member.player_id)


def _admit(sitting: Sitting, actor: str, command: protocol.Host) -> None:
    member = _member(sitting, command, host_too=True)
    entries.admit(sitting, member)
    actions.log(actor, "let in", {}, {}, table=sitting.table, player=member.player_id)


ACTIONS: dict[str, Callable[[Sitting, str, protocol.Host], None]] = {
    "start": lambda sitting, actor, _: controls.resume(sitting, actor),
    "resume": lambda sitting, actor, _: controls.resume(sitting, actor),
    "pause": lambda sitting, actor, _: controls.pause(sitting, actor, by_host=True),
    "close": lambda sitting, actor, _: controls.close(sitting, actor),
    "configure": _configure,
    "top_up": _top_up,
    "mute": _flag_member,
    "unmute": _flag_member,
    "remove": _flag_member,
    "lock": _set_door,
    "unlock": _set_door,
    "replace_invitation": _replace_invitation,
    "hand_over": _hand_over,
    "step_on": _set_step_mode,
    "step_off": _set_step_mode,
    "play_again": _play_again,
    "grant_rebuy": _grant_rebuy,
    "admit": _admit,
}
