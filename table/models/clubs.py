"""A club is a private table that comes back: its schedule, its seasons, and the chat channel that it tells."""

from django.db import models
from django.db.models import Q


class Club(models.Model):
    """It changes only under its table's lock."""

    class Repeat(models.TextChoices):
        ONCE = "once"
        WEEKLY = "weekly"
        FORTNIGHTLY = "fortnightly"
        MONTHLY = "monthly", "Monthly, on that date"
        MONTHLY_WEEKDAY = "monthly_weekday", "Monthly, on that weekday"

    class SeasonLength(models.TextChoices):
        MONTH = "month"
        QUARTER = "quarter"
        YEAR = "year"
        MANUAL = "manual", "Until the host ends it"

    class Stage(models.TextChoices):
        """Of the next game."""

        AHEAD = "ahead"
        NEAR = "near"
        OPEN = "open"

    table = models.OneToOneField("Table", models.PROTECT, primary_key=True)
    time_zone = models.CharField(max_length=64)
    first_game = models.CharField(max_length=16)  # local, as 2027-03-04T20:00
    repeat = models.CharField(max_length=16, choices=Repeat)
    changes = models.JSONField(default=dict)  # by a game's regular local time: its new one, or null if it is skipped
    season_length = models.CharField(max_length=8, choices=SeasonLength, default=SeasonLength.QUARTER)

    game_at = models.BigIntegerField(null=True)  # the next game's time
    stage = models.CharField(max_length=8, choices=Stage, default=Stage.AHEAD)
    settled_at = models.BigIntegerField(default=0)  # the time of the last game that started or was called off
    was_called_off = models.BooleanField(default=False)
    due_at = models.BigIntegerField(null=True, db_index=True)  # until then, nothing reads this row unasked
    active_at = models.BigIntegerField()
    paused = models.BooleanField(default=False)  # by the operator
    dormant = models.BooleanField(default=False)  # until a host saves the schedule again

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return self.table.name


class Season(models.Model):
    """Made when its first game ends."""

    club = models.ForeignKey(Club, models.PROTECT, related_name="seasons", db_index=False)
    number = models.IntegerField()
    length = models.CharField(max_length=8, choices=Club.SeasonLength)
    starts_at = models.BigIntegerField()
    ends_at = models.BigIntegerField(null=True)
    counted = models.IntegerField(default=0)  # games
    totals = models.JSONField(default=list)  # [player, points, wins, games], best first
    is_over = models.BooleanField(default=False)
    left_out = models.JSONField(default=list)  # the players who had been removed when it ended

    class Meta:
        default_permissions = ()
        constraints = [models.UniqueConstraint(fields=["club", "number"], name="one_season_per_number")]


class ClubGame(models.Model):
    """A finished game as its club counts it, which is without computer players."""

    club = models.ForeignKey(Club, models.PROTECT, related_name="games", db_index=False)
    number = models.IntegerField()  # its result's
    season = models.ForeignKey(Season, models.PROTECT, related_name="games")
    started_at = models.BigIntegerField()
    people = models.IntegerField()  # who were placed
    winners = models.JSONField()
    friendly = models.BooleanField(default=False)

    class Meta:
        default_permissions = ()
        constraints = [models.UniqueConstraint(fields=["club", "number"], name="one_club_game_per_number")]


class Score(models.Model):
    game = models.ForeignKey(ClubGame, models.PROTECT, related_name="scores", db_index=False)
    player = models.ForeignKey("Player", models.CASCADE, related_name="+")
    place = models.IntegerField()
    points = models.IntegerField()

    class Meta:
        default_permissions = ()
        constraints = [models.UniqueConstraint(fields=["game", "player"], name="one_score_per_game")]


class Channel(models.Model):
    """A webhook of Discord's or Slack's."""

    club = models.OneToOneField(Club, models.CASCADE)
    service = models.CharField(max_length=8)
    secret_path = models.CharField(max_length=300)
    origin = models.CharField(max_length=600)  # by which its host reached the site, for the links in notices
    invites = models.BooleanField(default=False)  # those links are the invitation
    quiet_until = models.BigIntegerField(default=0)
    is_gone = models.BooleanField(default=False)

    class Meta:
        default_permissions = ()


class Post(models.Model):
    """A notice for a channel. It is written with its cause, and sent afterwards."""

    class Kind(models.TextChoices):
        TEST = "test"
        NEAR = "near"
        OPEN = "open"
        OFF = "off"
        RESULT = "result"

    channel = models.ForeignKey(Channel, models.CASCADE, related_name="posts")
    kind = models.CharField(max_length=8, choices=Kind)
    text = models.TextField()  # emptied once it is settled, since it may name people
    send_at = models.BigIntegerField()
    expires_at = models.BigIntegerField()
    attempts = models.IntegerField(default=0)
    is_waiting = models.BooleanField(default=True)
    problem = models.CharField(max_length=16, default="")  # of the latest attempt; none once it is sent
    status = models.IntegerField(null=True)  # of the service's latest answer

    class Meta:
        default_permissions = ()
        indexes = [models.Index(fields=["channel"], condition=Q(is_waiting=True), name="waiting_posts")]
