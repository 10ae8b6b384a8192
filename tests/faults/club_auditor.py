"""A club's starts, results, season and notices, by its written rules. It imports nothing of the product."""

import json
import re
from collections import Counter, defaultdict
from math import ceil

from tests.faults.auditor import PartyAuditor

MINUTE, HANDS = 60_000, 4


def read_club(rows):
    """What is stored of the only club, for `ClubAuditor.check`. `rows` answers SQL."""
    return {
        "starts": rows("SELECT at, actor FROM table_action JOIN table_club USING (table_id) WHERE action = 'resume'"),
        "results": rows("SELECT number, CAST(places AS text) FROM table_tournament JOIN table_club USING (table_id)"),
        "entered": rows("SELECT number FROM table_clubgame"),
        "seasons": rows("SELECT CAST(totals AS text) FROM table_season"),
    }


class ClubAuditor(PartyAuditor):
    """For a club of one season that plays parties. It is told who was there when each game started."""

    def __init__(self, computers):
        super().__init__([], HANDS, computers)
        self.status, self.started, self.finished = "waiting", 0, 0

    def step(self, frame, told=()):
        if frame.get("call", {}).get("code") == "tournament_starts":
            self.entrants = [*map(int, told)]
            self.started += 1
        elif frame["type"] == "table":
            self.finished += frame["table"]["status"] == "finished" != self.status
            self.status = frame["table"]["status"]
        super().step(frame)

    def check(self, stored, times):
        """`times` are those of the games that were scheduled."""
        log, results = stored["starts"], stored["results"]
        assert {actor for _, actor in log} <= {"the club's schedule"}, "a club's game did not start by itself"
        assert all(at >= min(times) for at, _ in log), "a club's game started early"
        self.starts = {max(time for time in times if time <= at) for at, _ in log}
        assert len(self.starts) == len(log) == self.started >= self.finished, "a club's game started twice"
        assert len(results) == self.finished, "a club's result was lost or doubled"
        assert sorted(stored["entered"]) == sorted(row[:1] for row in results), "a season lost or doubled a game"
        self.games = [self._places_of_people(json.loads(places)) for _, places in results]
        self.counted = [places for places in self.games if len(places) >= 3]
        totals = sorted(row for (season,) in stored["seasons"] for row in json.loads(season))
        assert totals == self._season(), f"the season has {totals}, not {self._season()}"

    def _places_of_people(self, stored):
        places = {who: place for who, place, _ in stored if who not in self.computers}
        return {who: 1 + sum(other < own for other in places.values()) for who, own in places.items()}

    def _season(self):
        """Each member's points, wins and games."""
        scores, wins, best = defaultdict(list), Counter(), ceil(3 * len(self.counted) / 4)
        for places in self.counted:
            for who, place in places.items():
                scores[who].append(int(100 * (len(places) - place + 1) / len(places) + 0.5))
                wins[who] += place == 1
        return sorted([who, sum(sorted(own)[-best:]), wins[who], len(own)] for who, own in scores.items())

    def check_notices(self, posts, times):
        """After `check`, with the kind and text of each notice for Discord. The last of `times` may be unsettled."""
        told = defaultdict(list)
        for kind, text in posts:  # the first time that it names is its game's, unless it is a result
            told[kind].append(int(re.search(r"<t:(\d+)", text)[1]) * 1000 // MINUTE * MINUTE)
        for kind in ("near", "open", "off"):
            assert len(told[kind]) == len(set(told[kind])), f"a notice was written twice: {kind}"
        assert set(told["near"]) >= set(times[1:-1]), "a game was not announced"
        assert set(told["open"]) >= self.starts, "a game's opening was not told"
        assert set(told["off"]) ^ self.starts >= set(times[:-1]), "a game must either start or be called off"
        assert len(told["result"]) == sum(map(bool, self.games)), "a result's notice was lost or doubled"
        return {"club games called off": len(told["off"]), "club notices": len(posts)}

    def tally(self):
        return {
            "club hands": self.results,
            "club games started": self.started,
            "club games played": self.finished,
            "club games that count": len(self.counted),
        }
