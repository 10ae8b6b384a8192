"""A round's record is copied into a compressed column. The next migration drops the old one."""

from typing import Any

import django.db.models.deletion
from django.db import migrations, models

from table.models.packed_json import PackedJSONField, pack

ROUNDS_AT_ONCE = 1000


def copy_records(apps: Any, editor: Any) -> None:
    rounds = apps.get_model("table", "Round").objects.exclude(record=None).order_by("pk").values_list("pk", "record")
    after = 0
    while batch := list(rounds.filter(pk__gt=after)[:ROUNDS_AT_ONCE]):
        with editor.connection.cursor() as cursor:
            cursor.executemany(
                "UPDATE table_round SET packed_record = %s, has_winner = %s WHERE id = %s",
                [(pack(record), bool(record["winner"]), key) for key, record in batch],
            )
        after = batch[-1][0]


class Migration(migrations.Migration):
    dependencies = [("table", "0020_packed_replays")]

    operations = [
        migrations.CreateModel(
            name="OldBets",
            fields=[
                (
                    "round",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.PROTECT,
                        primary_key=True,
                        related_name="+",
                        serialize=False,
                        to="table.round",
                    ),
                ),
                ("bets", PackedJSONField()),
            ],
            options={"default_permissions": ()},
        ),
        migrations.RenameField("replay", "packed", "frames"),
        migrations.AlterField("replay", "frames", PackedJSONField()),
        migrations.AddField("round", "has_winner", models.BooleanField(db_default=False, default=False)),
        migrations.AddField("round", "packed_record", PackedJSONField(null=True)),
        migrations.RunPython(copy_records),
    ]
