"""Starting, pausing, ending and setting up the game."""

from typing import Annotated, Literal

from msgspec import Meta

from table.game.refusals import Refusal
from table.models import Table
from table.models.tables import MOST_HOSTED_BETTING_SECONDS, MOST_LIMIT, PACES
from table.protocol import RowId, WholeChips
from table.rules.bets import CHIP
from table.services.commands.hosting import MaySend, Order, Text, host_action
from table.services.common import audit_log
from table.services.tables import controls, course
from table.services.tables.hosts import streaming, succession
from table.services.tournaments import prize_draw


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
