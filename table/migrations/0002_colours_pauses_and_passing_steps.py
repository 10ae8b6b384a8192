from typing import Any

from django.db import migrations, models


def keep_operators_pauses(apps: Any, schema_editor: Any) -> None:
    """The audit log knows who paused each table."""
    for table in apps.get_model("table", "Table").objects.filter(status="paused").exclude(invitation=None):
        last = table.action_set.filter(action="pause").order_by("pk").last()
        if last and last.actor.startswith("operator "):
            table.paused_by_operator = True
            table.save(update_fields=["paused_by_operator"])


class Migration(migrations.Migration):
    dependencies = [
        ("table", "0001_initial"),
    ]

    operations = [
        migrations.AddField(
            model_name="player",
            name="colour",
            field=models.SmallIntegerField(blank=True, null=True),
        ),
        migrations.AddField(
            model_name="step",
            name="expires_at",
            field=models.BigIntegerField(null=True),
        ),
        migrations.AddField(
            model_name="table",
            name="paused_by_operator",
            field=models.BooleanField(db_default=False, default=False),
        ),
        migrations.AddIndex(
            model_name="chatline",
            index=models.Index(fields=["table", "id"], name="table_chatl_table_i_2cff89_idx"),
        ),
        migrations.AddIndex(
            model_name="step",
            index=models.Index(
                condition=models.Q(("expires_at__isnull", False)), fields=["expires_at"], name="expiring_steps"
            ),
        ),
        migrations.RunPython(keep_operators_pauses, migrations.RunPython.noop),
    ]
