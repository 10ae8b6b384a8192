"""What a host or a co-host can do at their own table."""

from collections.abc import Callable

from table import protocol
from table.game import frames
from table.game.books import Reason
from table.game.refusals import Refusal
from table.game.state import Person
from table.models import ChatLine, Member, Table
from table.models.tables import CLOTHS, MOST_LIMIT, PACES
from table.rules.bets import CHIP
from table.services.common import audit_log, events
from table.services.play.transactions import TableTransaction
from table.services.players import moderation, recovery
from table.services.tables import computer_roster, controls, invitations
from table.services.tables.hosts import attendance, roles, tv_pairing
from table.services.tournaments import entries

HOST_ONLY = ("close", "hand_over", "cohost")
WITH_NO_HOST = ("start", "resume", "play_again", "step_off")  # any player's, once the table is unattended
# The actions that name a member. Only the second kind may name its sender.
ON_OTHERS = ("mute", "unmute", "remove", "hand_over", "cohost")
ON_ANYONE = ("top_up", "grant_rebuy", "admit")


def carry_out(transaction: TableTransaction, who: Person, command: protocol.Host) -> None:
    table, action = transaction.table, command.action
    hosts = roles.runs(table, who.id)
    if not hosts and not (table.unattended and action in WITH_NO_HOST):
        raise Refusal("not_host")
    if action in HOST_ONLY and who.id != table.host_id:
        raise Refusal("not_host", "A co-host cannot do that.", reason="host_only")
    if action not in ACTIONS and action not in PERSONAL_ACTIONS:
        raise Refusal("bad_request", f"A host's actions are: {', '.join([*ACTIONS, *PERSONAL_ACTIONS])}.")
    if table.status == Table.Status.CLOSED:
        raise Refusal("not_allowed", "The table is closed.", reason="closed")
    if table.paused_by_operator and action in ("start", "resume", "play_again"):
        message = "The operator has paused this table, and only they can resume it."
        raise Refusal("not_allowed", message, reason="paused_by_operator")
    if not hosts:
        ACTIONS[action](transaction, f"player {who.nickname} (player {who.id}), with no host there", command)
        return
    if action in ACTIONS:
        _require_rank(table, who, command)
        ACTIONS[action](transaction, audit_log.host(who), command)
    else:
        PERSONAL_ACTIONS[action](transaction, who, command)
    attendance.note_host(transaction)


def _require_rank(table: Table, who: Person, command: protocol.Host) -> None:
    if command.action in ON_OTHERS or command.action in ON_ANYONE:
        roles.member_for(table, who.id, command.player, self_too=command.action in ON_ANYONE)


def _member(transaction: TableTransaction, command: protocol.Host) -> Member:
    """`carry_out` has checked that there is one."""
    return transaction.table.members.select_related("player").get(player=command.player)


def _switch(command: protocol.Host) -> bool:
    return command.on is not False


def _configure(transaction: TableTransaction, actor: str, command: protocol.Host) -> None:
    table = transaction.table
    minimum = command.minimum // CHIP if command.minimum else table.minimum
    maximum = command.maximum // CHIP if command.maximum else table.maximum
    pace = PACES[command.pace] if command.pace else {}
    if transaction.format.traits.sets_limits and (command.minimum or command.maximum):
        raise Refusal("not_allowed", "A party tournament sets its own limits.", reason="party_limits")
    if minimum != table.minimum and minimum > table.starting_stack:
        message, stack = "The minimum cannot be above the starting stack.", table.starting_stack * CHIP
        raise Refusal("bad_request", message, limit=stack, reason="minimum_above_stack")
    if maximum > MOST_LIMIT:
        message = f"The maximum can be {MOST_LIMIT:,} at most."
        raise Refusal("bad_request", message, limit=MOST_LIMIT * CHIP, reason="maximum_too_high")
    if maximum < minimum:
        raise Refusal("bad_request", "The maximum cannot be below the minimum.", reason="maximum_below_minimum")
    # A host has no field for it: it follows the maximum unless an operator set it apart, and stays within the limits.
    side_maximum = maximum if table.side_maximum == table.maximum else max(table.side_maximum, minimum)
    if maximum != table.maximum:
        side_maximum = min(side_maximum, maximum)
    controls.configure(transaction, actor, minimum=minimum, maximum=maximum, side_maximum=side_maximum, **pace)


def _top_up(transaction: TableTransaction, actor: str, command: protocol.Host) -> None:
    table, books, member = transaction.table, transaction.books, _member(transaction, command)
    if transaction.format.traits.ends:
        raise Refusal("not_allowed", "A tournament has no top-ups.")
    if not command.amount or command.amount > MOST_LIMIT * CHIP:
        raise Refusal("above_maximum", limit=MOST_LIMIT * CHIP)
    books.ledger.lock([member.player_id])
    held = books.ledger.players[member.player_id]
    before = held.balance
    books.ledger.adjust(held, command.amount, Reason.TOP_UP, books.next_key())
    audit_log.log(actor, "top up", {"balance": before}, {"balance": held.balance}, table=table, player=member.player_id)
    events.notify(
        frames.wire(frames.ToppedUp(member.player_id, member.player.nickname, command.amount)), table=table.pk
    )
    events.recheck(player=member.player_id)


def _flag_member(transaction: TableTransaction, actor: str, command: protocol.Host) -> None:
    member = _member(transaction, command)
    flag, value = {"mute": ("muted", True), "unmute": ("muted", False), "remove": ("removed", True)}[command.action]
    if flag == "muted":
        roles.require_person(member)
    else:
        roles.drop_cohost(transaction, actor, member)
    audit_log.log(
        actor,
        command.action,
        {flag: getattr(member, flag)},
        {flag: value},
        table=transaction.table,
        player=member.player_id,
    )
    Member.objects.filter(pk=member.pk).update(**{flag: value})
    if flag == "removed" and member.player_id in transaction.style.seated_players(transaction.state):
        transaction.style.leave(transaction.context, member.player_id)
    events.recheck(player=member.player_id)
    transaction.announce_table()


def _set_door(transaction: TableTransaction, actor: str, command: protocol.Host) -> None:
    if transaction.table.door_locked != (command.action == "lock"):
        controls.change(transaction, actor, f"{command.action} door", door_locked=command.action == "lock")
        events.recheck(table=transaction.table.pk)


def _replace_invitation(transaction: TableTransaction, actor: str, _: protocol.Host) -> None:
    old_code = transaction.table.code
    transaction.set(**invitations.fresh_invitation())
    audit_log.log(actor, "replace invitation", {"code": old_code}, {"code": "(a new one)"}, table=transaction.table)
    transaction.announce_table()
    events.recheck(table=transaction.table.pk)


def _hand_over(transaction: TableTransaction, actor: str, command: protocol.Host) -> None:
    hand_over(transaction, actor, _member(transaction, command))


def hand_over(transaction: TableTransaction, actor: str, member: Member) -> None:
    """By the host or by an operator."""
    if transaction.table.practice:
        raise Refusal("not_allowed", "A practice table cannot be handed over.", reason="practice")
    roles.require_fit_to_host(member)
    _stop_waiting_for_host(transaction)
    roles.hand_over(transaction, actor, member)
    attendance.note_host(transaction)


def _set_cohost(transaction: TableTransaction, actor: str, command: protocol.Host) -> None:
    (roles.name_cohost if _switch(command) else roles.drop_cohost)(transaction, actor, _member(transaction, command))


def _stop_waiting_for_host(transaction: TableTransaction) -> None:
    if play := transaction.state.live_play:
        play.host = None
        if play.turn and "deal" in play.turn.options:
            transaction.state.due = transaction.context.now


def _set_step_mode(transaction: TableTransaction, actor: str, command: protocol.Host) -> None:
    if command.action == "step_off":
        _stop_waiting_for_host(transaction)
    controls.change(transaction, actor, "step mode", host_deals=command.action == "step_on")


def _play_again(transaction: TableTransaction, actor: str, _: protocol.Host) -> None:
    table = transaction.table
    if table.status != Table.Status.FINISHED:
        raise Refusal("not_allowed", "The tournament is not over.")
    entries.reset(transaction)
    status = Table.Status.WAITING if transaction.format.awaits_start(transaction.state) else Table.Status.OPEN
    controls.change(transaction, actor, "play again", status=status, rounds_played=0)
    controls.new_shoe(transaction, actor)
    events.recheck(table=table.pk)


def _grant_rebuy(transaction: TableTransaction, actor: str, command: protocol.Host) -> None:
    member = _member(transaction, command)
    transaction.format.rebuy(transaction.context, member.player.person, granted=True)
    audit_log.log(actor, "grant rebuy", {}, {}, table=transaction.table, player=member.player_id)


def _admit(transaction: TableTransaction, actor: str, command: protocol.Host) -> None:
    member = _member(transaction, command)
    entries.admit(transaction, member)
    audit_log.log(actor, "let in", {}, {}, table=transaction.table, player=member.player_id)


def _set_cloth(transaction: TableTransaction, actor: str, command: protocol.Host) -> None:
    if command.text not in CLOTHS:
        raise Refusal("bad_request", f"The cloths are: {', '.join(CLOTHS)}.")
    controls.change(transaction, actor, "change cloth", cloth=command.text)


def _hide_invitation(transaction: TableTransaction, actor: str, command: protocol.Host) -> None:
    controls.change(transaction, actor, "hide invitation", hide_invitation=_switch(command))


def _sit_out(transaction: TableTransaction, who: Person, command: protocol.Host) -> None:
    roles.sit_out(transaction, audit_log.host(who), transaction.table.members.get(player=who.id), _switch(command))


def _delete_chat(transaction: TableTransaction, who: Person, command: protocol.Host) -> None:
    line = ChatLine.objects.filter(table=transaction.table, pk=command.line or 0).first()
    if not line:
        raise Refusal("bad_request", "This table has no such chat line.", reason="no_such_line")
    roles.require_rank(transaction.table, who.id, line.player_id)
    moderation.remove_chat_line(audit_log.host(who), line)


def _pair_tv(transaction: TableTransaction, who: Person, command: protocol.Host) -> None:
    tv_pairing.pair(transaction, audit_log.host(who), who.id, command.text or "")


def _issue_link(transaction: TableTransaction, who: Person, command: protocol.Host) -> None:
    recovery.issue_as_host(transaction.table, audit_log.host(who), who.id, command)


ACTIONS: dict[str, Callable[[TableTransaction, str, protocol.Host], None]] = {
    "start": lambda transaction, actor, _: controls.resume(transaction, actor),
    "resume": lambda transaction, actor, _: controls.resume(transaction, actor),
    "pause": lambda transaction, actor, _: controls.pause(transaction, actor, by_host=True),
    "close": lambda transaction, actor, _: controls.close(transaction, actor),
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
    "add_computer": lambda transaction, actor, command: computer_roster.add(transaction, actor, command.text or None),
    "cohost": _set_cohost,
    "announce": lambda transaction, actor, command: controls.announce(actor, command.text or "", transaction.table),
    "cloth": _set_cloth,
    "hide_invitation": _hide_invitation,
    "unpair_tvs": lambda transaction, actor, _: tv_pairing.unpair(transaction, actor),
}
# These need to know which of the hosts is asking.
PERSONAL_ACTIONS: dict[str, Callable[[TableTransaction, Person, protocol.Host], None]] = {
    "sit_out": _sit_out,
    "delete_chat": _delete_chat,
    "pair_tv": _pair_tv,
    "recovery_link": _issue_link,
}
