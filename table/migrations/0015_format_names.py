from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("table", "0014_tables_by_status"),
    ]

    operations = [
        migrations.AlterField(
            model_name="table",
            name="format",
            field=models.CharField(blank=True, db_default="", default="", max_length=8),
        ),
    ]
