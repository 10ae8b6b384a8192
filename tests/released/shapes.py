"""What a program that reads frames relies on: each field's place and JSON type."""

from table.rules.bets import SPOTS

_SPOTS = {*SPOTS, "cover", "bank"}


def fields_of(frame):
    return set(_walk(frame, frame["type"]))


def _walk(value, path):
    yield path, "present"
    if value is not None:
        yield path, "number" if type(value) in (int, float) else type(value).__name__
    if isinstance(value, dict):
        by_spot = value.keys() <= _SPOTS and path.endswith(("stakes", "returns", "totals"))
        if path.endswith((".call", ".why")):
            path = f"call({value['code']})"  # which frame carries a call depends on when a client looked
        for name, inner in value.items():
            yield from _walk(inner, f"{path}.{'SPOT' if by_spot else name}")
    elif isinstance(value, list):
        for inner in value:
            yield from _walk(inner, f"{path}[]")
