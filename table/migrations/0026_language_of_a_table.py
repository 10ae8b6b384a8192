from typing import Any

from django.db import migrations, models


def take_the_channels_language(apps: Any, _: object) -> None:
    for club, language in apps.get_model("table", "Channel").objects.values_list("club", "language"):
        apps.get_model("table", "Table").objects.filter(pk=club).update(language=language)


class Migration(migrations.Migration):
    dependencies = [("table", "0025_playing_alone")]

    operations = [
        migrations.AddField(
            model_name="table",
            name="language",
            field=models.CharField(blank=True, db_default="", default="", max_length=16),
        ),
        migrations.RunPython(take_the_channels_language),
        migrations.RemoveField(model_name="channel", name="language"),
    ]
