from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("table", "0017_members_take_their_names")]

    operations = [
        migrations.RemoveField("member", "removed"),
        migrations.RemoveField("table", "door_locked"),
        migrations.AddConstraint(
            "member", models.UniqueConstraint(fields=("table", "owner"), name="one_place_per_account")
        ),
        migrations.AddIndex("member", models.Index(fields=["table", "look"], name="members_by_look")),
        migrations.AddIndex("member", models.Index(fields=["table", "caseless_look"], name="members_by_caseless_look")),
        migrations.AddIndex("member", models.Index(fields=["table", "admission"], name="members_by_admission")),
    ]
