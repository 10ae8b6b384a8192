"""What a format decides. The defaults are those of an open table, which never ends."""

from collections.abc import Collection, Container, Mapping, Sequence
from enum import Enum, auto
from typing import ClassVar, NamedTuple, Protocol

from table.game import frames, gate
from table.game.context import GameContext
from table.game.frames import parts
from table.game.refusals import Refusal
from table.game.state import Person, TableState
from table.game.styles.base import Style
from table.game.terms import Stakes, Terms
from table.rules.bets import Commission

MOST_HANDS = 500
FEWEST_MINUTES, MOST_MINUTES = 5, 240


class Plan(NamedTuple):
    """The table's settings, and how far its game has got."""

    hands: int = 0
    played: int = 0
    stack: int = 0
    minimum: int = 0
    rebuys: bool = False
    minutes: int = 0
    paused: bool = False
    final_called: bool = False


class HeatRow(NamedTuple):
    player: int
    place: int
    points: int
    chips: int
    team: int | None


class Room(Protocol):
    """What a format may ask between hands. Each answer costs a query."""

    def staying(self) -> dict[int, int | None]:
        """The members who have not been removed or banned, and the team of each."""

    def balances(self) -> dict[int, int]:
        """Of those of them who play."""

    def waits_to_play(self) -> bool:
        """The table is open, and somebody is there."""

    def playing(self) -> list[int]:
        """Those of them who are not sitting out."""

    def present(self) -> list[int]:
        """The members who play, and are there now. Computer players always are."""

    def keep_heat(self, number: int, last_round: int, rows: Sequence[HeatRow]) -> None: ...


class Next(Enum):
    HAND = auto()
    WAIT = auto()  # the room has been given something to read
    REST = auto()  # no hand yet, and the table may idle or sleep meanwhile
    END = auto()


class Format:
    title: ClassVar[str]
    description: ClassVar[str]
    traits = parts.FormatTraits()
    fewest_hands = 0
    preset_hands: tuple[int, ...] = ()
    commission: Commission | None = None  # if it is not the table's to choose

    def __init__(self, plan: Plan) -> None:
        self.plan = plan

    def terms(self, table: Terms, state: TableState | None) -> Terms:
        """Of the next hand."""
        return table

    def minutes(self, terms: Terms) -> int | None:
        return None

    def heats(self, terms: Terms) -> int | None:
        return None

    # Getting in

    def takes_players(self, *, before_start: bool) -> bool:
        """Whether someone who arrives now gets a stack without asking."""
        return True

    def awaits_start(self, state: TableState) -> bool:
        """Whether `start` must be called before a hand can be dealt."""
        return False

    def start(self, context: GameContext, terms: Terms, room: Room) -> None:
        """Only if it `awaits_start`."""

    def reset(self, state: TableState) -> None:
        """Forget the last game."""

    def may_admit(self, state: TableState, player: int) -> bool:
        return False

    def admit(self, context: GameContext, who: Person) -> None:
        raise no_field()

    def withdraw(self, context: GameContext, player: int) -> None:
        """They have left this game, or been removed from the table."""

    def sit_out(self, context: GameContext, player: int, *, out: bool) -> None:
        """By their own choice."""
        if out:
            self.withdraw(context, player)

    def restore(self, context: GameContext, player: int) -> None:
        """Their removal has been undone."""

    def has_played(self, state: TableState, player: int) -> bool:
        """A hand of this party or heat, by a bet of their own or one that was made for them."""
        return False

    def may_rebuy(self, state: TableState, player: int) -> bool:
        """By their own choice."""
        return False

    def may_be_granted_rebuy(self, state: TableState, player: int) -> bool:
        return False

    def rebuy(self, context: GameContext, who: Person, *, granted: bool = False) -> None:
        raise no_field()

    def back(self, state: TableState, backer: int, player: int) -> None:
        raise no_field()

    # A hand

    def may_bet(self, state: TableState, player: int) -> bool:
        return True

    def must_bet(self, state: TableState) -> Collection[int]:
        return ()

    def check_stakes(self, context: GameContext, player: int, totals: Stakes) -> None:
        """`totals` are what the player would have on each spot that they are adding to."""
        context.play.terms.check_limits(totals)

    def before_bet(self, context: GameContext, who: Person) -> None:
        """Their stakes have passed every check but their balance's."""

    def everyone_is_ready(self, context: GameContext) -> bool:
        recent = context.state.recent
        previous_opening = recent[-2][1] if len(recent) > 1 else 0
        return context.books.everyone_is_ready([round_id for round_id, _ in recent], previous_opening)

    def before_lock(self, context: GameContext) -> None:
        """Betting has run out, and the style is about to lock the bets."""

    def after_result(self, context: GameContext) -> None:
        """The hand has been paid."""

    def after_look(self, context: GameContext) -> int | None:
        """Whenever the dealer has looked at the table. Returns when it must look again for this format's sake."""
        return None

    def between_hands(self, context: GameContext, style: Style, terms: Terms, room: Room) -> Next:
        return Next.HAND

    def skip_break(self, context: GameContext) -> None:
        raise Refusal("not_allowed", "This kind of game has no breaks.", reason="no_break")

    def has_final_to_come(self, state: TableState) -> bool:
        """If so, a host who finishes the game calls that final."""
        return False

    def end_early(self, context: GameContext, room: Room) -> None:
        """Between hands. The caller then keeps the standings as the result."""

    # Places

    def standings(
        self, state: TableState, game: parts.PublicState, members: Sequence[gate.Membership]
    ) -> frames.Standings:
        return gate.standings(game, self.plan.played, members)

    def own_places(self, state: TableState, players: Container[int]) -> dict[int, frames.Place]:
        return {}

    def own_points(self, state: TableState, players: Container[int]) -> dict[int, frames.Points]:
        return {}

    def team_scores(
        self, state: TableState, teams: Mapping[int, int | None]
    ) -> tuple[dict[int, float], dict[int, float]]:
        """By team, in all and in the latest heat. `teams` has each member's."""
        return {}, {}

    def backed_by(self, state: TableState, backer: int) -> int | None:
        return None

    def rivals(self, state: TableState, player: int) -> tuple[int, ...]:
        """The others' chips as the standings give them, largest first, if the format keeps a field."""
        return ()


def no_field() -> Refusal:
    return Refusal("not_allowed", "No party tournament is in play here.")
