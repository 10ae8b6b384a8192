"""A round's story: its steps at first, and later one packed row without what single players were told."""

from collections.abc import Iterator, Sequence

import msgspec

from table.game.state import Frame
from table.models import Replay, Round, Step
from table.services.common import db

AS_RECORDED = "as recorded"


def frames_of(round_id: int) -> list[Frame]:
    """In order, and without names. The steps are read first, so a packing between the two reads loses nothing."""
    steps = Step.objects.filter(round=round_id, expires_at=None).order_by("seq")
    if stored := list(steps.values_list("frame", flat=True)):
        return stored
    if not (replay := Replay.objects.select_related("round").filter(round=round_id).first()):
        return []
    story: list[Frame] = replay.frames
    for part, name, recorded in _also_in_record(story, replay.round.record):
        if part[name] == AS_RECORDED:
            part[name] = recorded
    return story


def _also_in_record(story: list[Frame], record: Frame | None) -> Iterator[tuple[Frame, str, list[str | None]]]:
    """Where the frames list the pledges and the seeds, which do not compress, and what the record has for each."""
    entries = record["pledges"] if record else []
    for frame in story:
        if frame["type"] == "locked" and "pledges" in frame:
            yield frame, "pledges", [entry["pledge"] for entry in entries]
        elif frame["type"] == "result" and "seeds" in frame.get("proof", {}):
            yield frame["proof"], "seeds", [entry["seed"] for entry in entries]


def locked_at(round_id: int) -> int | None:
    return next((frame["at"] for frame in frames_of(round_id) if frame["type"] == "locked"), None)


def unpacked(ended_before: int, most: int) -> list[int]:
    """The search starts from the steps, which are few, and not from the rounds, which only grow."""
    found = db.run(
        "SELECT round_id FROM (SELECT DISTINCT round_id FROM table_step WHERE expires_at IS NULL) AS s"
        " WHERE (SELECT ended_at FROM table_round WHERE id = s.round_id) < %s ORDER BY round_id LIMIT %s",
        *(ended_before, most),
    )
    return [round_id for (round_id,) in found]


def pack(rounds: Sequence[int]) -> dict[int, list[Frame]]:
    stories: dict[int, list[Frame]] = {}
    sql = "SELECT round_id, frame FROM table_step WHERE round_id IN %s AND expires_at IS NULL ORDER BY seq"
    for round_id, frame in db.run(sql, rounds):
        stories.setdefault(round_id, []).append(msgspec.json.decode(frame))
    for round_id, record in Round.objects.filter(pk__in=stories).values_list("pk", "record"):
        for part, name, recorded in _also_in_record(stories[round_id], record):
            if part[name] == recorded:
                part[name] = AS_RECORDED
    return stories


def replace_steps(packed: dict[int, list[Frame]]) -> None:
    """In one transaction. Another dealer may be pruning too, and whichever deletes a round's steps keeps its replay."""
    deleted = db.run("DELETE FROM table_step WHERE round_id IN %s AND expires_at IS NULL RETURNING round_id", packed)
    Replay.objects.bulk_create(Replay(round_id=key, frames=packed[key]) for (key,) in sorted(set(deleted)))
