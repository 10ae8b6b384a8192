import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("table", "0010_chips_in_play"),
    ]

    operations = [
        migrations.AlterField(
            model_name="wager",
            name="round",
            field=models.ForeignKey(
                db_index=False, on_delete=django.db.models.deletion.PROTECT, related_name="wagers", to="table.round"
            ),
        ),
        migrations.AddIndex(
            model_name="wager",
            index=models.Index(fields=["round", "player"], name="table_wager_round_i_f6a038_idx"),
        ),
    ]
