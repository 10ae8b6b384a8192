"""The course of a shoe and of a round, common to every style."""

from msgspec.structs import asdict

from table.game import frames, gate, seeds
from table.game.calls import call
from table.game.context import GameContext
from table.game.ending import cancel, finish
from table.game.refusals import Refusal
from table.game.state import Frame, Person, Phase, RoundState, Shoe
from table.game.styles import STYLES
from table.game.styles.base import Style
from table.game.terms import Terms
from table.rules import fairness, shoe

HOST_TURN_MS = 60_000
ABSENCE_MS = 2500  # long enough for a reload
RECONNECT_MS = 5000
LOOK_AGAIN_MS = 500


def clear_other_styles(context: GameContext, style: Style) -> None:
    """Whatever an earlier style left on the table, such as its seats."""
    for other in STYLES.values():
        if other is not style:
            other.wind_up(context)


def start_shoe(context: GameContext, terms: Terms, shoe_id: str, serial: int, house_seed: str) -> Frame:
    """Show and burn, and return the burn's record."""
    commitment = fairness.commitment_of(shoe_id, 0, house_seed)
    full = shoe.full_shoe(terms.decks)
    shown = next(fairness.draw(fairness.key_of(commitment, house_seed), full))
    burned = shoe.burn_count(shown)
    fresh = Shoe(shoe_id, serial, terms.style, terms.decks, shoe.without(full, [shown]), str(shown), burned)
    context.state.shoe, context.state.play = fresh, None
    if not context.format.traits.ends:
        context.state.idle_holders.clear()
    said = call("new_shoe", rank=shown.rank, burned=burned)
    context.emit(frames.NewShoe(gate.shoe(fresh), gate.roads(fresh)), said)
    context.state.due = context.now + 2 * terms.step_ms
    return {"commitment": commitment, "house_seed": house_seed, "card": str(shown), "burned": burned}


def open_round(context: GameContext, terms: Terms, round_id: int, house_seed: str, host: Person | None) -> None:
    state = context.state
    assert state.shoe
    state.shoe.rounds += 1
    state.play = play = RoundState(
        id=round_id,
        number=state.shoe.rounds,
        shoe=state.shoe.id,
        terms=terms,
        remaining=state.shoe.remaining,
        house_seed=house_seed,
        commitment=fairness.commitment_of(state.shoe.id, state.shoe.rounds, house_seed),
        last_hand=shoe.is_last_hand(state.shoe.remaining, state.shoe.burned),
        host=host if terms.host_deals else None,
        squeezer=host if terms.host_squeeze_ms else None,
    )
    state.recent = [*state.recent[-2:], (round_id, context.now)]
    said = STYLES[terms.style].open_betting(context)
    context.emit(frames.Betting(round_id, **asdict(gate.opening(play))), said)


def advance(context: GameContext) -> None:
    """Make the next motion of the round in play, if its time has come."""
    play = context.play
    style = STYLES[play.terms.style]
    if context.now < context.state.due and not _can_stop_waiting(context):
        return
    if play.turn and "deal" in play.turn.options:
        play.host = None  # for the rest of the round, so a host cannot stall it card by card
        context.end_turn("deal", call("dealer_takes_over"), timed_out=True)
    elif play.turn:
        style.lapse(context)
    elif play.phase is Phase.BETTING:
        context.format.before_lock(context)
        if not style.advance_betting(context):
            cancel(context, "no_takers")
    elif play.phase is Phase.LOCKED:
        seeds.fix(play)
        _deal(context)
    else:
        _deal(context)


def _deal(context: GameContext) -> None:
    play = context.play
    style = STYLES[play.terms.style]
    if play.host and not play.host_agreed and style.shows_card_next(context):
        context.give_turn(play.host, ("deal",), None, span_ms=HOST_TURN_MS)
    elif not style.deal(context):
        finish(context)


def _awaits_holder(play: RoundState) -> bool:
    """Or a host who deals each card. Neither is waited for once they have gone."""
    return play.turn is not None and play.turn.options in (("show",), ("deal",))


def _awaits_ready(play: RoundState) -> bool:
    return play.phase is Phase.BETTING and play.someone_ready


def _can_stop_waiting(context: GameContext) -> bool:
    play = context.play
    if _awaits_ready(play):
        return context.format.everyone_is_ready(context)
    if play.turn and _awaits_holder(play):
        turn = play.turn
        turn.absent_since = None if context.books.is_present(turn.person.id) else turn.absent_since or context.now
        return turn.absent_since is not None and context.now - turn.absent_since >= ABSENCE_MS
    return False


def next_look(context: GameContext) -> int:
    """When the dealer should look again: sooner than the deadline if someone's leaving could end the wait."""
    play = context.state.live_play
    if play and (_awaits_ready(play) or _awaits_holder(play)):
        return min(context.state.due, context.now + LOOK_AGAIN_MS)
    return context.state.due


def resume(context: GameContext) -> None:
    """A dealer takes over after a break in which nobody could act, so waits for people start again."""
    play = context.state.live_play
    if not play:
        context.state.empty_since = None
    elif play.phase is Phase.LOCKED or (play.phase is Phase.BETTING and play.ends_at):
        if play.phase is Phase.LOCKED:
            seeds.await_seeds(context)
        if any(not entry.seed and not context.books.is_present(entry.player) for entry in play.pledges):
            context.state.due = max(
                context.state.due, context.now + RECONNECT_MS
            )  # their sockets went down with the server
    elif turn := play.turn:
        if turn.ends_at - context.now < min(RECONNECT_MS, turn.span_ms // 2):
            context.give_turn(turn.person, turn.options, None, turn.hand, turn.span_ms)
        assert play.turn
        play.turn.absent_since = context.now + RECONNECT_MS - ABSENCE_MS


def answer(
    context: GameContext, player: int, round_id: int, action: str, amount: int | None, turn: int | None = None
) -> None:
    play = context.state.live_play
    if not play or play.id != round_id or not play.turn or play.turn.person.id != player:
        raise Refusal("not_your_turn")
    if turn not in (None, play.turn.number):
        raise Refusal("not_your_turn", "That turn is over.")
    if action not in play.turn.options:
        raise Refusal("not_your_turn", f"Your choices now are: {', '.join(play.turn.options)}.")
    if action == "deal":
        play.host_agreed = True
        context.end_turn(action)
    else:
        STYLES[play.terms.style].answer(context, action, amount)


def taking_bets(context: GameContext, round_id: int) -> RoundState:
    play = context.state.play
    if not play or play.id != round_id or play.phase is not Phase.BETTING:
        raise Refusal("betting_closed")
    return play
