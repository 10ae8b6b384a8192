"""The pure game on books in memory. It is used like `casino.Casino`, and needs no database."""

import json
import random
from itertools import count
from types import SimpleNamespace

from table.game import betting, deadlines, flow, seeds
from table.game.desk import Desk
from table.game.memory_books import MemoryBooks
from table.game.refusals import Refusal
from table.game.state import PartyStage, Person, TableState, decode_state, encode_state
from table.game.styles import STYLES
from table.game.tournament import course, schedule
from table.services import controls
from tests.support.casino import START, Casino, Felt


class Guest(SimpleNamespace):
    __hash__ = object.__hash__


class MemoryCasino:
    stack = Casino.stack

    def __init__(self, patch, seed=9):
        self.patch, self.time, self.dice = patch, SimpleNamespace(now=START), random.Random(seed)
        self.people, self.rounds = [], count(1)

    def table(self, **settings):
        return MemoryFelt(self, controls.with_style_defaults(**settings).terms())

    def party(self, hands, people, stack=1000, rebuys=False, **settings):
        """A party tournament that has just started, and its entrants."""
        table, guests = self.table(**settings), self.join(*people)

        def start(desk):
            for guest in guests:
                desk.books.give_stack(guest.pk, stack * 100)
            course.start(desk, [guest.pk for guest in guests], hands, stack * 100, rebuys=rebuys)

        table.sitting(start)
        return table, guests

    def join(self, *nicknames):
        newcomers = [Guest(pk=len(self.people) + 1 + n, nickname=name) for n, name in enumerate(nicknames)]
        self.people += newcomers
        return newcomers

    def token(self, size):
        return self.dice.randbytes(size).hex()


class MemoryFelt:
    frames, do, refusal, bet = Felt.frames, Felt.do, Felt.refusal, Felt.bet

    def __init__(self, casino, terms):
        self.casino, self.terms, self.style = casino, terms, STYLES[terms.style]
        self.stored, self.books, self.made = "{}", MemoryBooks(TableState()), []
        self.present, self.next_look = set(), 0

    @property
    def state(self):
        return decode_state(self.stored)

    @property
    def play(self):
        return self.state.play

    def steps(self, *kinds):
        return [step for step in self.made if not kinds or step.frame["type"] in kinds]

    def sitting(self, act):
        """It goes through JSON, as in the database. A refusal is stored too, so it must change nothing."""
        desk = Desk(self.state, self.books, self.casino.time.now)
        self.books.state, due = desk.state, desk.state.due
        for person in self.casino.people[len(self.books.people) :]:
            self.books.open_account(Person(person.pk, person.nickname), 100_000)
        try:
            return act(desk)
        finally:
            if desk.state.due != due:
                desk.state.due_set_at = max(desk.state.due_set_at, desk.now)
            self.stored = encode_state(desk.state)
            for step in desk.steps:
                frame, private = json.loads(json.dumps([step.frame | {"seq": len(self.made) + 1}, step.private]))
                self.made.append(SimpleNamespace(frame=frame, private=private))

    def look(self, resuming=False):
        known = self.books.arrivals
        self.books.arrivals = {who.pk: known.get(who.pk, self.casino.time.now) for who in self.present}
        self.next_look = self.sitting(lambda desk: self._deal(desk, resuming))

    def _deal(self, desk, resuming):
        state, token = desk.state, self.casino.token
        deadlines.follow_clock(desk)
        if resuming:
            flow.resume(desk)
        if state.live_play:
            flow.advance(desk)
            return flow.next_look(desk)
        if desk.now < state.due:
            return state.due
        party, terms = state.party, self.terms
        if party and (course.move_on(desk, party, terms.step_ms) or party.stage is PartyStage.OVER):
            return max(state.due, desk.now + 1)
        if party:
            terms = schedule.terms_for(terms, party.stack, party.hands, party.played)
        if not state.shoe or state.shoe.finished:
            flow.start_shoe(desk, self.terms, token(16), state.shoe.serial + 1 if state.shoe else 1, token(32))
        elif self.style.prepare(desk, self.terms):
            flow.open_round(desk, terms, next(self.casino.rounds), token(32), None)
        else:
            return desk.now + 1000
        return state.due

    def until(self, kind):
        start = len(self.made)
        for _ in range(500):
            self.look()
            for step in self.made[start:]:
                if step.frame["type"] == kind:
                    return step.frame
            self.casino.time.now = max(self.casino.time.now, self.next_look)
        raise AssertionError(f"no {kind} step came")

    def ask(self, player, kind, /, **fields):
        who, number = player.pk, fields.get("round", self.play and self.play.id)
        acts = {
            "bet": lambda desk: betting.bet(desk, who, number, fields["stakes"]),
            "undo": lambda desk: betting.undo(desk, who, number),
            "clear": lambda desk: betting.clear(desk, who, number),
            "ready": lambda desk: betting.ready(desk, who, number),
            "pledge": lambda desk: betting.pledge(desk, who, number, fields["pledge"]),
            "reveal": lambda desk: seeds.reveal(desk, who, number, fields["seed"]),
            "sit": lambda desk: self.style.sit(desk, Person(who, player.nickname), self.terms),
            "leave": lambda desk: self.style.leave(desk, who),
        }

        def answer(desk):
            flow.answer(desk, who, number, kind, fields.get("amount"), fields.get("turn"))

        try:
            self.sitting(acts.get(kind, answer))
        except Refusal as refusal:
            return {"type": "refused", "code": refusal.code}
        return {"type": "ack"}

    def chips(self, player):
        return self.sitting(lambda _: self.books.purses[player.pk].balance / 100)
