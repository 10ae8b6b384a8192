import django.db.models.deletion
from django.db import migrations, models

CASCADE = django.db.models.deletion.CASCADE


class Migration(migrations.Migration):
    dependencies = [("table", "0015_format_names")]

    operations = [
        migrations.AddField("member", "owner", models.ForeignKey("table.player", CASCADE, null=True, related_name="+")),
        migrations.AddField("member", "key", models.CharField(max_length=32, null=True, unique=True)),
        migrations.AddField(
            "member",
            "admission",
            models.CharField(
                choices=[("inside", "Inside"), ("waiting", "Waiting"), ("removed", "Removed")],
                default="inside",
                max_length=8,
            ),
        ),
        migrations.AddField("member", "nickname", models.CharField(default="", max_length=64), preserve_default=False),
        migrations.AddField("member", "look", models.TextField(default=""), preserve_default=False),
        migrations.AddField("member", "caseless_look", models.TextField(default=""), preserve_default=False),
        migrations.AddField("member", "named_by_host", models.BooleanField(default=False)),
        migrations.AddField("member", "colour", models.SmallIntegerField(null=True)),
        migrations.AddField("member", "has_bet", models.BooleanField(default=False)),
        migrations.AddField(
            "recoverylink", "member", models.ForeignKey("table.member", CASCADE, null=True, related_name="+")
        ),
        migrations.AddField(
            "table",
            "door",
            models.CharField(
                choices=[("anyone", "Anyone"), ("approval", "Approval"), ("members", "Members")],
                default="anyone",
                max_length=8,
            ),
        ),
        migrations.AddField("table", "filters_words", models.BooleanField(default=True)),
        migrations.AddField("table", "pinned", models.TextField(blank=True, default="")),
        migrations.AddField(
            "table",
            "ending",
            models.CharField(
                blank=True, choices=[("finish", "Finish"), ("restart", "Restart")], default="", max_length=8
            ),
        ),
        migrations.AddField("table", "next_game", models.JSONField(blank=True, default=dict)),
        migrations.AddField("tournament", "format", models.CharField(default="", max_length=8)),
        migrations.AddField(
            "houserules",
            "refused_words",
            models.TextField(
                "more words to refuse",
                blank=True,
                default="",
                max_length=10000,
                help_text="One word or phrase on each line, or with commas between. Refused in names, and masked in chat.",
            ),
        ),
        migrations.AddField(
            "houserules",
            "allowed_words",
            models.TextField(
                "words to allow",
                blank=True,
                default="",
                max_length=10000,
                help_text="Words or whole names that the filter should let through.",
            ),
        ),
        migrations.CreateModel(
            "PlaceRequest",
            [
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("key", models.CharField(max_length=32, unique=True)),
                ("browser", models.CharField(max_length=64)),
                ("refused", models.BooleanField(default=False)),
                ("expires_at", models.BigIntegerField()),
                ("member", models.ForeignKey("table.member", CASCADE, related_name="requests")),
                (
                    "stopgap",
                    models.ForeignKey("table.member", django.db.models.deletion.SET_NULL, null=True, related_name="+"),
                ),
            ],
            options={"default_permissions": ()},
        ),
    ]
