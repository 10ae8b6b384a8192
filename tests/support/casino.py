"""The real services in this process, on a clock that the test moves."""

import random
from itertools import count
from types import SimpleNamespace

import msgspec

from table import protocol
from table.game import seeds
from table.models import Account, Step, Table
from table.services.commands import commands
from table.services.common import clock, db
from table.services.dealer import rounds
from table.services.players import players
from table.services.site import startup
from table.services.status import holdings, presence
from table.services.tables import controls

DEALER = "dealer"
START = 1_800_000_000_000


def command(kind, command_id, **fields):
    frame = msgspec.convert({"type": kind, "id": command_id, **fields}, protocol.Incoming)
    if isinstance(frame, protocol.Host):
        frame.arguments = fields
    return frame


def stop_time(patch, seed):
    """Returns the clock: set its `now`. The house's seeds become repeatable too."""
    time, dice = SimpleNamespace(now=START), random.Random(seed)
    patch.setattr(clock, "now", lambda: time.now)
    patch.setattr(rounds, "secrets", SimpleNamespace(token_hex=lambda size: dice.randbytes(size).hex()))
    return time


class Casino:
    def __init__(self, patch, seed=9):
        self.patch, self.time, self.numbers = patch, stop_time(patch, seed), count()
        startup.furnish()

    def table(self, **settings):
        table = controls.with_style_defaults(slug=f"table-{next(self.numbers)}", name="Test table", **settings)
        return Felt(self, controls.create_table("test", table))

    def at(self, table):
        return Felt(self, table)

    def join(self, *nicknames):
        return [players.join(nickname) for nickname in nicknames]

    def stack(self, cards):
        """From now on every round deals these cards, which no record can prove."""

        def fix(play, real=seeds.fix):
            real(play)
            play.undealt = cards.split()

        self.patch.setattr(seeds, "fix", fix)


class Felt:
    def __init__(self, casino, table):
        self.casino, self.pk, self.slug, self.house = casino, table.pk, table.slug, table.house_id
        self.present, self.watched, self.next_look = set(), True, 0

    @property
    def row(self):
        return db.first(Table, "id = %s", self.pk)  # the ORM would take a quarter of many a test's time

    @property
    def state(self):
        return self.row.read_state()

    @property
    def play(self):
        return self.state.play

    def steps(self, *kinds):
        stored = Step.objects.filter(table=self.pk).order_by("seq")
        steps = [step for step in stored if not kinds or step.frame["type"] in kinds]
        holdings.use_todays_names(self.pk, [step.frame for step in steps])
        return steps

    def frames(self, *kinds):
        return [step.frame for step in self.steps(*kinds)]

    def look(self, resuming=False):
        """Let the dealer look at the table, with no time passing."""
        presence.report("web", self.pk, {player.pk for player in self.present}, int(self.watched))
        db.run("UPDATE table_table SET dealer = %s WHERE id = %s", DEALER, self.pk)
        self.next_look = rounds.look(self.pk, DEALER, resuming=resuming)[0].next_look

    def until(self, kind):
        """Let time pass until the dealer makes a step of this kind."""
        start = self.row.seq
        for _ in range(500):
            self.look()
            for step in Step.objects.filter(table=self.pk, seq__gt=start).order_by("seq"):
                if step.frame["type"] == kind:
                    holdings.use_todays_names(self.pk, step.frame)
                    return step.frame
            self.casino.time.now = max(self.casino.time.now, self.next_look or 0)
        raise AssertionError(f"no {kind} step came")

    def ask(self, player, kind, /, id=None, **fields):
        if kind not in ("refill", "chat", "sit", "leave", "host", "colour", "back", "withdraw", "team", "enter"):
            fields.setdefault("round", self.play.id)
        sent = command(kind, id or f"command-{next(self.casino.numbers)}", **fields)
        return commands.carry_out(self.pk, [commands.Request(player.pk, sent)])[0]

    def do(self, player, kind, /, **fields):
        answer = self.ask(player, kind, **fields)
        assert answer["type"] == "ack", answer
        return answer

    def refusal(self, player, kind, /, **fields):
        return self.ask(player, kind, **fields).get("code")

    def bet(self, player, /, **chips):
        return self.do(player, "bet", stakes={spot: amount * 100 for spot, amount in chips.items()})

    def chips(self, player):
        return Account.objects.get(house=self.house, player=player).balance / 100
