"""The simulation's club. Its week lasts a minute, and nobody but its schedule opens or starts a game."""

from table.models import Post
from table.services.clubs import channels, games, planning, schedule
from table.services.common import db
from table.services.play.transactions import lock_table
from table.services.status import presence
from table.services.tables import computer_roster, invitations
from tests.faults.club_auditor import HANDS, MINUTE, ClubAuditor, read_club
from tests.support.chat_services import DISCORD

WAITS = {"NEAR_MS": 25_000, "OPENS_MS": 10_000, "WAITS_MS": 15_000, "GATHERING_MS": 3000}


class SimulatedClub:
    def __init__(self, simulation, patch, people, pace):
        self.simulation, self.dice, self.time = simulation, simulation.dice, simulation.time
        self.members, self.first_game = [person.pk for person in people], self.time.now
        patch.setitem(schedule._WEEKS, "weekly", 1 / (7 * 24 * 60))
        for name, value in WAITS.items():
            patch.setattr(games, name, value)
        table = invitations.host_table(people[0], name="Club", format="party", tournament_rounds=HANDS, **pace)
        for person in people[1:]:
            invitations.enrol(table.pk, person)
        with lock_table(table.pk) as transaction:
            computer_roster.add(transaction, "simulation", "tactician")
        self.table, self.auditor = table.pk, ClubAuditor([*transaction.state.computers])
        self.plan(self.first_game + MINUTE)  # a channel needs a club, and must be there before the first game opens
        channels.connect(games.club_of(table), "simulation", DISCORD)  # nothing in this process sends
        self.plan(self.first_game)

    def plan(self, first_game):
        weekly = schedule.Schedule(schedule.local_time(first_game, "UTC"), "UTC", "weekly")
        planning.set_schedule(self.table, "simulation", weekly, "manual")

    def open(self):
        presence.report("web", self.table, set(self.members), 0)
        self.simulation.at(self.first_game + MINUTE - 15_000, self.gather)
        self.keep_time()

    def gather(self):
        """Now and then too few come for a game to count, or to start, or to keep the table awake."""
        if self.simulation.playing:
            coming = self.dice.sample(self.members, self.dice.choice([0, 1, 2, 3, 4, 4, 5, 5, 5, 5]))
            presence.report("web", self.table, set(coming), 0)
            self.simulation.at(self.time.now + MINUTE, self.gather)

    def keep_time(self):
        """Both dealing processes find what is due, and the second may act on it long after the first."""
        for table in games.due():
            for most_ms in (200, 5000):
                self.simulation.later(most_ms, self.simulation.attempt, games.look, table)
        Post.objects.filter(is_waiting=True).update(is_waiting=False)  # or calling a game off would delete its notices
        if self.simulation.playing:
            self.kept_until = self.time.now
            self.simulation.at(self.time.now + 1000, self.keep_time)

    def check(self):
        times = range(self.first_game, self.time.now + 1, MINUTE)
        self.auditor.check(read_club(db.run), times)
        kept = [time for time in times if time <= self.kept_until]
        notices = self.auditor.check_notices(Post.objects.values_list("kind", "text"), kept)
        return self.auditor.tally() | notices
