"""An evening's chips, points and team scores, by its written rules. It imports nothing of the product."""

from collections import Counter

from tests.faults.auditor import START, PartyAuditor

TEAMS = ["Red", "Green", "Blue"]


class EveningAuditor(PartyAuditor):
    """It is told who was there when each heat opened. It works out the places, the finalists and their stacks."""

    def __init__(self, teams, computers):
        """`teams` has each member's, by number."""
        super().__init__([], 8, computers)
        self.teams, self.heats, self.finals, self.latecomers, self.team_results = teams, 0, 0, 0, []
        self.points, self.team_scores, self.places, self.is_opening = Counter(), Counter(), {}, False
        self._open({}, 8)

    def _open(self, stacks, hands):
        self.worth.update(stacks)
        self.still_in, self.missed, self.played, self.hands = set(stacks), dict.fromkeys(stacks, 0), 0, hands
        self.bettors, self.went_broke = set(), {}

    def acknowledged(self, player, command):
        if command["type"] == "bet" and player not in self.missed:
            assert self.hands == 8, "someone bet their way into the final"
            assert self.played < 4, "someone entered in the second half"
            self.worth[player] = START - START * sum([2, 2, 5][: self.played]) // 100
            self.still_in.add(player)
            self.missed[player] = 0
            self.latecomers += 1
        super().acknowledged(player, command)

    def step(self, frame, told=()):
        """`told` are the players who were sent a frame of their own with it."""
        kind, code = frame["type"], frame.get("call", {}).get("code")
        if self.is_opening:  # the step after a heat's opening gives each entrant their place
            self._open(dict.fromkeys(map(int, told), START), 8)
        self.is_opening = code == "heat_starts"
        if kind == "table" and frame["table"]["status"] == "waiting":
            self.points, self.team_scores = Counter(), Counter()
        elif kind == "locked":
            self.bettors |= {who for who, placed in self.bets[frame["round"]].items() if placed}
        elif code == "heat_over":
            self._score_heat()
        elif kind == "evening" and frame.get("fresh") and frame["evening"]["stage"] == "final":
            self._open_final()
        elif kind == "evening" and frame["evening"]["stage"] == "over":
            self.team_results.append({TEAMS[team]: score for team, score in self.team_scores.items()})
        if code != "tournament_final":  # which in a party is a cut
            super().step(frame)

    def _settle(self, played, bets, covers):
        before = {who: self.worth[who] for who in self.still_in}
        super()._settle(played, bets, covers)
        self.went_broke |= {who: (self.played, before[who]) for who in before.keys() - self.still_in}

    def _score_heat(self):
        self.heats += 1
        merit = {who: self.went_broke.get(who, (99, self.worth[who])) for who in self.bettors}
        self.places = {who: 1 + sum(other > own for other in merit.values()) for who, own in merit.items()}
        scored = {who: int(100 * (len(merit) - place + 1) / len(merit) + 0.5) for who, place in self.places.items()}
        self.points.update(scored)
        for team in {self.teams[who] for who in scored}:
            own = [points for who, points in scored.items() if self.teams[who] == team]
            self.team_scores[team] += (sum(own) - len(own) * sum(scored.values()) / len(scored)) / len(own) ** 0.5

    def _open_final(self):
        self.finals += 1
        best = sorted(self.points.values(), reverse=True)[:5]
        going = {who for who, points in self.points.items() if points >= best[-1]}
        others = {who: (place, -self.points[who]) for who, place in self.places.items() if who not in going}
        going |= {who for who, merit in others.items() if merit == min(others.values())}
        self._open({who: max(START // 100 * self.points[who] // best[0] * 100, START // 2) for who in going}, 4)

    def check_teams(self, kept):
        """With the teams of each stored result, in order."""
        for teams, scores in zip(kept, self.team_results, strict=True):
            assert {team["name"] for team in teams} == scores.keys(), "a team is missing from a result"
            assert all(abs(team["score"] - scores[team["name"]]) < 0.501 for team in teams), "a team's score is wrong"

    def tally(self):
        return {
            "evening hands": self.results,
            "heats": self.heats,
            "entries into a heat by betting": self.latecomers,
            "evenings": len(self.team_results),
        }
