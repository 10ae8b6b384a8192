import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from table import protocol
from table.protocol import parser
from table.services.commands import commands

KINDS = [kind.__struct_config__.tag for kind in protocol.Incoming.__args__]
FIELDS = ["id", "round", "stakes", "player", "amount", "text", "seed", "pledge", "action", "grip", "to", "index"]
any_json = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(st.characters()),
    lambda inner: st.lists(inner) | st.dictionaries(st.sampled_from(FIELDS) | st.text(), inner),
    max_leaves=12,
)
near_commands = st.builds(
    lambda kind, fields: json.dumps({"type": kind, "id": "a", "round": 1, **fields}),
    st.sampled_from(KINDS),
    st.dictionaries(st.sampled_from(FIELDS), any_json, max_size=3),
)


def parse(text):
    return parser.parse(text, 4096, 8)


@settings(max_examples=1000)
@given(st.text(st.characters()) | st.text('[]{}":,\\1e-') | any_json.map(json.dumps) | near_commands)
def test_any_input_gives_a_command_or_a_refusal_that_can_be_sent(text):
    frame = parse(text)
    if isinstance(frame, parser.Unreadable):
        assert json.loads(protocol.encode(protocol.refused(frame.id, frame.refusal)))["code"] == "bad_request"
    else:
        sent, understood = json.loads(text), json.loads(protocol.encode(frame))
        assert {name: sent[name] for name in sent.keys() & understood.keys()}.items() <= understood.items()
        assert parse(json.dumps(understood)) == frame


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (None, "text frame"),
        ("[" * 2000, "nest 8 levels"),
        ('"' + "龙" * 1400 + '"', "4,096 bytes"),
        ('{"id":"\\ud800"}', ""),
    ],
)
def test_limits_are_named(text, words):
    frame = parse(text)
    assert frame.id is None
    assert words in frame.refusal.message


def test_brackets_in_text_are_not_nesting_and_unknown_fields_are_ignored():
    assert parse(json.dumps({"type": "chat", "id": "a", "text": '[{"' * 50, "later": 1})).text == '[{"' * 50


def test_a_released_commands_fingerprint_is_the_one_in_stored_receipts():
    assert parse('{"type":"cover","id":"a","round":1,"amount":100}').fingerprint() == "cc3f19bdcf73de64395dd90b"


@pytest.mark.parametrize(
    ("fields", "stored"),
    [
        ({"action": "start"}, "e3ef70fad424342d93e6f642"),
        ({"action": "top_up", "player": 3, "amount": 500, "junk": 1}, "095141a37158cf1dbe95913b"),
        ({"action": "announce", "text": "龙 hi"}, "d9616b0954ec42baacdab0df"),
        ({"action": "cohost", "player": 2, "on": False}, "6367dd8f7de9798226639417"),
        ({"action": "configure", "pace": "speed", "maximum": 900, "line": 4}, "2a534649ed401d8f8ca4bf0f"),
    ],
)
def test_a_released_host_actions_fingerprint_is_the_one_in_stored_receipts(fields, stored):
    assert commands.fingerprint_of(parse(json.dumps({"type": "host", "id": "a", **fields}))) == stored


def test_the_order_of_keys_does_not_change_a_command():
    first = parse('{"type":"bet","id":"a","round":1,"stakes":{"tie":100,"player":200}}')
    second = parse('{"stakes":{"player":200,"tie":100},"round":1,"id":"a","type":"bet"}')
    assert first.fingerprint() == second.fingerprint()
