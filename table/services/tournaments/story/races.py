"""The race for first place: who led after each heat or hand, who fell furthest behind, and each one's line."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from itertools import islice
from math import ceil

from table.game.formats.base import MOST_HANDS, HeatRow
from table.game.formats.party import scoring
from table.models import Wager
from table.services.tournaments.story.hands import Hand
from table.services.tournaments.story.shape import Comeback, Line, Race

FIRST_PLACES, MOST_LINES = 3, 5
_MORE_THAN_ANY_STACK = 10**30


class Course:
    """Is shown the field after each step."""

    def __init__(self, places: Mapping[int, int]) -> None:
        self._places = places  # at the end, best first
        self._steps: list[int] = []
        self._leaders: list[int | None] = []
        self._lowest: dict[int, tuple[int, int]] = {}  # a place, and the last step after which they held it

    @property
    def field(self) -> list[int]:
        """Those who took part, best first."""
        return [player for player in self._places if player in self._lowest]

    def note(self, step: int, scores: Mapping[int, int]) -> None:
        ranks = scoring.ranked(scores)
        first = [player for player, place in islice(ranks.items(), 2) if place == 1]
        self._steps.append(step)
        self._leaders.append(first[0] if len(first) == 1 else None)
        for player, place in ranks.items():
            self._lowest[player] = max(self._lowest.get(player, (0, 0)), (place, step))

    def comeback(self, won_after: Callable[[int, int], bool]) -> Comeback | None:
        """The most places gained, by someone who won a bet of their own on the way."""
        climbs = (
            Comeback(player, *self._lowest[player], place)
            for player, place in self._places.items()
            if player in self._lowest and won_after(player, self._lowest[player][1])
        )
        best = max(climbs, key=lambda climb: climb.lowest - climb.place, default=None)
        return best if best and best.lowest > best.place else None

    def race(self, most_lines: int = MOST_LINES) -> Race | None:
        """With empty lines for the podium, then those who led longest, then the next places."""
        ran = self.field
        led = [player for player, _ in Counter(self._leaders).most_common() if player in self._places]
        chosen = set(list(dict.fromkeys([*ran[:FIRST_PLACES], *led, *ran]))[:most_lines])
        return Race(self._steps, {player: [] for player in ran if player in chosen}, self._leaders) if ran else None


class ChipCourse(Course):
    """Of very many `hands`, as an open table can have, some are passed over. With 0, none is."""

    def __init__(self, places: Mapping[int, int], hands: int, *, knocks_out: bool) -> None:
        super().__init__(places)
        self._hands, self._every, self._knocks_out = hands, max(ceil(hands / MOST_HANDS), 1), knocks_out
        self._chips: dict[int, int] = {}
        self._rounds: list[int] = []
        self._first_round = 0

    def note_hand(self, hand: Hand) -> None:
        self._first_round = self._first_round or hand.round
        self._chips |= hand.chips
        if hand.number % self._every and hand.number != self._hands:
            return
        self._rounds.append(hand.round)
        # Where stakes are compulsory, whoever has none is out, and behind everyone who is still in.
        still_in = hand.chips if self._knocks_out else {}
        ahead = {player: chips + _MORE_THAN_ANY_STACK for player, chips in still_in.items() if chips}
        self.note(hand.number, self._chips | ahead)

    def race(self, most_lines: int = MOST_LINES) -> Race | None:
        if race := super().race(most_lines):
            race.rounds, race.first_round = self._rounds, self._first_round
        return race


def run_heats(course: Course, heats: Iterable[Sequence[HeatRow]], players: Mapping[int, int]) -> None:
    totals: Counter[int] = Counter()
    for number, rows in enumerate(heats, 1):
        totals.update({row.player: row.points for row in rows if row.player in players})
        course.note(number, totals)


def points_line(heats: Iterable[Sequence[HeatRow]], player: int) -> Line:
    line = [0]
    for rows in heats:
        line.append(line[-1] + next((row.points for row in rows if row.player == player), 0))
    return [*line]


def chips_line(table_id: int, race: Race, player: int) -> Line:
    """Empty if they had no stake in it."""
    wagers = Wager.objects.filter(player=player, table=table_id, round__gte=race.first_round, returned__isnull=False)
    wagers = wagers.filter(round__lte=race.rounds[-1]).order_by("-round")
    to_come = list(wagers.values_list("round", "balance", "staked", "returned"))
    if not to_come:
        return []
    line: Line = [None]
    for last_round in race.rounds:
        chips = line[-1]
        while to_come and to_come[-1][0] <= last_round:
            _, after, staked, returned = to_come.pop()
            if chips is None:
                line[-1] = (after or 0) - (returned or 0) + staked
            chips = after
        line.append(chips)
    return line
