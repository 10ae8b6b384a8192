import json

import pytest

from tests.support import view


def test_cards_come_in_rule_order_and_each_call_gives_its_reason(casino):
    casino.stack("As 3c 2h 2d 4d 9s")
    table = casino.table()
    table.until("result")
    cards = table.frames("card")
    assert [(card["hand"][0], card["card"]) for card in cards] == list(
        zip("pbpbpb", ["As", "3c", "2h", "2d", "4d", "9s"], strict=True)
    )
    assert [card["call"].get("why") for card in cards] == [
        None,
        None,
        None,
        {"code": "player_draws", "player": 3, "banker": 5},
        {"code": "banker_draws", "player": 3, "banker": 5, "third": 4},
        None,
    ]


@pytest.mark.parametrize("style", ["mini", "big"])
def test_what_viewers_get_depends_only_on_the_cards_shown(casino, style):
    """Two rounds that share their first three faces must look the same up to there, deadlines included."""
    seen = []
    for cards in ("As 3c 2h 2d 4d 9s", "As 3c 2h 6d Kd Ks"):
        casino.stack(cards)
        table = casino.table(style=style)
        opened = table.until("betting")["at"]
        while len(table.frames("card")) < 3:
            table.until("card")
        public = view.public(table.state)
        identity = ("id", "round", "commitment", "shoe", "remaining", "ends_at")
        frames = [frame | {"at": frame["at"] - opened} for frame in table.frames("locked", "dealt", "card")]
        seen.append([{k: v for k, v in item.items() if k not in identity} for item in (*frames, public["round"])])
        seen[-1].append(table.state.due - opened)
        assert table.play.house_seed not in json.dumps([public, table.frames()])
    assert seen[0] == seen[1]
