"""The evening's answers to what a format is asked. Within a heat or the final, most are the party's."""

from collections.abc import Container, Mapping, Sequence

from msgspec.structs import replace

from table.game import frames, gate
from table.game.context import GameContext
from table.game.formats.base import Next, Room
from table.game.formats.evening import course, timetable
from table.game.formats.party import course as party_course
from table.game.formats.party import hand, schedule
from table.game.formats.party.format import PartyTournament, party_of
from table.game.frames import parts
from table.game.refusals import Refusal
from table.game.state import Evening, EveningStage, Party, Person, TableState
from table.game.styles.base import Style
from table.game.terms import Stakes, Terms
from table.rules.bets import translatable


def evening_of(state: TableState) -> Evening:
    if not state.evening:
        raise Refusal("not_allowed", "No evening is in play here.", reason="no_game")
    return state.evening


class WholeEvening(PartyTournament):
    title = translatable("Evening")
    description = translatable("Heats with fresh chips and running points, and then a final. Everyone keeps playing.")
    traits = replace(PartyTournament.traits, has_heats=True)
    fewest_hands, preset_hands = 0, ()

    def terms(self, table: Terms, state: TableState | None) -> Terms:
        """A host who dealt each card could not keep to the time."""
        party = state.party if state and state.evening and state.evening.stage is not EveningStage.BREAK else None
        hands, played = (party.hands, party.played) if party else (timetable.HEAT_HANDS, 0)
        turn_ms = min(table.turn_ms, timetable.LONGEST_SQUEEZE_MS)
        timed = replace(table, host_deals=False, turn_ms=turn_ms, host_squeeze_ms=min(table.host_squeeze_ms, turn_ms))
        return schedule.terms_for(timed, self.plan.stack, hands, played)

    def minutes(self, terms: Terms) -> int | None:
        return self.plan.minutes

    def heats(self, terms: Terms) -> int | None:
        return max(timetable.heats_within(self.plan.minutes * 60_000, terms), 1)

    def takes_players(self, *, before_start: bool) -> bool:
        return True

    def start(self, context: GameContext, terms: Terms, room: Room) -> None:
        course.start(context, self.plan, terms, room)

    def reset(self, state: TableState) -> None:
        state.party = state.evening = None

    def may_admit(self, state: TableState, player: int) -> bool:
        """Nobody needs the host for that."""
        return False

    def admit(self, context: GameContext, who: Person) -> None:
        raise Refusal("not_allowed", "They enter a heat by betting in its first half.", reason="enters_by_betting")

    def withdraw(self, context: GameContext, player: int) -> None:
        if self._is_playing_hands(context.state):
            super().withdraw(context, player)
        self._note_absence(context.state, player, is_gone=True)

    def restore(self, context: GameContext, player: int) -> None:
        if self._is_playing_hands(context.state):
            super().restore(context, player)
        self._note_absence(context.state, player, is_gone=False)

    def sit_out(self, context: GameContext, player: int, *, out: bool) -> None:
        if out and self._is_playing_hands(context.state):
            course.give_up_heat(context, party_of(context.state), player)
        self._note_absence(context.state, player, is_gone=out)

    @staticmethod
    def _note_absence(state: TableState, player: int, *, is_gone: bool) -> None:
        if state.evening and state.evening.stage is not EveningStage.OVER:
            (state.evening.gone.add if is_gone else state.evening.gone.discard)(player)

    @staticmethod
    def _take_roll(evening: Evening, party: Party, room: Room) -> None:
        """A ban or a deleted account tells no table, so the room is asked."""
        evening.gone = {*evening.scorers, *party.entrants}.difference(room.playing())

    @staticmethod
    def _is_playing_hands(state: TableState) -> bool:
        return state.evening is not None and state.evening.stage in (EveningStage.HEAT, EveningStage.FINAL)

    def may_bet(self, state: TableState, player: int) -> bool:
        return super().may_bet(state, player) or super().may_admit(state, player)

    def check_stakes(self, context: GameContext, player: int, totals: Stakes) -> None:
        party = party_of(context.state)
        if player in party.entrants:
            super().check_stakes(context, player, totals)
            return
        hand.check_stakes(context, stack := party_course.latecomers_stack(context.state, party), totals)
        if sum(totals.values()) > stack:
            raise Refusal("insufficient_chips")

    def before_bet(self, context: GameContext, who: Person) -> None:
        if who.id not in (party := party_of(context.state)).entrants:
            party_course.admit(context, party, who)

    def after_look(self, context: GameContext) -> int | None:
        if not (evening := context.state.evening):
            return None
        course.keep_time(context, evening, paused=self.plan.paused)
        if evening.stage is not EveningStage.BREAK or evening.stopped_at:
            return super().after_look(context)
        opens_at = course.opens_at(context, evening)
        return opens_at if opens_at > context.now else None

    def between_hands(self, context: GameContext, style: Style, terms: Terms, room: Room) -> Next:
        evening, party = context.state.evening, context.state.party
        if not evening or not party:  # it was closed before Start
            return Next.HAND
        if evening.stage is not EveningStage.BREAK or context.now >= course.opens_at(context, evening):
            self._take_roll(evening, party, room)
            party_course.withdraw(context, party, party.entrants.keys() - room.staying())
        return course.move_on(context, evening, party, self.plan, terms, room)

    def skip_break(self, context: GameContext) -> None:
        course.skip_break(context, evening_of(context.state))

    def has_final_to_come(self, state: TableState) -> bool:
        return state.evening is not None and state.evening.stage in (EveningStage.HEAT, EveningStage.BREAK)

    def end_early(self, context: GameContext, room: Room) -> None:
        evening = evening_of(context.state)
        self._take_roll(evening, party_of(context.state), room)
        super().end_early(context, room)
        course.end(context, evening)

    def standings(
        self, state: TableState, game: parts.PublicState, members: Sequence[gate.Membership]
    ) -> frames.Standings:
        if not state.evening or not state.party:
            return super().standings(state, game, members)
        return gate.evening_standings(state.evening, state.party, self.plan.played, members)

    def own_points(self, state: TableState, players: Container[int]) -> dict[int, frames.Points]:
        return gate.own_points(state, players)

    def team_scores(
        self, state: TableState, teams: Mapping[int, int | None]
    ) -> tuple[dict[int, float], dict[int, float]]:
        return (state.evening.team_scores, state.evening.team_gains) if state.evening else ({}, {})
