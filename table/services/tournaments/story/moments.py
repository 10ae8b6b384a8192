"""The best hands and the longest streaks. A stake that was made for someone is not their moment."""

from table.services.tournaments.story.hands import Hand
from table.services.tournaments.story.shape import Streak, Win

SHORTEST_STREAK = 3


class Moments:
    """Is shown each hand in turn. Of equal moments, the first is kept."""

    def __init__(self) -> None:
        self.best_wins: dict[int, Win] = {}
        self.last_wins: dict[int, tuple[int | None, int]] = {}  # the heat and the hand
        self.winning_streak: Streak | None = None
        self.side_streak: Streak | None = None
        self._runs: dict[int, int] = {}
        self._side, self._side_run = "", 0

    def note(self, hand: Hand) -> None:
        for player in hand.chips.keys() - hand.own_nets.keys():
            self._runs[player] = 0
        for player, net in hand.own_nets.items():
            if net > 0:
                self._note_win(hand, player, net)
            elif net < 0:
                self._runs[player] = 0
        if hand.winner != "tie":  # which ends no streak, as on the big road
            self._side, self._side_run = hand.winner, self._side_run + 1 if hand.winner == self._side else 1
            if _beats(self._side_run, self.side_streak):
                self.side_streak = Streak(self._side_run, side=self._side)

    def _note_win(self, hand: Hand, player: int, net: int) -> None:
        if player not in self.best_wins or net > self.best_wins[player].net:
            self.best_wins[player] = Win(net, hand.round, hand.number, hand.heat)
        self.last_wins[player] = hand.heat, hand.number
        self._runs[player] = run = self._runs.get(player, 0) + 1
        if _beats(run, self.winning_streak):
            self.winning_streak = Streak(run, player=player)


def _beats(run: int, best: Streak | None) -> bool:
    return run > best.hands if best else run >= SHORTEST_STREAK
