"""The books in memory against the books in the database."""

import random

import msgspec
import pytest

from table.game import frames
from table.rules.bets import SIDE_SPOTS
from tests.support.memory import MemoryCasino

STYLES = {"mini": {"side_bets": list(SIDE_SPOTS)}, "big": {}, "chemin": {"seats": 3}}


def play_at_random(casino, style):
    dice, table, people = random.Random(style), casino.table(style=style, **STYLES[style]), casino.join(*"ABCD")
    names, answers = {person.pk: person.nickname for person in people}, []
    table.present = set(people[:3])
    for person in people if style == "chemin" else ():
        table.do(person, "sit")
    table.until("betting")
    for _ in range(400):
        who, kind, fields = dice.choice(people), dice.choice(["bet", "bet", "undo", "clear", "ready", "ready"]), {}
        if kind == "bet":
            fields["stakes"] = {dice.choice(table.play.terms.spots): 100 * dice.choice([5, 5, 10, 700])}
        if turn := table.play.turn:
            who, kind = people[list(names).index(turn.person.id)], dice.choice(turn.options)
            fields = {"amount": 100 * dice.choice([10, 33, 900])} if kind in ("bank", "cover") else {}
        answers.append(table.refusal(who, kind, **fields))
        table.look()
        casino.time.now += 1000
    story = []
    for step in table.steps():
        msgspec.convert([step.frame, *step.private.values()], list[frames.Outgoing])
        told = [(names[int(who)], own.get("balance"), own.get("version")) for who, own in step.private.items()]
        story.append([step.frame.get(name) for name in ("type", "at", "call", "nickname")] + sorted(told))
    return answers, story, [table.chips(person) for person in people]


@pytest.mark.parametrize("style", STYLES)
def test_the_same_commands_give_the_same_answers_steps_and_balances(casino, monkeypatch, style):
    stored = play_at_random(casino, style)
    assert play_at_random(MemoryCasino(monkeypatch), style) == stored
    assert sum(step[0] == "result" for step in stored[1]) >= 5
