"""How people appear. A stored step holds ids and no names, so a name that is changed or deleted leaves no trace."""

from collections.abc import Iterator, Mapping
from typing import Any

from msgspec import UNSET, UnsetType

from table.game.state import COLOURS, Frame, Person

FORMER_PLAYER = "—"


def person(who: Person) -> tuple[int, str, int, bool]:
    """The fields of `parts.Named`."""
    return who.id, who.nickname, who.id % COLOURS if who.colour is None else who.colour, who.computer


def team_of(who: Person) -> int | UnsetType:
    """Left out for someone with none, so that a table without teams sends no more for them."""
    return UNSET if who.team is None else who.team


def _mentions(value: Any) -> Iterator[Frame]:
    if isinstance(value, dict):
        if "nickname" in value:
            yield value
        value = list(value.values())
    if isinstance(value, list):
        for inner in value:
            yield from _mentions(inner)


def _whose(mention: Frame) -> int:
    """A call has `who`, the game's state `id`, and every other frame `player`."""
    return int(mention.get("who") or mention.get("player") or mention.get("id") or 0)


def players_in(stored: Any) -> set[int]:
    return {_whose(mention) for mention in _mentions(stored)}


def nameless(frame: Any) -> Any:
    """A copy, to be stored."""
    if isinstance(frame, dict):
        return {key: "" if key == "nickname" else nameless(value) for key, value in frame.items()}
    return [nameless(inner) for inner in frame] if isinstance(frame, list) else frame


def rename(stored: Any, today: Mapping[int, Person]) -> None:
    """In place."""
    for mention in _mentions(stored):
        player = _whose(mention)
        who = today.get(player, Person(player, FORMER_PLAYER))
        _, mention["nickname"], colour, computer = person(who)
        if mention.pop("team_number", None) is not None and who.team is not None:
            mention["team_number"] = who.team
        if "player" in mention and mention.get("type") != "choice":  # which has no colour
            mention.update(colour=colour, computer=computer)


def set_names(stored: Any, names: Mapping[int, str]) -> None:
    """In place."""
    for mention in _mentions(stored):
        mention["nickname"] = names.get(_whose(mention), mention["nickname"])
