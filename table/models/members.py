"""Places at private tables."""

from django.db import models
from django.db.models import Q

from table.game.state import Person
from table.models.people import Player


class Members(models.QuerySet["Member"]):
    def inside(self) -> "Members":
        return self.filter(admission=Member.Admission.INSIDE)

    def unbanned(self) -> "Members":
        return self.filter(player__banned=False, owner__banned=False)

    def undeleted(self) -> "Members":
        return self.filter(owner__nickname_key__isnull=False)

    def of(self, account: Player | int) -> "Members":
        """The places that this account owns, and those that it took first and someone has tied to another since."""
        return self.filter(Q(player=account) | Q(owner=account))


class Member(models.Model):
    """A place at a private table: a name, chips and results. Whoever opens it acts there as `player`, and nowhere else.

    The browser that has its `key` opens it. While it has no key, every browser that is signed in as `owner` does.
    At a club, so does every browser that has opened its `link`.
    """

    class Admission(models.TextChoices):
        INSIDE = "inside"
        WAITING = "waiting"
        REMOVED = "removed"
        LISTED = "listed"  # on the guest list, and yet to come

    table = models.ForeignKey("Table", models.CASCADE, related_name="members")
    player = models.ForeignKey(Player, models.CASCADE, related_name="memberships")
    owner = models.ForeignKey(Player, models.CASCADE, null=True, related_name="+")  # none once it is given up for good
    key = models.CharField(max_length=32, unique=True, null=True)  # noqa: DJ001
    link = models.CharField(max_length=32, unique=True, null=True)  # noqa: DJ001
    admission = models.CharField(max_length=8, choices=Admission, default=Admission.INSIDE)

    on_list = models.BooleanField(default=False, db_default=False)
    card = models.CharField(max_length=32, unique=True, null=True)  # noqa: DJ001 - the secret on their printed card

    team = models.SmallIntegerField(null=True)  # an index into the table's `teams`
    nickname = models.CharField(max_length=64)
    look = models.TextField()
    caseless_look = models.TextField()
    named_by_host = models.BooleanField(default=False)
    colour = models.SmallIntegerField(null=True)  # chosen here by someone who cannot choose for the whole account

    playing = models.BooleanField(default=True)  # false for someone too late for a tournament
    sits_out = models.BooleanField(default=False, db_default=False)  # by their own choice
    has_bet = models.BooleanField(default=False)  # in this game, and not automatically
    muted = models.BooleanField(default=False)
    coming_to = models.BigIntegerField(null=True)  # the time of the club's game to which they last said yes

    objects = Members.as_manager()

    class Meta:
        default_permissions = ()
        constraints = [
            models.UniqueConstraint(fields=["table", "player"], name="one_membership"),
            models.UniqueConstraint(fields=["table", "owner"], name="one_place_per_account"),
        ]
        indexes = [
            models.Index(fields=["table", "look"], name="members_by_look"),
            models.Index(fields=["table", "caseless_look"], name="members_by_caseless_look"),
            models.Index(fields=["table", "admission"], name="members_by_admission"),
        ]

    @property
    def is_inside(self) -> bool:
        return self.admission == self.Admission.INSIDE

    @property
    def is_banned(self) -> bool:
        return self.player.banned or (self.owner is not None and self.owner.banned)

    @property
    def plays(self) -> bool:
        return self.playing and not self.sits_out

    @property
    def person(self) -> Person:
        colour = self.player.colour if self.colour is None else self.colour
        return Person(self.player_id, self.nickname, colour, bool(self.player.way), self.team)


class PlaceRequest(models.Model):
    """Someone says that a place is theirs. If a host agrees, the key that their browser already has becomes its key."""

    member = models.ForeignKey(Member, models.CASCADE, related_name="requests")
    key = models.CharField(max_length=32, unique=True)
    browser = models.CharField(max_length=64)  # a hash of its CSRF cookie, by which a double tap is one request
    stopgap = models.ForeignKey(Member, models.SET_NULL, null=True, related_name="+")  # the asker's place meanwhile
    refused = models.BooleanField(default=False)
    expires_at = models.BigIntegerField()

    class Meta:
        default_permissions = ()

    @property
    def number(self) -> int:
        """Both sides see it, so that a host can tell apart two who ask for one place."""
        return 10 + self.pk * 37 % 90


class BarredIdentity(models.Model):
    """What a removed member signed in with. It outlasts their account, so it is only a hash."""

    member = models.ForeignKey(Member, models.CASCADE, related_name="barred")
    mark = models.CharField(max_length=64, db_index=True)

    class Meta:
        default_permissions = ()
