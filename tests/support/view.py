"""The gate's answers as plain JSON values, which are easier to compare."""

from table.game import frames, gate


def _plain(make):
    return lambda *args: frames.plain(make(*args))


circle, current_round, peek, public, record, roads, roads_of = map(
    _plain, (gate.circle, gate.current_round, gate.peek, gate.public, gate.record, gate.roads, gate.roads_of)
)
