"""A club in this process, on the casino's clock, which starts on Friday 15 January 2027 at 08:00 UTC."""

from datetime import UTC, datetime

from table.models import Club, Round, Shoe, Tournament
from table.services.clubs import games, seasons
from table.services.play.transactions import lock_table
from table.services.status import presence
from table.services.tables import invitations
from tests.support.casino import Felt

MINUTE, HOUR, DAY = 60_000, 3_600_000, 86_400_000


def utc(text):
    return round(datetime.fromisoformat(text).replace(tzinfo=UTC).timestamp() * 1000)


FIRST = utc("2027-01-21T20:00")
PARTY = {"format": "party", "tournament_rounds": 4}


class ClubFelt(Felt):
    """`desk` is the host's browser."""

    def __init__(self, casino, desk, names=("Ann", "Bo", "Cy"), **settings):
        super().__init__(casino, invitations.host_table(desk.player, name="Thursday Club", **settings))
        self.desk, self.host, self.watched, self.path = desk, desk.player, False, f"/t/{self.slug}/club/"
        self.people = casino.join(*names)
        for person in self.people:
            invitations.enrol(self.pk, person)

    def plan(self, first_game="2027-01-21T20:00", time_zone="UTC", repeat="weekly", **more):
        answer = self.desk.post(self.path, {"first_game": first_game, "time_zone": time_zone, "repeat": repeat, **more})
        assert answer.status_code == 302, answer.text
        return self

    def manage(self, action, **fields):
        return self.desk.post(f"{self.path}manage/", {"action": action, **fields})

    @property
    def club(self):
        return Club.objects.get(pk=self.pk)

    @property
    def next_games(self):
        return self.desk.get(f"/api/tables/{self.slug}/club/").json()["games"]

    def at(self, moment, *present):
        """What a dealing process does at that moment. A table's dealer is awake only if somebody is there."""
        self.casino.time.now, self.present = moment, set(present)
        presence.report("web", self.pk, {player.pk for player in present}, 0)
        for table in games.due():
            games.look(table)
        if present:
            self.look()
        return self.row.status

    def play_out(self, **sides):
        """Each of those present bets the minimum on Banker, or on the side given for their name."""
        for _ in range(2000):
            self.look()
            if self.row.status == "finished":
                return
            if (play := self.state.live_play) and play.phase == "betting" and self.casino.time.now < play.ends_at:
                for person in self.present:
                    self.ask(person, "bet", stakes={sides.get(person.nickname, "banker"): play.terms.minimum})
            self.casino.time.now = max(self.casino.time.now, self.next_look)
        raise AssertionError("the game did not end")

    def keep_result(self, started, *placed, lasts=10 * MINUTE):
        """A finished game, without playing it. `placed` are best first, and a tuple shares a place."""
        at, number = utc(started), Tournament.objects.filter(table=self.pk).count() + 1
        groups = [each if isinstance(each, tuple) else (each,) for each in placed]
        places = [[who.pk, sum(map(len, groups[:n])) + 1, 100] for n, group in enumerate(groups) for who in group]
        shoe = Shoe.objects.create(id=f"{self.pk}-{number}", table_id=self.pk, serial=number, decks=8, burn={}, at=at)
        Round.objects.create(table_id=self.pk, shoe=shoe, number=1, opened_at=at, ended_at=at + lasts, has_winner=True)
        self.casino.time.now = max(self.casino.time.now, at + lasts)
        Tournament.objects.create(
            table_id=self.pk, number=number, format="party", hands=1, ended_at=at + lasts, places=places
        )
        with lock_table(self.pk) as transaction:
            transaction.set(tournament_number=number)
            if transaction.table.is_club:
                games.note_result(transaction)
            transaction.set(tournament_number=number + 1)

    def season(self, number=1):
        names = {person.pk: person.nickname for person in (self.host, *self.people)}
        rows = seasons.table_of(self.club.seasons.get(number=number))
        return [(row.place, names[row.player], row.points, row.wins) for row in rows]
