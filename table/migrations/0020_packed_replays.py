import django.db.models.deletion
from django.apps.registry import Apps
from django.db import migrations, models
from django.db.backends.base.schema import BaseDatabaseSchemaEditor


def drop_prefix_index(apps: Apps, editor: BaseDatabaseSchemaEditor) -> None:
    """On PostgreSQL, Django gives a unique text a second index for LIKE. Nothing searches transfers' keys that way."""
    if editor.connection.vendor == "postgresql":
        editor.execute("DROP INDEX IF EXISTS table_transfer_key_db4d6985_like")


class Migration(migrations.Migration):
    dependencies = [
        ("table", "0019_evenings_teams_lists_and_pictures"),
    ]

    operations = [
        migrations.AddField("transfer", "fingerprint", models.CharField(max_length=24, null=True)),
        migrations.RunPython(drop_prefix_index, migrations.RunPython.noop),
        migrations.CreateModel(
            name="Replay",
            fields=[
                (
                    "round",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="+",
                        serialize=False,
                        to="table.round",
                    ),
                ),
                ("packed", models.BinaryField()),
            ],
            options={
                "default_permissions": (),
            },
        ),
    ]
