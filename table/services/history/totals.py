"""The running totals of one player's rounds at one kind of table. They do not grow with the rounds."""

from collections.abc import Mapping
from math import sqrt

from msgspec import Struct

from table.services.history.luck import Prospects

MOST_STRETCHES = 160
FEWEST_ROUNDS = 30
USUAL_DEVIATIONS = 1.96  # 19 results in 20 fall within this many of what is expected


class OnSpot(Struct, array_like=True):
    staked: int = 0
    net: int = 0
    expected: float = 0


class Stretch(Struct, array_like=True):
    """Some rounds in a row, for the chart."""

    nets: list[int]  # the running result at its highest and lowest, in their order, and then at its end
    expected: float

    def joined(self, later: "Stretch") -> "Stretch":
        nets = self.nets + later.nets
        return Stretch([*sorted((min(nets), max(nets)), key=nets.index), nets[-1]], later.expected)


class Totals(Struct):
    rounds: int = 0
    staked: int = 0
    net: int = 0
    expected: float = 0
    variance: float = 0
    widest: float = 0  # the variance of any one round
    peak: int = 0
    deepest_fall: int = 0  # of the running result, from any earlier peak
    spots: dict[str, OnSpot] = {}
    stretches: list[Stretch] = []
    rounds_a_stretch: int = 1

    def add(self, stakes: Mapping[str, int], returns: Mapping[str, int], prospects: Prospects) -> None:
        for spot, stake in stakes.items():
            for sums in (self, self.spots.setdefault(spot, OnSpot())):
                sums.staked += stake
                sums.net += returns[spot] - stake
                sums.expected -= stake * prospects.edges[spot]
        variance = prospects.variance(stakes)
        self.variance, self.widest = self.variance + variance, max(self.widest, variance)
        self.peak = max(self.peak, self.net)
        self.deepest_fall = max(self.deepest_fall, self.peak - self.net)
        self._extend_chart(Stretch([self.net], self.expected))
        self.rounds += 1

    def _extend_chart(self, latest: Stretch) -> None:
        if self.rounds % self.rounds_a_stretch:
            self.stretches[-1] = self.stretches[-1].joined(latest)
            return
        if len(self.stretches) == MOST_STRETCHES:
            self.stretches = list(map(Stretch.joined, self.stretches[::2], self.stretches[1::2]))
            self.rounds_a_stretch *= 2
        self.stretches.append(latest)

    @property
    def luck(self) -> float:
        return self.net - self.expected

    @property
    def usual_luck(self) -> float:
        return USUAL_DEVIATIONS * sqrt(self.variance)

    @property
    def can_be_called_rare(self) -> bool:
        """While a few bets make up most of the spread, results do not fall on a bell curve."""
        return self.variance >= FEWEST_ROUNDS * self.widest

    def lines(self) -> tuple[list[int], list[int]]:
        """The running result, and what the edge predicts of it, from before the first round."""
        points = [(net, round(stretch.expected)) for stretch in self.stretches for net in stretch.nets]
        return [0, *(net for net, _ in points)], [0, *(expected for _, expected in points)]
