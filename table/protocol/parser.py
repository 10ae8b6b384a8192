"""Turns what a socket sent into a frame or a refusal."""

import re

import msgspec
from msgspec import Struct

from table.game.refusals import Refusal
from table.protocol import CommandId, Host, Incoming


class Unreadable(Struct):
    id: str | None
    refusal: Refusal


class _OnlyId(Struct):
    id: CommandId


_decode = msgspec.json.Decoder(Incoming).decode
_decode_id = msgspec.json.Decoder(_OnlyId).decode
_STRING_OR_BRACKET = re.compile(r'"(?:[^"\\]|\\.?)*+"?|[\[\]{}]', re.DOTALL)


def parse(text: str | None, most_bytes: int, most_depth: int) -> Incoming | Unreadable:
    """Any input gives a frame or a refusal. `text` is None for a binary frame."""
    if text is None:
        return _unreadable(None, "Send JSON in a text frame.")
    data = text[: most_bytes + 1].encode(errors="replace")
    if len(data) > most_bytes:
        return _unreadable(None, f"A frame may be {most_bytes:,} bytes at most.")
    if _nests_deeper(text, most_depth):
        return _unreadable(None, f"A frame may nest {most_depth} levels at most.")
    try:
        frame: Incoming = _decode(data)
        if isinstance(frame, Host):
            frame.arguments = msgspec.json.decode(data)
    except msgspec.DecodeError as error:
        return _unreadable(_id_in(data), str(error)[:200])
    return frame


def _nests_deeper(text: str, most: int) -> bool:
    if text.count("[") + text.count("{") <= most:
        return False
    depth = 0
    for token in _STRING_OR_BRACKET.findall(text):
        depth += (token in ("[", "{")) - (token in ("]", "}"))
        if depth > most:
            return True
    return False


def _id_in(data: bytes) -> str | None:
    try:
        return _decode_id(data).id
    except msgspec.DecodeError:
        return None


def _unreadable(command_id: str | None, message: str) -> Unreadable:
    return Unreadable(command_id, Refusal("bad_request", message))
