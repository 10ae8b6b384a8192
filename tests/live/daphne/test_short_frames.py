from hypothesis import given
from hypothesis import strategies as st
from websockets.frames import Frame, Opcode

from table.live.daphne import short_frames

USUAL = st.one_of(
    st.builds(lambda size, text: (text * size).encode()[:size], st.integers(0, 512), st.text("a{ \0\x7f", min_size=1)),
    st.none(),
)
UNUSUAL = [
    Frame(Opcode.TEXT, "é".encode()).serialize(mask=True),
    Frame(Opcode.TEXT, b"\xff").serialize(mask=True),
    Frame(Opcode.TEXT, b"a" * 513).serialize(mask=True),
    Frame(Opcode.TEXT, b"a" * 70_000).serialize(mask=True),
    Frame(Opcode.TEXT, b"not masked").serialize(mask=False),
    Frame(Opcode.TEXT, b"a fragment", fin=False).serialize(mask=True),
    Frame(Opcode.BINARY, b"a").serialize(mask=True),
    Frame(Opcode.PING, b"").serialize(mask=True),
    Frame(Opcode.PONG, b"a").serialize(mask=True),
    Frame(Opcode.CLOSE, b"").serialize(mask=True),
    b"\xc1\x81\0\0\0\0a",  # a reserved bit
    b"\x81\xfe\0\x01\0\0\0\0a",  # a length in more bytes than it needs
]


def framed(text):
    return (Frame(Opcode.PONG, b"") if text is None else Frame(Opcode.TEXT, text)).serialize(mask=True)


@given(st.lists(USUAL, max_size=3), USUAL, st.integers(1, 600))
def test_whole_frames_are_read_and_a_partial_one_is_left(texts, last, missing):
    partial = framed(last)[:-missing]
    assert short_frames.split(b"".join(map(framed, texts)) + partial) == (texts, partial)


def test_an_unusual_frame_and_all_after_it_are_left_to_the_full_parser():
    for frame in UNUSUAL:
        rest = frame + framed(b"after")
        assert short_frames.split(framed(b"before") + rest) == ([b"before"], rest)
