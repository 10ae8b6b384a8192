"""The pure game on books in memory. It is used like `casino.Casino`, and needs no database."""

import json
import random
from itertools import count
from types import SimpleNamespace

from table.game import betting, deadlines, flow, seeds
from table.game.context import GameContext
from table.game.formats.base import Plan
from table.game.formats.open import Open
from table.game.formats.party import course, schedule
from table.game.formats.party.format import PartyTournament
from table.game.refusals import Refusal
from table.game.state import PartyStage, Person, TableState, decode_state, encode_state
from table.game.styles import STYLES
from table.services.tables import controls
from tests.support.casino import START, Casino, Felt
from tests.support.memory_books import MemoryBooks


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
        table.format = PartyTournament(Plan(hands, 0, stack * 100, rebuys=rebuys))

        def start(context):
            for guest in guests:
                context.books.give_stack(guest.pk, stack * 100)
            course.start(context, [guest.pk for guest in guests], hands, stack * 100, rebuys=rebuys)

        table.transaction(start)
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
        self.present, self.next_look, self.format = set(), 0, Open(Plan())

    @property
    def state(self):
        return decode_state(self.stored)

    @property
    def play(self):
        return self.state.play

    def steps(self, *kinds):
        return [step for step in self.made if not kinds or step.frame["type"] in kinds]

    def transaction(self, act):
        """It goes through JSON, as in the database. A refusal is stored too, so it must change nothing."""
        context = GameContext(self.state, self.format, self.books, self.casino.time.now)
        self.books.state, due = context.state, context.state.due
        for person in self.casino.people[len(self.books.people) :]:
            self.books.open_account(Person(person.pk, person.nickname), 100_000)
        try:
            return act(context)
        finally:
            if context.state.due != due:
                context.state.due_set_at = max(context.state.due_set_at, context.now)
            self.stored = encode_state(context.state)
            for step in context.steps:
                frame, private = json.loads(json.dumps([step.frame | {"seq": len(self.made) + 1}, step.private]))
                self.made.append(SimpleNamespace(frame=frame, private=private))

    def look(self, resuming=False):
        known = self.books.arrivals
        self.books.arrivals = {who.pk: known.get(who.pk, self.casino.time.now) for who in self.present}
        self.next_look = self.transaction(lambda context: self._deal(context, resuming))

    def _deal(self, context, resuming):
        state, token = context.state, self.casino.token
        deadlines.follow_clock(context)
        if resuming:
            flow.resume(context)
        if state.live_play:
            flow.advance(context)
            return flow.next_look(context)
        if context.now < state.due:
            return state.due
        party, terms = state.party, self.terms
        if party and (course.move_on(context, party, terms.step_ms) or party.stage is PartyStage.OVER):
            return max(state.due, context.now + 1)
        if party:
            terms = schedule.terms_for(terms, party.stack, party.hands, party.played)
        if not state.shoe or state.shoe.finished:
            flow.start_shoe(context, self.terms, token(16), state.shoe.serial + 1 if state.shoe else 1, token(32))
        elif self.style.prepare(context, self.terms):
            flow.open_round(context, terms, next(self.casino.rounds), token(32), None)
        else:
            return context.now + 1000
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
            "bet": lambda context: betting.bet(context, self.books.people[who], number, fields["stakes"]),
            "undo": lambda context: betting.undo(context, who, number),
            "clear": lambda context: betting.clear(context, who, number),
            "ready": lambda context: betting.ready(context, who, number),
            "pledge": lambda context: betting.pledge(context, who, number, fields["pledge"]),
            "reveal": lambda context: seeds.reveal(context, who, number, fields["seed"]),
            "sit": lambda context: self.style.sit(context, Person(who, player.nickname), self.terms),
            "leave": lambda context: self.style.leave(context, who),
        }

        def answer(context):
            flow.answer(context, who, number, kind, fields.get("amount"), fields.get("turn"))

        try:
            self.transaction(acts.get(kind, answer))
        except Refusal as refusal:
            return {"type": "refused", "code": refusal.code}
        return {"type": "ack"}

    def chips(self, player):
        return self.transaction(lambda _: self.books.purses[player.pk].balance / 100)
