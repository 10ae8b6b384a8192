from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("table", "0003_party_tournaments_and_hosting"),
    ]

    operations = [
        migrations.CreateModel(
            name="FormReceipt",
            fields=[
                ("key", models.CharField(max_length=64, primary_key=True, serialize=False)),
                ("page", models.CharField(max_length=64)),
                ("sent_with", models.CharField(max_length=64)),
                ("session_key", models.CharField(db_index=True, max_length=40)),
                ("delivered", models.BooleanField(default=False)),
                ("location", models.TextField()),
                ("message", models.TextField()),
                ("expires_at", models.BigIntegerField()),
            ],
            options={
                "default_permissions": (),
            },
        ),
    ]
