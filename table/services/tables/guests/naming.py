"""Gives each line of a list a name that can be used at the table, or finds its guest from an earlier list."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from enum import StrEnum, auto
from itertools import count
from typing import NamedTuple

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from table.game.gate import MOST_TEAMS
from table.models import Member, Table
from table.services.common import db, text
from table.services.identity import look_alikes, nicknames, word_filter
from table.services.tables.guests.columns import Entry
from table.services.tables.members import teams

STAND_IN = "Guest"  # in every language, so that the same list finds the same guests
_NUMBERED = re.compile(r"(.+) ([2-9]|[1-9]\d{1,3})")


class Note(StrEnum):
    RUDE = auto()
    RESERVED = auto()
    SHORTENED = auto()
    NUMBERED = auto()
    CONVERTED = auto()
    GARBLED = auto()
    REMOVED = auto()


class Known(NamedTuple):
    """A member, in the columns that matching needs."""

    id: int
    nickname: str
    look: str
    caseless_look: str
    listed_as: str  # it stays when they are renamed at the table
    on_list: bool
    admission: str
    team: int | None


@dataclass(slots=True)
class Guest:
    entry: Entry
    name: str
    team: str
    looks: look_alikes.Looks
    notes: list[Note] = field(default_factory=list)
    known: Known | None = None


class Plan(NamedTuple):
    guests: list[Guest]
    missing: list[Known]  # from this list, though on an earlier one, and yet to come
    members: list[Known]  # as they were when it was made

    @property
    def new(self) -> list[Guest]:
        return [guest for guest in self.guests if not guest.known]

    @property
    def teams(self) -> list[str]:
        return list(dict.fromkeys(guest.team for guest in self.guests if guest.team))

    @property
    def is_a_correction(self) -> bool:
        """And not some more guests: it has most of those who are on the list already."""
        return len(self.guests) - len(self.new) >= len(self.missing)


def members_of(table: Table) -> list[Known]:
    sql = (
        "SELECT m.id, m.nickname, m.look, m.caseless_look, p.nickname, on_list, admission, team FROM table_member m"
        " JOIN table_player p ON p.id = m.player_id WHERE table_id = %s ORDER BY m.id"
    )
    return [Known(*row) for row in db.run(sql, table.pk)]


def _with_ending(name: str, ending: str = "") -> str:
    return name[: text.NICKNAME_CHARACTERS - len(ending)].rstrip() + ending


def _name_teams(table: Table, entries: Sequence[Entry], refuses: Callable[[str], bool]) -> dict[str, str]:
    """Two long names that begin alike stay two teams."""
    written = {
        each: text.fold(each).rstrip(".") for each in dict.fromkeys(entry.team for entry in entries if entry.team)
    }
    existing, named = {text.fold(name): name for name in table.teams}, dict[str, str]()
    for team, key in written.items():
        if key in named:
            continue
        used = set(map(text.fold, named.values()))
        tries = (_with_ending(team, f" {number}" if number > 1 else "") for number in count(1))
        name = next(each for each in tries if text.fold(each) not in used)
        if text.fold(name) not in existing and refuses(name):
            raise ValidationError(_("The team “%(team)s” could offend someone. Give it another name.") % {"team": team})
        named[key] = existing.setdefault(text.fold(name), name)
        if len(existing) > MOST_TEAMS:
            teams.clean_names(existing.values(), filtered=False)  # which refuses them
    return {team: named[key] for team, key in written.items()}


def _as_wished(entry: Entry, team: str, refuses: Callable[[str], bool]) -> Guest:
    name = _with_ending(entry.name)
    notes = [Note.SHORTENED] if name != entry.name else []
    try:
        nicknames.clean(name)
    except ValidationError:
        name, notes = STAND_IN, [Note.RESERVED]
    if refuses(name):
        name, notes = STAND_IN, [Note.RUDE]
    notes += [Note.CONVERTED] * entry.is_converted + [Note.GARBLED] * bool(re.search(r"\ufffd|\?\?|\w\?\w", name))
    return Guest(entry, name, team, look_alikes.of(name), notes)


def _recognise(table: Table, guests: Sequence[Guest], listed: Sequence[Known]) -> None:
    """Of two with one name, each keeps the card of the one in their team, even if the other has left the list."""
    wished = [text.fold(guest.name) for guest in guests]
    exact, matched = set(wished), set[int]()
    bearers: defaultdict[tuple[str, int, str | None], list[Known]] = defaultdict(list)
    for known in reversed(listed):
        keys = {(text.fold(known.listed_as), 0), (text.fold(known.nickname), 0)}
        if (numbered := _NUMBERED.fullmatch(known.listed_as)) and text.fold(known.listed_as) not in exact:
            keys.add((text.fold(numbered[1]), 1 + len(numbered[2])))
        for name, ending in keys:
            bearers[name, ending, None].append(known)
            bearers[name, ending, "" if known.team is None else table.teams[known.team]].append(known)

    def namesakes(guest: Guest, whole: str, team: str | None) -> Iterator[Known]:
        for ending in (0, 2, 3, 4, 5):
            room = text.NICKNAME_CHARACTERS - ending
            waiting = bearers.get((whole if len(guest.name) <= room else text.fold(guest.name[:room]), ending, team))
            while waiting:
                yield waiting.pop()

    for by_team in (True, False):
        for guest, whole in zip(guests, wished, strict=True):
            if not guest.known:
                found = namesakes(guest, whole, guest.team if by_team else None)
                guest.known = next((known for known in found if known.id not in matched), None)
                matched.add(guest.known.id if guest.known else 0)


def _number_namesakes(new: Sequence[Guest], members: Sequence[Known]) -> None:
    """Everyone whose own name is free has it first, so a second Anna never takes it from an "Anna 2"."""
    written, caseless = {known.look for known in members}, {known.caseless_look for known in members}

    def claim(looks: look_alikes.Looks) -> bool:
        if looks.as_written in written or looks.in_any_case in caseless:
            return False
        written.add(looks.as_written)
        caseless.add(looks.in_any_case)
        return True

    numbers: defaultdict[str, Iterator[int]] = defaultdict(lambda: count(2))
    for guest in [guest for guest in new if not claim(guest.looks)]:
        wished, following = guest.name, numbers[guest.looks.in_any_case[: text.NICKNAME_CHARACTERS - 5]]
        while not claim(guest.looks):
            guest.name = _with_ending(wished, f" {next(following)}")
            guest.looks = look_alikes.of(guest.name)
        guest.notes.append(Note.NUMBERED)


def plan(table: Table, entries: Sequence[Entry]) -> Plan:
    """It stores nothing."""
    refuses = word_filter.current().refuses if table.filters_words else lambda _name: False
    team_names, members = _name_teams(table, entries, refuses), members_of(table)
    guests = [_as_wished(entry, team_names.get(entry.team, ""), refuses) for entry in entries]
    if listed := [known for known in members if known.on_list]:
        _recognise(table, guests, listed)
    for guest in guests:
        if known := guest.known:
            guest.notes += [Note.NUMBERED] * (
                known.listed_as != guest.name and bool(_NUMBERED.fullmatch(known.nickname))
            )
            guest.notes += [Note.REMOVED] * (known.admission == Member.Admission.REMOVED)
            guest.name = known.nickname
    _number_namesakes([guest for guest in guests if not guest.known], members)
    kept = {guest.known.id for guest in guests if guest.known}
    missing = [known for known in listed if known.id not in kept and known.admission == Member.Admission.LISTED]
    return Plan(guests, missing, members)
