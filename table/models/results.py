"""What games came to. Once stored, a result is never worked out again."""

from django.db import models

from table.game.formats import registry
from table.game.frames.parts import FormatTraits


class Tournament(models.Model):
    """The result of a finished game, in any format."""

    table = models.ForeignKey("Table", models.PROTECT, related_name="tournaments", db_index=False)
    number = models.IntegerField()
    format = models.CharField(max_length=8, default="")  # a name in the registry of formats
    hands = models.IntegerField()  # they are the table's last rounds with a winner that ended by `ended_at`
    ended_at = models.BigIntegerField()
    places = models.JSONField()  # [player, place, chips], best first
    points = models.JSONField(default=list)  # [player, points], for an evening
    teams = models.JSONField(default=list)  # as in a `standings` frame
    team_members = models.JSONField(default=list)  # [player, their team's name], at the end
    draws = models.JSONField(default=list)  # the players who were drawn for a prize, in order
    story = models.JSONField(null=True)  # what its report tells; null until the report is first read

    class Meta:
        default_permissions = ()
        constraints = [models.UniqueConstraint(fields=["table", "number"], name="one_tournament_per_number")]

    @property
    def traits(self) -> FormatTraits:
        return registry.stored_as(self.format, self.hands).traits

    @property
    def heats(self) -> models.QuerySet["Heat"]:
        return Heat.objects.filter(table=self.table_id, game=self.number).order_by("number")


class Heat(models.Model):
    """A finished heat of an evening."""

    table = models.ForeignKey("Table", models.PROTECT, related_name="heats", db_index=False)
    game = models.IntegerField()  # the number that the evening's result has, or will have
    number = models.IntegerField()
    last_round = models.BigIntegerField()
    ended_at = models.BigIntegerField()
    places = models.JSONField()  # [player, place, points, chips, team], best first

    class Meta:
        default_permissions = ()
        constraints = [models.UniqueConstraint(fields=["table", "game", "number"], name="one_heat_per_number")]
