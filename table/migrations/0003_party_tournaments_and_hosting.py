from typing import Any

import django.db.models.deletion
from django.db import migrations, models


def keep_finished_tournaments(apps: Any, schema_editor: Any) -> None:
    """Until now a result was only the stacks that a finished table still held."""
    accounts = apps.get_model("table", "Account").objects
    for table in apps.get_model("table", "Table").objects.filter(tournament_rounds__gt=0):
        if table.status not in ("finished", "closed") or table.rounds_played < table.tournament_rounds:
            continue
        chips = dict(accounts.filter(house=table.house_id).values_list("player", "balance"))
        members = table.members.filter(removed=False, playing=True).order_by("pk").values_list("player", flat=True)
        ranked = sorted(members, key=lambda player: -chips[player])
        stacks = [chips[player] for player in ranked]
        table.tournaments.create(
            number=1,
            hands=table.rounds_played,
            ended_at=table.rounds.aggregate(last=models.Max("ended_at"))["last"] or 0,
            places=[[player, stacks.index(chips[player]) + 1, chips[player]] for player in ranked],
        )


class Migration(migrations.Migration):
    dependencies = [
        ("table", "0002_colours_pauses_and_passing_steps"),
    ]

    operations = [
        migrations.CreateModel(
            name="Pairing",
            fields=[
                ("code", models.CharField(max_length=8, primary_key=True, serialize=False)),
                ("screen", models.CharField(max_length=32, unique=True)),
                ("expires_at", models.BigIntegerField()),
            ],
            options={
                "default_permissions": (),
            },
        ),
        migrations.CreateModel(
            name="RecoveryLink",
            fields=[
                ("key", models.CharField(max_length=64, primary_key=True, serialize=False)),
                ("session_hash", models.CharField(max_length=64)),
                ("by_operator", models.BooleanField(default=False)),
                ("used", models.BooleanField(default=False)),
                ("expires_at", models.BigIntegerField()),
            ],
            options={
                "default_permissions": (),
            },
        ),
        migrations.CreateModel(
            name="Tournament",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("number", models.IntegerField()),
                ("hands", models.IntegerField()),
                ("ended_at", models.BigIntegerField()),
                ("places", models.JSONField()),
            ],
            options={
                "default_permissions": (),
            },
        ),
        migrations.AddField(
            model_name="member",
            name="sits_out",
            field=models.BooleanField(db_default=False, default=False),
        ),
        migrations.AddField(
            model_name="player",
            name="way",
            field=models.CharField(blank=True, db_default="", default="", max_length=16),
        ),
        migrations.AddField(
            model_name="round",
            name="sealed",
            field=models.BooleanField(db_default=False, default=False),
        ),
        migrations.AddField(
            model_name="table",
            name="cloth",
            field=models.CharField(
                choices=[
                    ("green", "green"),
                    ("blue", "blue"),
                    ("red", "red"),
                    ("purple", "purple"),
                    ("charcoal", "charcoal"),
                ],
                db_default="green",
                default="green",
                max_length=8,
            ),
        ),
        migrations.AddField(
            model_name="table",
            name="cohosts",
            field=models.JSONField(blank=True, default=list),
        ),
        migrations.AddField(
            model_name="table",
            name="format",
            field=models.CharField(
                blank=True,
                choices=[("", "Open bets"), ("party", "Party tournament")],
                db_default="",
                default="",
                max_length=8,
            ),
        ),
        migrations.AddField(
            model_name="table",
            name="hide_invitation",
            field=models.BooleanField(db_default=False, default=False),
        ),
        migrations.AddField(
            model_name="table",
            name="hosts_away_since",
            field=models.BigIntegerField(blank=True, null=True),
        ),
        migrations.AddField(
            model_name="table",
            name="practice",
            field=models.BooleanField(db_default=False, default=False),
        ),
        migrations.AddField(
            model_name="table",
            name="rebuys",
            field=models.BooleanField(db_default=False, default=False),
        ),
        migrations.AddField(
            model_name="table",
            name="screens",
            field=models.JSONField(blank=True, default=list),
        ),
        migrations.AddField(
            model_name="table",
            name="tournament_number",
            field=models.IntegerField(db_default=1, default=1),
        ),
        migrations.AddField(
            model_name="table",
            name="unattended",
            field=models.BooleanField(db_default=False, default=False),
        ),
        migrations.AlterField(
            model_name="transfer",
            name="reason",
            field=models.CharField(
                choices=[
                    ("welcome", "welcome"),
                    ("refill", "refill"),
                    ("grant", "grant"),
                    ("take", "take"),
                    ("top_up", "top up"),
                    ("reset", "reset"),
                    ("entry", "entry"),
                    ("close", "close"),
                    ("bet", "bet"),
                    ("refund", "refund"),
                    ("payout", "payout"),
                    ("bank_in", "bank in"),
                    ("bank_out", "bank out"),
                    ("bank_win", "bank win"),
                    ("bank_loss", "bank loss"),
                ],
                max_length=16,
            ),
        ),
        migrations.AddIndex(
            model_name="round",
            index=models.Index(condition=models.Q(("sealed", True)), fields=["id"], name="sealed_rounds"),
        ),
        migrations.AddField(
            model_name="pairing",
            name="table",
            field=models.ForeignKey(
                null=True, on_delete=django.db.models.deletion.CASCADE, related_name="+", to="table.table"
            ),
        ),
        migrations.AddField(
            model_name="recoverylink",
            name="host",
            field=models.ForeignKey(
                null=True, on_delete=django.db.models.deletion.CASCADE, related_name="+", to="table.player"
            ),
        ),
        migrations.AddField(
            model_name="recoverylink",
            name="player",
            field=models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name="+", to="table.player"),
        ),
        migrations.AddField(
            model_name="recoverylink",
            name="table",
            field=models.ForeignKey(
                null=True, on_delete=django.db.models.deletion.CASCADE, related_name="+", to="table.table"
            ),
        ),
        migrations.AddField(
            model_name="tournament",
            name="table",
            field=models.ForeignKey(
                db_index=False,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="tournaments",
                to="table.table",
            ),
        ),
        migrations.AddConstraint(
            model_name="tournament",
            constraint=models.UniqueConstraint(fields=("table", "number"), name="one_tournament_per_number"),
        ),
        migrations.RunPython(keep_finished_tournaments, migrations.RunPython.noop),
    ]
