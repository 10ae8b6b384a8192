"""What a host or a co-host can do at their own table. docs/protocol.md lists the same actions and fields."""

from typing import Annotated, Literal

from django.core.exceptions import ValidationError
from django.utils import translation
from msgspec import Meta

from table.game import frames, gate
from table.game.books import Reason
from table.game.refusals import Refusal
from table.models import Channel, ChatLine, Member, Table
from table.models.tables import CLOTHS, MOST_HOSTED_BETTING_SECONDS, MOST_LIMIT, PACES
from table.protocol import RowId, WholeChips
from table.rules.bets import CHIP
from table.services.commands.hosting import MaySend, Order, host_action
from table.services.common import audit_log, events
from table.services.identity import member_names
from table.services.players import moderation, recovery
from table.services.tables import computer_roster, controls, course, invitations
from table.services.tables.hosts import roles, streaming, succession, tv_pairing
from table.services.tables.members import door, names, place_requests, teams
from table.services.tournaments import entries, prize_draw

Text = Annotated[str, Meta(max_length=2000)]

# The game


@host_action(MaySend.ANYONE_IF_UNATTENDED)
def start(order: Order) -> None:
    resume(order)


@host_action(MaySend.ANYONE_IF_UNATTENDED)
def resume(order: Order) -> None:
    _require_no_operators_pause(order.table)
    controls.resume(order.transaction, order.actor)


@host_action()
def pause(order: Order) -> None:
    controls.pause(order.transaction, order.actor, by_host=True)


@host_action(MaySend.HOST)
def close(order: Order) -> None:
    controls.close(order.transaction, order.actor)


@host_action(MaySend.ANYONE_IF_UNATTENDED)
def play_again(order: Order) -> None:
    _require_no_operators_pause(order.table)
    course.play_again(order.transaction, order.actor)


@host_action()
def finish(order: Order, on: bool = True, to_final: bool = False) -> None:
    """`to_final` does nothing once the final has begun, so a call for it that comes late cannot end it."""
    if not to_final or order.transaction.format.has_final_to_come(order.transaction.state):
        course.finish(order.transaction, order.actor, on=on)


@host_action()
def restart(order: Order) -> None:
    _require_no_operators_pause(order.table)
    course.restart(order.transaction, order.actor)


@host_action()
def next_game(
    order: Order,
    format: Text | None = None,
    tournament_rounds: RowId | None = None,
    minutes: RowId | None = None,
    style: Text | None = None,
    rebuys: bool | None = None,
) -> None:
    choices = {
        "format": format,
        "tournament_rounds": tournament_rounds,
        "minutes": minutes,
        "style": style,
        "rebuys": rebuys,
    }
    course.choose_next_game(order.transaction, order.actor, **choices)


@host_action()
def skip_break(order: Order) -> None:
    order.transaction.format.skip_break(order.transaction.context)
    audit_log.log(order.actor, "skip break", {}, {}, table=order.table)
    order.transaction.poke()


@host_action()
def draw_prize(order: Order) -> None:
    prize_draw.draw(order.transaction, order.actor)


def _require_no_operators_pause(table: Table) -> None:
    if table.paused_by_operator:
        message = "The operator has paused this table, and only they can resume it."
        raise Refusal("not_allowed", message, reason="paused_by_operator")


@host_action()
def step_on(order: Order) -> None:
    controls.change(order.transaction, order.actor, "step mode", host_deals=True)


@host_action(MaySend.ANYONE_IF_UNATTENDED)
def step_off(order: Order) -> None:
    succession.stop_waiting_for_host(order.transaction)
    controls.change(order.transaction, order.actor, "step mode", host_deals=False)


@host_action(MaySend.HOST)
def squeeze(order: Order, on: bool = True) -> None:
    streaming.let_host_squeeze(order.transaction, order.actor, on=on)


@host_action()
def configure(
    order: Order,
    pace: Literal["relaxed", "standard", "speed"] | None = None,
    minimum: WholeChips | None = None,
    maximum: WholeChips | None = None,
    betting_seconds: Annotated[int, Meta(ge=1, le=MOST_HOSTED_BETTING_SECONDS)] | None = None,
) -> None:
    table = order.table
    if order.transaction.format.traits.sets_limits and (minimum or maximum):
        raise Refusal("not_allowed", "This kind of game sets its own limits.", reason="party_limits")
    least = minimum // CHIP if minimum else table.minimum
    most = maximum // CHIP if maximum else table.maximum
    if least != table.minimum and least > table.starting_stack:
        message, stack = "The minimum cannot be above the starting stack.", table.starting_stack * CHIP
        raise Refusal("bad_request", message, limit=stack, reason="minimum_above_stack")
    if most > MOST_LIMIT:
        message = f"The maximum can be {MOST_LIMIT:,} at most."
        raise Refusal("bad_request", message, limit=MOST_LIMIT * CHIP, reason="maximum_too_high")
    if most < least:
        raise Refusal("bad_request", "The maximum cannot be below the minimum.", reason="maximum_below_minimum")
    # A host has no field for it: it follows the maximum unless an operator set it apart, and stays within the limits.
    side_most = most if table.side_maximum == table.maximum else max(table.side_maximum, least)
    if most != table.maximum:
        side_most = min(side_most, most)
    timing = (PACES[pace] if pace else {}) | ({"betting_seconds": betting_seconds} if betting_seconds else {})
    controls.configure(order.transaction, order.actor, minimum=least, maximum=most, side_maximum=side_most, **timing)


# Chips and places


@host_action()
def top_up(order: Order, player: RowId | None = None, amount: WholeChips | None = None) -> None:
    member, books = order.member(player, self_too=True), order.transaction.books
    if order.transaction.format.traits.ends:
        raise Refusal("not_allowed", "A tournament has no top-ups.")
    if not amount or amount > MOST_LIMIT * CHIP:
        raise Refusal("above_maximum", limit=MOST_LIMIT * CHIP)
    books.ledger.lock([member.player_id])
    held = books.ledger.players[member.player_id]
    before = {"balance": held.balance}
    books.ledger.adjust(held, amount, Reason.TOP_UP, books.next_key())
    audit_log.log(order.actor, "top up", before, {"balance": held.balance}, table=order.table, player=member.player_id)
    events.notify(frames.wire(gate.topped_up(member.person, amount)), table=order.table.pk)
    events.recheck(player=member.player_id)


@host_action()
def grant_rebuy(order: Order, player: RowId | None = None) -> None:
    member = order.member(player, self_too=True)
    order.transaction.format.rebuy(order.transaction.context, member.person, granted=True)
    audit_log.log(order.actor, "grant rebuy", {}, {}, table=order.table, player=member.player_id)


@host_action()
def admit(order: Order, player: RowId | None = None) -> None:
    """Through the door if they are waiting there, and otherwise into the tournament."""
    if member := door.waiting(order.table).filter(player=player).first():
        door.let_in(order.transaction, [member])
    else:
        entries.admit(order.transaction, member := order.member(player, self_too=True))
    audit_log.log(order.actor, "let in", {}, {}, table=order.table, player=member.player_id)


@host_action()
def sit_out(order: Order, on: bool = True) -> None:
    member = order.member(order.sender.id, self_too=True)
    audit_log.log(
        order.actor,
        "sit out",
        {"sits_out": member.sits_out},
        {"sits_out": on},
        table=order.table,
        player=member.player_id,
    )
    entries.sit_out(order.transaction, member, on)


@host_action()
def add_computer(order: Order, text: Text = "") -> None:
    computer_roster.add(order.transaction, order.actor, text or None)
    teams.deal_in_newcomers(order.transaction)


# People


@host_action()
def mute(order: Order, player: RowId | None = None) -> None:
    _set_muted(order, player, "mute", muted=True)


@host_action()
def unmute(order: Order, player: RowId | None = None) -> None:
    _set_muted(order, player, "unmute", muted=False)


def _set_muted(order: Order, player: int | None, logged_as: str, *, muted: bool) -> None:
    roles.require_person(member := order.member(player))
    audit_log.log(
        order.actor, logged_as, {"muted": member.muted}, {"muted": muted}, table=order.table, player=member.player_id
    )
    Member.objects.filter(pk=member.pk).update(muted=muted)
    events.recheck(player=member.player_id)
    order.transaction.announce_table()


@host_action()
def rename(order: Order, player: RowId | None = None, text: Text = "") -> None:
    roles.require_person(member := order.member(player, self_too=True, outside_too=True))
    try:
        names.set_by_host(order.transaction, order.actor, member, text)
    except ValidationError as error:
        raise Refusal("bad_request", error.messages[0], reason=f"name_{error.code}") from None


@host_action()
def hide_name(order: Order, player: RowId | None = None) -> None:
    """By giving them a friendly one."""
    with translation.override(order.table.shared_language):
        friendly = member_names.friendly(order.table)
    rename(order, player, friendly)


@host_action()
def remove(order: Order, player: RowId | None = None) -> None:
    door.remove(order.transaction, order.actor, order.member(player, outside_too=True))


@host_action()
def readmit(order: Order, player: RowId | None = None) -> None:
    door.readmit(order.transaction, order.actor, order.member(player, outside_too=True))


@host_action(MaySend.HOST)
def hand_over(order: Order, player: RowId | None = None) -> None:
    succession.hand_over(order.transaction, order.actor, order.member(player))


@host_action(MaySend.HOST)
def cohost(order: Order, player: RowId | None = None, on: bool = True) -> None:
    (roles.name_cohost if on else roles.drop_cohost)(order.transaction, order.actor, order.member(player))


@host_action()
def recovery_link(order: Order, player: RowId | None = None) -> None:
    roles.require_person(member := order.member(player))
    recovery.issue_as_host(order.table, order.actor, order.sender.id, member, order.command_id)


@host_action()
def answer_request(order: Order, request: RowId = 0, on: bool = True) -> None:
    place_requests.answer(order.transaction, order.actor, order.sender.id, request, agreed=on)


@host_action()
def delete_chat(order: Order, line: RowId = 0) -> None:
    said = ChatLine.objects.filter(table=order.table, pk=line).first()
    if not said:
        raise Refusal("bad_request", "This table has no such chat line.", reason="no_such_line")
    roles.require_rank(order.table, order.sender.id, said.player_id)
    moderation.remove_chat_line(order.actor, said)


# Teams


@host_action()
def set_teams(order: Order, text: Text | None = None, rule: Literal["choice", "dealt", "list"] | None = None) -> None:
    named = order.table.teams
    try:
        if text is not None:
            named = teams.read_names(text, filtered=order.table.filters_words, known=named)
    except ValidationError as error:
        raise Refusal("bad_request", error.messages[0], reason=f"team_{error.code}") from None
    teams.replace_all(order.transaction, order.actor, named, rule or order.table.team_rule)


@host_action()
def set_team(order: Order, player: RowId | None = None, text: Text = "") -> None:
    teams.move_by_host(order.transaction, order.actor, order.member(player, self_too=True), text)


# The door


@host_action()
def set_door(order: Order, text: Literal["anyone", "approval", "members"]) -> None:
    door.set_to(order.transaction, order.actor, text)


@host_action()
def lock(order: Order) -> None:
    set_door(order, "members")


@host_action()
def unlock(order: Order) -> None:
    set_door(order, "anyone")


@host_action()
def require_sign_in(order: Order, on: bool = True) -> None:
    door.require_sign_in(order.transaction, order.actor, on=on)


@host_action()
def admit_all(order: Order) -> None:
    door.let_all_in(order.transaction, order.actor)


@host_action()
def replace_invitation(order: Order) -> None:
    before = {"code": order.table.code}
    order.transaction.set(**invitations.fresh_invitation())
    Channel.objects.filter(club=order.table.pk).update(invites=False)  # the old one may have got out that way
    audit_log.log(order.actor, "replace invitation", before, {"code": "(a new one)"}, table=order.table)
    order.transaction.announce_table()
    events.recheck(table=order.table.pk)


@host_action()
def hide_invitation(order: Order, on: bool = True) -> None:
    controls.change(order.transaction, order.actor, "hide invitation", hide_invitation=on)


# The room


@host_action()
def announce(order: Order, text: Text = "", pin: bool = False) -> None:
    said = controls.announce(order.actor, text, order.table)
    if pin:
        controls.change(order.transaction, order.actor, "pin announcement", pinned=said)


@host_action()
def unpin(order: Order) -> None:
    controls.change(order.transaction, order.actor, "unpin announcement", pinned="")


@host_action()
def filter_words(order: Order, on: bool = True) -> None:
    controls.change(order.transaction, order.actor, "filter words", filters_words=on)


@host_action()
def cloth(order: Order, text: Text = "") -> None:
    if text not in CLOTHS:
        raise Refusal("bad_request", f"The cloths are: {', '.join(CLOTHS)}.")
    controls.change(order.transaction, order.actor, "change cloth", cloth=text)


@host_action()
def language(order: Order, text: Text = "") -> None:
    controls.set_language(order.transaction, order.actor, text)


@host_action()
def pair_tv(order: Order, text: Text = "") -> None:
    tv_pairing.pair(order.transaction, order.actor, order.sender.id, text)


@host_action()
def unpair_tvs(order: Order) -> None:
    tv_pairing.unpair(order.transaction, order.actor)


@host_action()
def tv_address(order: Order, on: bool = True) -> None:
    streaming.offer_address(order.transaction, order.actor, on=on)
