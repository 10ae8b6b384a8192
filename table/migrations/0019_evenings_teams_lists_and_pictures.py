import django.core.validators
import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("table", "0018_one_place_per_account"),
    ]

    operations = [
        migrations.AddField(
            model_name="member",
            name="card",
            field=models.CharField(max_length=32, null=True, unique=True),
        ),
        migrations.AddField(
            model_name="member",
            name="on_list",
            field=models.BooleanField(db_default=False, default=False),
        ),
        migrations.AddField(
            model_name="member",
            name="team",
            field=models.SmallIntegerField(null=True),
        ),
        migrations.AddField(
            model_name="table",
            name="logo",
            field=models.CharField(blank=True, default="", max_length=32),
        ),
        migrations.AddField(
            model_name="table",
            name="minutes",
            field=models.IntegerField(
                default=0,
                validators=[django.core.validators.MinValueValidator(0), django.core.validators.MaxValueValidator(240)],
            ),
        ),
        migrations.AddField(
            model_name="table",
            name="sponsors",
            field=models.JSONField(blank=True, default=list),
        ),
        migrations.AddField(
            model_name="table",
            name="team_rule",
            field=models.CharField(
                choices=[("choice", "Choice"), ("dealt", "Dealt"), ("list", "List")], default="choice", max_length=8
            ),
        ),
        migrations.AddField(
            model_name="table",
            name="teams",
            field=models.JSONField(blank=True, default=list),
        ),
        migrations.AddField(
            model_name="tournament",
            name="draws",
            field=models.JSONField(default=list),
        ),
        migrations.AddField(
            model_name="tournament",
            name="points",
            field=models.JSONField(default=list),
        ),
        migrations.AddField(
            model_name="tournament",
            name="story",
            field=models.JSONField(null=True),
        ),
        migrations.AddField(
            model_name="tournament",
            name="team_members",
            field=models.JSONField(default=list),
        ),
        migrations.AddField(
            model_name="tournament",
            name="teams",
            field=models.JSONField(default=list),
        ),
        migrations.AlterField(
            model_name="member",
            name="admission",
            field=models.CharField(
                choices=[("inside", "Inside"), ("waiting", "Waiting"), ("removed", "Removed"), ("listed", "Listed")],
                default="inside",
                max_length=8,
            ),
        ),
        migrations.AlterField(
            model_name="table",
            name="ending",
            field=models.CharField(
                blank=True,
                choices=[("finish", "Finish"), ("restart", "Restart"), ("final", "Final")],
                default="",
                max_length=8,
            ),
        ),
        migrations.CreateModel(
            name="Heat",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("game", models.IntegerField()),
                ("number", models.IntegerField()),
                ("last_round", models.BigIntegerField()),
                ("ended_at", models.BigIntegerField()),
                ("places", models.JSONField()),
                (
                    "table",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="heats",
                        to="table.table",
                    ),
                ),
            ],
            options={
                "default_permissions": (),
                "constraints": [
                    models.UniqueConstraint(fields=("table", "game", "number"), name="one_heat_per_number")
                ],
            },
        ),
        migrations.CreateModel(
            name="Picture",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("name", models.CharField(max_length=32)),
                ("content_type", models.CharField(max_length=16)),
                ("content", models.BinaryField()),
                (
                    "table",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="pictures",
                        to="table.table",
                    ),
                ),
            ],
            options={
                "default_permissions": (),
                "constraints": [models.UniqueConstraint(fields=("table", "name"), name="one_picture_per_name")],
            },
        ),
    ]
