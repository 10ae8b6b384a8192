"""The party tournament's answers to what a format is asked."""

from collections.abc import Collection, Container, Mapping, Sequence

from table.game import frames, gate
from table.game.context import GameContext
from table.game.formats.base import Format, Next, Room, no_field
from table.game.formats.party import course, hand, places, schedule, scoring
from table.game.frames import parts
from table.game.state import Exit, Party, PartyStage, Person, TableState
from table.game.styles.base import Style
from table.game.terms import Stakes, Terms
from table.rules.bets import translatable


def party_of(state: TableState) -> Party:
    if not state.party:
        raise no_field()
    return state.party


class PartyTournament(Format):
    title = translatable("Party tournament")
    description = translatable("Sealed bets, a rising minimum, a final six and one winner.")
    traits = parts.FormatTraits(ends=True, sets_limits=True, has_field=True, needs_house_bank=True)
    fewest_hands, commission = schedule.FEWEST_HANDS, schedule.COMMISSION
    preset_hands: tuple[int, ...] = schedule.PRESET_HANDS

    def terms(self, table: Terms, state: TableState | None) -> Terms:
        return schedule.terms_for(table, self.plan.stack, self.plan.hands, self.plan.played)

    def minutes(self, terms: Terms) -> int | None:
        return schedule.minutes(self.plan.hands, terms.betting_ms, terms.step_ms)

    def takes_players(self, *, before_start: bool) -> bool:
        return before_start

    def awaits_start(self, state: TableState) -> bool:
        return not state.party

    def start(self, context: GameContext, terms: Terms, room: Room) -> None:
        course.start(context, room.playing(), self.plan.hands, self.plan.stack, rebuys=self.plan.rebuys)

    def reset(self, state: TableState) -> None:
        state.party = None

    def may_admit(self, state: TableState, player: int) -> bool:
        party = state.party
        if not party or player in party.entrants or player in party.withdrawn:
            return False
        return course.latecomers_stack(state, party) > 0

    def admit(self, context: GameContext, who: Person) -> None:
        course.admit(context, party_of(context.state), who)

    def withdraw(self, context: GameContext, player: int) -> None:
        if party := context.state.party:
            course.withdraw(context, party, [player])

    def restore(self, context: GameContext, player: int) -> None:
        if party := context.state.party:
            course.restore(context, party, player)

    def has_played(self, state: TableState, player: int) -> bool:
        entrant = state.party.entrants.get(player) if state.party else None
        return entrant is not None and bool(entrant.has_bet or entrant.missed)

    def may_rebuy(self, state: TableState, player: int) -> bool:
        party = party_of(state)
        return player in party.entrants and places.may_rebuy(party, party.entrants[player])

    def may_be_granted_rebuy(self, state: TableState, player: int) -> bool:
        party = state.party
        entrant = party.entrants.get(player) if party and party.takes_rebuys else None
        return entrant is not None and entrant.exit is Exit.BROKE

    def rebuy(self, context: GameContext, who: Person, *, granted: bool = False) -> None:
        course.rebuy(context, party_of(context.state), who, granted=granted)

    def back(self, state: TableState, backer: int, player: int) -> None:
        course.back(party_of(state), backer, player)

    def may_bet(self, state: TableState, player: int) -> bool:
        entrant = party_of(state).entrants.get(player)
        return entrant is not None and not entrant.exit

    def must_bet(self, state: TableState) -> Collection[int]:
        return state.party.still_in.keys() if state.party else ()

    def check_stakes(self, context: GameContext, player: int, totals: Stakes) -> None:
        hand.check_stakes(
            context, party_of(context.state).entrants[player].chips, context.books.stakes_of(player) | totals
        )

    def everyone_is_ready(self, context: GameContext) -> bool:
        return not context.books.waits_for_any(self.must_bet(context.state))

    def before_lock(self, context: GameContext) -> None:
        hand.close_betting(context, party_of(context.state))

    def after_result(self, context: GameContext) -> None:
        hand.count_chips(context, party := party_of(context.state))
        course.announce(context, party)

    def after_look(self, context: GameContext) -> int | None:
        course.announce_entries(context)
        return course.entries_due(context.state.party)

    def between_hands(self, context: GameContext, style: Style, terms: Terms, room: Room) -> Next:
        if not (party := context.state.party):  # it was closed before Start
            return Next.HAND
        course.withdraw(context, party, party.entrants.keys() - room.staying())
        if course.move_on(context, party, terms.step_ms):
            return Next.WAIT
        return Next.END if party.stage is PartyStage.OVER else Next.HAND

    def end_early(self, context: GameContext, room: Room) -> None:
        party = party_of(context.state)
        course.withdraw(context, party, party.entrants.keys() - room.staying())
        course.end_early(context, party)

    def standings(
        self, state: TableState, game: parts.PublicState, members: Sequence[gate.Membership]
    ) -> frames.Standings:
        if not (party := state.party):
            return super().standings(state, game, members)
        watchers = [member._replace(plays=False) for member in members if member.person.id not in party.entrants]
        rows = gate.party_rows(party, members) + gate.standings(game, 0, watchers).rows
        return gate.placed(self.plan.played, rows)

    def own_places(self, state: TableState, players: Container[int]) -> dict[int, frames.Place]:
        return gate.own_places(state.party, players) if state.party else {}

    def team_scores(
        self, state: TableState, teams: Mapping[int, int | None]
    ) -> tuple[dict[int, float], dict[int, float]]:
        """It counts as one heat."""
        placed = places.places(state.party) if state.party and state.party.played else {}
        return scoring.team_scores(scoring.points_for(placed), teams), {}

    def backed_by(self, state: TableState, backer: int) -> int | None:
        return state.party.backing.get(backer) if state.party else None

    def rivals(self, state: TableState, player: int) -> tuple[int, ...]:
        return gate.rivals(state.party, player)
