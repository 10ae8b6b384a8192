from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("table", "0011_wagers_by_round_and_player"),
    ]

    operations = [
        migrations.AddField(
            model_name="wager",
            name="changes",
            field=models.IntegerField(db_default=0, default=0),
        ),
    ]
