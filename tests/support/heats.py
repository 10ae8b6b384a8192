"""A whole evening on the test's clock."""

from table.services.status import standings
from tests.support.evening import Evening

BANKER_WINS = "2s 9c 3h Kd"


class Heats(Evening):
    """Everyone is there, until a test changes `table.present`."""

    def __init__(self, casino, *guests, minutes=60, **settings):
        super().__init__(casino, *guests, format="evening", minutes=minutes, **settings)
        self.table.present = set(self.people)
        self.table.look()

    def __getitem__(self, nickname):
        return next(person for person in self.people if person.nickname == nickname)

    @property
    def evening(self):
        return self.table.row.public_state().evening

    def tick(self):
        self.table.casino.time.now = max(self.table.casino.time.now, self.table.next_look or 0)
        self.table.look()

    def until(self, stage):
        """The next time that it comes to this stage."""
        for is_there in (False, True):
            for _ in range(2000):
                if (self.evening.stage == stage) == is_there:
                    break
                self.tick()
            else:
                raise AssertionError(f"the evening stayed at {self.evening.stage}")

    def hand(self, **stakes):
        """The next hand, with these chips on Banker or, if negative, on Player."""
        while not ((play := self.table.state.live_play) and play.phase == "betting"):
            self.tick()
        for nickname, chips in stakes.items():
            self.table.bet(self[nickname], **{"banker" if chips > 0 else "player": abs(chips)})
        self.table.until("result")

    def heat(self, **stakes):
        """Those bets on its first hand, and no more."""
        self.hand(**stakes)
        self.until("break")

    def rows(self, *fields):
        rows = standings.of_table(self.table.pk)["rows"]
        return {
            row["nickname"]: row.get(fields[0]) if len(fields) == 1 else tuple(map(row.get, fields)) for row in rows
        }

    @property
    def teams(self):
        return [(team["name"], team["place"], team["score"]) for team in standings.of_table(self.table.pk)["teams"]]
