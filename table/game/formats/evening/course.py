"""An evening from its start to its winner: heats, breaks, the clock and the final."""

from collections.abc import Sequence

from table.game import gate
from table.game.calls import call
from table.game.context import GameContext
from table.game.formats.base import HeatRow, Next, Plan, Room
from table.game.formats.evening import points, timetable
from table.game.formats.party import course as party_course
from table.game.formats.party import places, scoring
from table.game.refusals import Refusal
from table.game.state import Entrant, Evening, EveningStage, Exit, Frame, Party, PartyStage, Scorer
from table.game.terms import Terms


def announce(
    context: GameContext, said: Frame | None = None, *, fresh: bool = False, with_points: bool = False
) -> None:
    own = gate.own_points(context.state) if with_points else None
    context.emit(gate.evening_step(context.state, fresh=fresh), said, own)


def start(context: GameContext, plan: Plan, terms: Terms, room: Room) -> None:
    if len(room.playing()) < 2:
        raise Refusal("too_few_players")
    context.state.evening = evening = Evening(ends_at=context.now + plan.minutes * 60_000)
    _foresee(evening, context.now, terms, done=0, least=1)
    _open_heat(context, evening, plan, room.present())


def _foresee(evening: Evening, next_at: int, terms: Terms, *, done: int, least: int = 0, called: bool = False) -> None:
    """`next_at` is when the next heat could open."""
    more = max(0 if called else timetable.heats_within(evening.ends_at - next_at, terms), least)
    evening.heats, evening.final_at = done + more, next_at + more * timetable.usual_heat_ms(terms)


def _open_heat(context: GameContext, evening: Evening, plan: Plan, players: Sequence[int]) -> None:
    party_course.give_stacks(context, dict.fromkeys(players, plan.stack))
    entrants = {player: Entrant(plan.stack, has_bet=False) for player in players}
    context.state.party = party = Party(timetable.HEAT_HANDS, plan.stack, False, entrants, cuts=False)
    evening.stage = EveningStage.HEAT
    announce(context, call("heat_starts", count=evening.heat), fresh=True)
    party_course.announce(context, party)


def _score_heat(evening: Evening, party: Party, last_round: int, room: Room) -> None:
    placed, teams, before = places.places(party), room.staying(), points.by_points(evening)
    scored = scoring.points_for(placed)
    for player in placed:
        evening.scorers.setdefault(player, Scorer())
    for player, scorer in evening.scorers.items():
        scorer.place_before, scorer.heat_place, scorer.heat_points = (
            before.get(player, 0),
            placed.get(player, 0),
            scored.get(player, 0),
        )
        scorer.points += scorer.heat_points
    evening.team_gains = scoring.team_scores(scored, teams)
    for team, gain in evening.team_gains.items():
        evening.team_scores[team] = evening.team_scores.get(team, 0) + gain
    rows = [
        HeatRow(who, place, scored[who], party.entrants[who].chips, teams.get(who)) for who, place in placed.items()
    ]
    room.keep_heat(evening.heat, last_round, rows)


def _open_final(context: GameContext, evening: Evening, plan: Plan, terms: Terms) -> None:
    stacks = points.final_stacks(evening, plan.stack)
    party_course.give_stacks(context, stacks)
    entrants = {player: Entrant(chips) for player, chips in stacks.items()}
    context.state.party = party = Party(
        timetable.FINAL_HANDS, plan.stack, False, entrants, stage=PartyStage.FINAL, cuts=False
    )
    evening.stage, evening.finalists, evening.heats = EveningStage.FINAL, list(stacks), evening.heat
    announce(context, fresh=True, with_points=True)
    if len(stacks) > 1:
        party_course.announce(context, party, call("tournament_final", count=len(stacks)))
        context.state.due = context.now + party_course.ANNOUNCEMENT_STEPS * terms.step_ms


def keep_time(context: GameContext, evening: Evening, *, paused: bool) -> None:
    """A pause stops the clock once the hand in play is over."""
    is_stopped = paused and not context.state.live_play and evening.stage is not EveningStage.OVER
    if is_stopped == (evening.stopped_at is not None):
        return
    if evening.stopped_at is not None:
        timetable.shift(evening, max(context.now - evening.stopped_at, 0))
    evening.stopped_at = context.now if is_stopped else None
    announce(context)


def skip_break(context: GameContext, evening: Evening) -> None:
    if evening.stage is not EveningStage.BREAK:
        raise Refusal("not_allowed", "The evening is not in a break.", reason="no_break")
    evening.break_ends_at = evening.stopped_at or context.now
    announce(context)


def opens_at(context: GameContext, evening: Evening) -> int:
    """When the dealer begins whatever follows this break."""
    return evening.break_ends_at - context.head_start_ms


def give_up_heat(context: GameContext, party: Party, player: int) -> None:
    """As if they had gone broke, so that leaving dodges no stake and spares no team a bad place."""
    if entrant := party.still_in.get(player):
        entrant.chips = entrant.chips_before = 0
        party.put_out(player, Exit.BROKE)
        party_course.announce(context, party)


def move_on(context: GameContext, evening: Evening, party: Party, plan: Plan, terms: Terms, room: Room) -> Next:
    """Between hands."""
    keep_time(context, evening, paused=plan.paused)
    if evening.stage is EveningStage.HEAT:
        if party.played < party.hands and (party.still_in or not party.entrants):
            return Next.HAND
        _score_heat(evening, party, context.play.id, room)
        evening.stage = EveningStage.BREAK
        evening.break_ends_at = (evening.stopped_at or context.now) + timetable.break_ms(terms)
        _foresee(evening, evening.break_ends_at, terms, done=evening.heat, called=plan.final_called)
        announce(context, call("heat_over", count=evening.heat), with_points=True)
    if evening.stage is EveningStage.BREAK:
        return _after_break(context, evening, plan, terms, room)
    if party_course.move_on(context, party, terms.step_ms):
        return Next.WAIT
    if party.stage is not PartyStage.OVER:
        return Next.HAND
    end(context, evening)
    return Next.END


def _after_break(context: GameContext, evening: Evening, plan: Plan, terms: Terms, room: Room) -> Next:
    """An outage may have used up the time for the heat that was to come, and the host may have called the final."""
    is_due = context.now >= opens_at(context, evening) and room.waits_to_play()
    final_was_next = evening.heats == evening.heat
    next_at = context.now if is_due else evening.break_ends_at
    if not (is_due and final_was_next):  # a final that has been announced stays next, even if the break is skipped
        _foresee(evening, next_at, terms, done=evening.heat, called=plan.final_called)
    if not is_due:
        if final_was_next != (evening.heats == evening.heat):
            announce(context)
        return Next.REST
    if evening.heats == evening.heat:
        _open_final(context, evening, plan, terms)
        return Next.WAIT
    evening.heat += 1
    _open_heat(context, evening, plan, room.present())
    return Next.HAND


def end(context: GameContext, evening: Evening) -> None:
    if evening.stage is not EveningStage.OVER:
        evening.stage, evening.stopped_at = EveningStage.OVER, None
        announce(context, with_points=True)
