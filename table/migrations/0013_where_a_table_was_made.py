from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("table", "0012_changes_of_a_wager"),
    ]

    operations = [
        migrations.AddField(
            model_name="table",
            name="made_from",
            field=models.CharField(blank=True, db_default="", default="", max_length=16),
        ),
    ]
