import json
import re
from collections import defaultdict
from collections.abc import Iterator
from typing import Any

from django.apps.registry import Apps
from django.db import migrations

from table.services.common import paging

DASH = "—"


def mentions(value: Any) -> Iterator[dict[str, Any]]:
    if isinstance(value, dict):
        if "nickname" in value:
            yield value
        value = list(value.values())
    for inner in value if isinstance(value, list) else ():
        yield from mentions(inner)


def identified(stored: Any, ids: dict[str, int]) -> Iterator[tuple[dict[str, Any], int]]:
    """Calls and choices had a name and no id. They get that of the last person at the table with that name."""
    found = list(mentions(stored))
    ids.update((each["nickname"], each.get("player") or each["id"]) for each in found if each.keys() & {"player", "id"})
    for mention in found:
        if not mention.keys() & {"player", "id", "who"}:
            mention["who" if "code" in mention else "player"] = ids.get(mention["nickname"], 0)
        yield mention, mention.get("who") or mention.get("player") or mention.get("id", 0)


def take_names_out(apps: Apps, _: object) -> None:
    step, table, action, notice, player = (
        apps.get_model("table", name) for name in ("Step", "Table", "Action", "Notice", "Player")
    )
    ids: defaultdict[int, dict[str, int]] = defaultdict(dict)
    named = step.objects.filter(frame__icontains='"nickname"').only("table", "frame")
    for batch in paging.batches(paging.in_order(named, "pk"), 200):
        for row in batch:
            for mention, _whose in identified(row.frame, ids[row.table_id]):
                mention["nickname"] = ""
        step.objects.bulk_update(batch, ["frame"])

    gone = player.objects.filter(nickname_key=None)
    deleted = set(gone.values_list("pk", flat=True))
    for row in paging.in_order(table.objects.only("state_json"), "pk"):
        try:
            state = json.loads(row.state_json)
        except ValueError:  # a damaged state stops its own table, whose dealer reports it
            continue
        for mention, whose in identified(state, ids[row.pk]):
            mention["nickname"] = DASH if whose in deleted else mention["nickname"]
        # An older process that is still running now refuses the table, and cannot undo this or the next migration.
        state["version"] = max(state.get("version", 1), 3)
        table.objects.filter(pk=row.pk).update(state_json=json.dumps(state))

    for entry in paging.in_order(action.objects.filter(actor__contains=" (player "), "pk"):
        actor = re.fullmatch(
            r"((?:link from )?host|player) .* (\(player (\d+)\)(?:, with no host there)?)", entry.actor
        )
        if actor and int(actor[3]) in deleted:
            action.objects.filter(pk=entry.pk).update(actor=f"{actor[1]} {DASH} {actor[2]}")
    for entry in paging.in_order(action.objects.filter(player__in=gone), "pk"):
        for values in (entry.before, entry.after):
            values.update(dict.fromkeys(values.keys() & {"nickname", "text"}, DASH))
        entry.save(update_fields=["before", "after"])
    notice.objects.all().delete()  # they were for sockets that the upgrade has closed


class Migration(migrations.Migration):
    dependencies = [("table", "0008_former_names_from_the_log")]

    operations = [migrations.RunPython(take_names_out)]
