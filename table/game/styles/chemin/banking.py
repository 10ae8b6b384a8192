"""Staking the bank, covering it, and settling it."""

from table.game.calls import call, naming
from table.game.context import GameContext
from table.game.refusals import Refusal
from table.game.state import Circle, Frame, Person, Stage
from table.game.styles.chemin.seating import (
    circle_of,
    count_stake,
    end_turn,
    in_order_from,
    position_of,
    return_bank,
    seat_of,
)
from table.game.terms import check_range
from table.rules import chemin
from table.rules.bets import CHIP
from table.rules.coup import Hand, Winner


def covered(circle: Circle) -> int:
    return sum(amount for _, amount in circle.covers)


def start(context: GameContext) -> None:
    circle = circle_of(context)
    circle.covers, circle.banco = [], False
    if circle.banker:
        circle.stage, circle.to_ask = Stage.CONTINUE, [circle.banker.id]
    else:
        _offer_round(circle)


def _offer_round(circle: Circle, former_banker: int | None = None) -> None:
    circle.stage = Stage.TAKE_OVER if circle.given_up else Stage.FRESH
    circle.to_ask = [player for player in in_order_from(circle, circle.shoe_at) if player != former_banker]


def ask_next(context: GameContext) -> bool:
    """Give the next seat its turn. False when nobody is left to ask."""
    circle = circle_of(context)
    while circle.to_ask:
        if seat := seat_of(circle, circle.to_ask.pop(0)):
            _ask(context, seat.person)
            return True
    if circle.stage is Stage.CONTINUE:
        return_bank(context, offer_it=True)  # its owner left before being asked
    elif circle.stage is Stage.TAKE_OVER:
        circle.given_up = 0
    else:
        return False
    _offer_round(circle)
    return ask_next(context)


def _ask(context: GameContext, person: Person) -> None:
    circle = circle_of(context)
    options: tuple[str, ...] = ("bank", "pass")
    code, amount = f"ask_{circle.stage}", circle.bank or circle.given_up
    if circle.stage is Stage.COVER:
        if circle.bank - covered(circle) >= CHIP:
            options, amount = ("cover", "banco", "pass"), circle.bank - covered(circle)
        else:
            options, code = ("banco", "pass"), "ask_banco"
    context.give_turn(person, options, call(code, amount=amount, **naming(person)))


def answer(context: GameContext, action: str, amount: int | None, *, timed_out: bool = False) -> None:
    assert context.play.turn
    circle, person = circle_of(context), context.play.turn.person
    if action == "bank":
        said = _stake_bank(context, person, amount)
    elif action == "cover":
        said = _cover(context, person, amount or 0)
    elif action == "banco":
        said = _banco(context, person)
    elif circle.stage is Stage.CONTINUE:
        said = call("bank_taken_out", amount=circle.bank)
        return_bank(context, offer_it=True)
        _offer_round(circle, former_banker=person.id)
    else:
        said = call("passes")
    count_stake(context, person.id, staked=action != "pass")
    end_turn(context, action, said | naming(person), timed_out=timed_out)
    context.wait()


def _stake_bank(context: GameContext, person: Person, amount: int | None) -> Frame:
    circle, terms = circle_of(context), context.play.terms
    goes_on = circle.stage is Stage.CONTINUE
    if not goes_on:
        stake = circle.given_up
        if circle.stage is Stage.FRESH:
            if amount is None or amount % CHIP:
                raise Refusal("bad_request", "A fresh bank needs an amount in whole chips.")
            check_range(amount, terms.minimum, terms.maximum)
            stake = amount
        context.books.fund_bank(person.id, stake)
        circle.banker, circle.bank, circle.given_up = person, stake, 0
        circle.shoe_at = position_of(circle, person.id) or 0
    others = [player for player in in_order_from(circle, circle.shoe_at) if player != person.id]
    circle.stage, circle.to_ask = Stage.COVER, sorted(others, key=lambda player: player != circle.lost_banco)
    return call("bank_goes_on" if goes_on else "bank_staked", amount=circle.bank)


def _cover(context: GameContext, person: Person, amount: int) -> Frame:
    circle = circle_of(context)
    check_range(amount, CHIP, (circle.bank - covered(circle)) // CHIP * CHIP)
    context.books.stake(person.id, {chemin.COVER: amount})
    circle.covers.append((person.id, amount))
    return call("covers", amount=amount)


def _banco(context: GameContext, person: Person) -> Frame:
    circle = circle_of(context)
    context.books.require(person.id, circle.bank)
    context.books.return_stakes([player for player, _ in circle.covers])
    context.books.stake(person.id, {chemin.COVER: circle.bank})
    circle.covers, circle.banco, circle.to_ask = [(person.id, circle.bank)], True, []
    return call("banco", amount=circle.bank)


def close_covers(context: GameContext) -> None:
    circle = circle_of(context)
    assert circle.banker
    highest, _ = max(circle.covers, key=lambda cover: cover[1])  # max keeps the first of equals
    punter = next(seat.person for seat in circle.seats if seat and seat.person.id == highest)
    context.play.holders = {Hand.PLAYER: punter, Hand.BANKER: circle.banker}
    context.books.risk_bank(circle.banker.id, covered(circle))
    circle.stage, circle.lost_banco = Stage.PUNTER, None


def call_off(context: GameContext) -> None:
    circle = circle_of(context)
    return_bank(context, offer_it=False)
    circle.covers, circle.to_ask, circle.given_up = [], [], 0


def settle(context: GameContext, winner: Winner) -> Frame:
    circle = circle_of(context)
    at_risk = covered(circle)
    change = chemin.returned(chemin.BANK, at_risk, winner) - at_risk
    context.books.settle_bank(change)
    circle.bank += change
    if winner is Winner.PLAYER:
        return_bank(context, offer_it=False)
    elif winner is Winner.BANKER and circle.banco:
        circle.lost_banco = circle.covers[0][0]
    return {"bank": circle.bank, "cut": chemin.cut(at_risk) if winner is Winner.BANKER else 0}
