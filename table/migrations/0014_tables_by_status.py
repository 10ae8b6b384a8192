from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("table", "0013_where_a_table_was_made"),
    ]

    operations = [
        migrations.AddIndex(
            model_name="table",
            index=models.Index(condition=models.Q(("awake", True)), fields=["id"], name="awake_tables"),
        ),
        migrations.AddIndex(
            model_name="table",
            index=models.Index(fields=["status", "awake"], name="tables_by_status"),
        ),
    ]
