"""How people appear. Stored frames hold the name of the moment, which may since have been changed or deleted."""

from collections.abc import Iterator, Mapping
from typing import Any

from table.game.state import COLOURS, Frame, Person

FORMER_PLAYER = "—"


def person(who: Person) -> tuple[int, str, int, bool]:
    """The fields of `parts.Named`."""
    return who.id, who.nickname, who.id % COLOURS if who.colour is None else who.colour, who.computer


def _mentions(value: Any) -> Iterator[Frame]:
    if isinstance(value, dict):
        if "nickname" in value:
            yield value
        value = list(value.values())
    if isinstance(value, list):
        for inner in value:
            yield from _mentions(inner)


def players_in(stored: Any) -> set[int]:
    return {mention["player"] for mention in _mentions(stored) if "player" in mention}


def rename(stored: Any, today: Mapping[int, Person]) -> None:
    """In place. A call or a choice has a name and no id, so it goes by the same name elsewhere in `stored`."""
    mentions = list(_mentions(stored))
    by_old_name = {mention["nickname"]: mention["player"] for mention in mentions if "player" in mention}
    for mention in mentions:
        player = mention.get("player", by_old_name.get(mention["nickname"], 0))
        _, mention["nickname"], colour, computer = person(today.get(player, Person(player, FORMER_PLAYER)))
        if "player" in mention:
            mention.update(colour=colour, computer=computer)
