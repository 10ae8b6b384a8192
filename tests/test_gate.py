"""Nothing goes round game/gate. import-linter and mypy hold the rest of that rule."""

import ast
from functools import cache
from typing import get_args

from table.game import frames
from tests.support.processes import ROOT


@cache
def sources():
    """By file, its nodes of the kinds that are looked for."""
    return {
        path.relative_to(ROOT / "table").as_posix(): [
            node
            for node in ast.walk(ast.parse(path.read_text(encoding="utf-8")))
            if isinstance(node, ast.Attribute | ast.Call | ast.Compare)
        ]
        for path in (ROOT / "table").rglob("*.py")
        if "migrations" not in path.parts
    }


def users_of(*attributes):
    return {
        name
        for name, nodes in sources().items()
        if any(isinstance(node, ast.Attribute) and node.attr in attributes for node in nodes)
    }


def makers_of(*classes):
    def called(node):
        return ast.unparse(node.func).removeprefix("frames.").removeprefix("parts.")

    return {
        name
        for name, nodes in sources().items()
        if any(isinstance(node, ast.Call) and called(node) in classes for node in nodes)
    }


def outside(folder, names):
    return {name for name in names if not name.startswith(folder)}


def test_only_the_dealers_services_read_the_stored_state():
    assert users_of("read_state", "state_json") == {"models/tables.py", "services/play/transactions.py"}
    assert outside("game/", users_of("undealt", "dealt", "house_seed", "held_by")) == {"rules/proof.py"}


def test_only_the_gate_makes_what_holds_cards_seeds_stakes_or_chips():
    guarded = "Card FaceUp Peek Result Proof PublicState Stakes Bettor PaidBettor Attendee Placing Settled You Ack"
    guarded += " Self Balance Place"
    assert outside("game/gate/", makers_of(*guarded.split())) == {"rules/cards.py"}  # a playing card, not a frame
    assert makers_of("Peek") == {"game/gate/cards.py"}


def test_no_frame_is_made_by_hand():
    assert makers_of("WireFrame") == {"game/frames/__init__.py", "game/gate/table.py"}


def test_every_frame_is_in_the_list():
    tagged = {kind for kind in vars(frames).values() if getattr(getattr(kind, "__struct_config__", None), "tag", None)}
    assert tagged == set(get_args(frames.Outgoing))


def test_shared_code_never_compares_a_styles_name():
    def names_a_style(node):
        return isinstance(node, ast.Compare) and "'chemin'" in ast.unparse(node)

    assert {name for name, nodes in sources().items() if any(map(names_a_style, nodes))} == set()


def test_shared_code_asks_a_format_for_a_trait_and_never_for_its_name():
    def names_a_format(node):
        return isinstance(node, ast.Compare) and any(f"'{name}'" in ast.unparse(node) for name in ("party", "open"))

    comparers = {name for name, nodes in sources().items() if any(map(names_a_format, nodes))}
    assert comparers == {"game/formats/registry.py", "live/sockets/hub.py"}  # the hub looks for the field `party`
    assert outside("game/", users_of("party")) == set()
