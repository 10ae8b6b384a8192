"""What carries over from one visit to the next."""

from django.db import models


class PracticeGame(models.Model):
    """One of a player's games with the computer: the table at which it goes on, and their bests at it."""

    player = models.ForeignKey("Player", models.CASCADE, related_name="practice_games", db_index=False)
    game = models.CharField(max_length=8)
    table = models.OneToOneField("Table", models.PROTECT, related_name="practice_game")
    is_put_away = models.BooleanField(default=False)  # its table was closed only to make room, and may be opened again
    highest_stack = models.BigIntegerField(default=0)  # after a hand; 0 until they have bet
    best_place = models.IntegerField(null=True)
    best_place_of = models.IntegerField(null=True)

    class Meta:
        default_permissions = ()
        constraints = [models.UniqueConstraint(fields=["player", "game"], name="one_practice_game_of_a_kind")]


class HistoryTotals(models.Model):
    """A player's settled rounds, added up so far. It can always be made again from their wagers."""

    player = models.OneToOneField("Player", models.CASCADE, primary_key=True, related_name="history_totals")
    through_round = models.BigIntegerField()
    rounds = models.IntegerField()
    tied_places = models.JSONField()  # [table, player] of the other ids that it counts
    totals = models.JSONField()

    class Meta:
        default_permissions = ()
