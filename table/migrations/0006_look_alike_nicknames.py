from django.apps.registry import Apps
from django.db import migrations, models
from django.db.backends.base.schema import BaseDatabaseSchemaEditor

from table.services.identity import look_alikes


def store_looks(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    """Every stored nickname stays. Of those that look alike, the oldest is the one that newcomers collide with."""
    players = apps.get_model("table", "Player").objects.filter(way="").exclude(nickname_key=None)
    seen: set[tuple[int, str]] = set()
    rows = []
    for pk, nickname in players.order_by("pk").values_list("pk", "nickname"):
        looks = look_alikes.of(nickname)
        keys = set(enumerate(looks))
        rows.append((*looks, pk if keys & seen else 0, pk))
        seen |= keys
    with schema_editor.connection.cursor() as cursor:
        cursor.executemany("UPDATE table_player SET look = %s, caseless_look = %s, look_twin = %s WHERE id = %s", rows)


class Migration(migrations.Migration):
    dependencies = [
        ("table", "0005_shoes_in_order"),
    ]

    operations = [
        migrations.AddField(
            model_name="player",
            name="caseless_look",
            field=models.TextField(editable=False, null=True),
        ),
        migrations.AddField(
            model_name="player",
            name="look",
            field=models.TextField(editable=False, null=True),
        ),
        migrations.AddField(
            model_name="player",
            name="look_twin",
            field=models.BigIntegerField(db_default=0, default=0, editable=False),
        ),
        migrations.AddField(
            model_name="player",
            name="name_imposed",
            field=models.BooleanField(db_default=False, default=False, editable=False),
        ),
        migrations.AddField(
            model_name="player",
            name="password_imposed",
            field=models.BooleanField(db_default=False, default=False, editable=False),
        ),
        migrations.AddConstraint(
            model_name="player",
            constraint=models.UniqueConstraint(fields=("look", "look_twin"), name="one_look"),
        ),
        migrations.AddConstraint(
            model_name="player",
            constraint=models.UniqueConstraint(fields=("caseless_look", "look_twin"), name="one_caseless_look"),
        ),
        migrations.RunPython(store_looks, migrations.RunPython.noop),
    ]
