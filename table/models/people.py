"""Players, and what they say and do. Operators are Django's users: playing never carries any power."""

from django.contrib.auth.base_user import AbstractBaseUser
from django.db import models

from table.game.state import Person


class Player(AbstractBaseUser):
    nickname = models.CharField(max_length=64)
    # The nickname with case and width folded away, or a random key if it is not theirs on the whole site.
    # Null once the account is deleted.
    nickname_key = models.TextField(unique=True, null=True)  # noqa: DJ001
    # How the nickname looks (services/identity/look_alikes.py). Null unless it is theirs on the whole site.
    look = models.TextField(null=True, editable=False)  # noqa: DJ001
    caseless_look = models.TextField(null=True, editable=False)  # noqa: DJ001
    # Its own id for a name that was stored beside a look-alike before those were refused.
    look_twin = models.BigIntegerField(default=0, db_default=0, editable=False)
    name_imposed = models.BooleanField(default=False, db_default=False, editable=False)  # until they have read so
    password_imposed = models.BooleanField(default=False, db_default=False, editable=False)
    joined_at = models.BigIntegerField()
    seen_at = models.BigIntegerField()
    muted = models.BooleanField(default=False)
    banned = models.BooleanField(default=False)
    colour = models.SmallIntegerField(null=True, blank=True)  # null until they choose one
    way = models.CharField(max_length=16, blank=True, default="", db_default="")  # of playing, for a computer player
    last_login = None

    USERNAME_FIELD = "nickname_key"

    class Meta:
        default_permissions = ("view",)
        permissions = [
            ("moderate_player", "Can mute, ban and rename players and remove chat lines"),
            ("reset_password", "Can reset a player's password"),
            ("move_chips", "Can grant and take chips"),
        ]
        constraints = [
            models.UniqueConstraint(fields=["look", "look_twin"], name="one_look"),
            models.UniqueConstraint(fields=["caseless_look", "look_twin"], name="one_caseless_look"),
        ]

    def __str__(self) -> str:
        return self.nickname

    @property
    def is_deleted(self) -> bool:
        return self.nickname_key is None

    @property
    def has_site_name(self) -> bool:
        """Public tables and signing in need one. A private table has names of its own."""
        return self.look is not None

    @property
    def can_sign_in(self) -> bool:
        """Or else they are a guest, who has nothing but a cookie."""
        return self.has_usable_password() or self.identities.exists()

    @property
    def may_play(self) -> bool:
        return not self.banned and not self.is_deleted

    @property
    def person(self) -> Person:
        return Person(self.pk, self.nickname, self.colour, bool(self.way))


class Identity(models.Model):
    """An account elsewhere with which a player signs in. Nothing else about it is kept."""

    player = models.ForeignKey(Player, models.CASCADE, related_name="identities", db_index=False)
    issuer = models.CharField(max_length=500)  # the provider's own address, so that a change of settings opens nothing
    subject = models.CharField(max_length=255)
    name = models.CharField(max_length=64)

    class Meta:
        default_permissions = ()
        constraints = [
            models.UniqueConstraint(fields=["issuer", "subject"], name="one_player_per_identity"),
            models.UniqueConstraint(fields=["player", "issuer"], name="one_identity_per_issuer"),
        ]


class FormerName(models.Model):
    """So that an operator can find a player by it, and so that a player whom they renamed can still sign in."""

    player = models.ForeignKey(Player, models.CASCADE, related_name="former_names", db_index=False)
    nickname = models.CharField(max_length=64)
    nickname_key = models.TextField(db_index=True)
    taken_away = models.BooleanField()  # by the operator
    at = models.BigIntegerField()

    class Meta:
        default_permissions = ()
        constraints = [models.UniqueConstraint(fields=["player", "nickname_key"], name="one_former_name")]


class RecoveryLink(models.Model):
    """Gives one browser a place at a table, or else signs it in as this player. It works once."""

    key = models.CharField(max_length=64, primary_key=True)  # a hash of the link's token
    player = models.ForeignKey(Player, models.CASCADE, related_name="+")
    member = models.ForeignKey("Member", models.CASCADE, null=True, related_name="+")  # the place, if it is for one
    session_hash = models.CharField(max_length=64)  # it lapses with the player's sessions, or when the place moves
    table = models.ForeignKey("Table", models.CASCADE, null=True, related_name="+")
    host = models.ForeignKey(Player, models.CASCADE, null=True, related_name="+")  # who issued it, if a host did
    by_operator = models.BooleanField(default=False)
    used = models.BooleanField(default=False)
    expires_at = models.BigIntegerField()

    class Meta:
        default_permissions = ()


class FormReceipt(models.Model):
    """Proof that a browser's form was carried out, and the answer to give if it is sent again."""

    key = models.CharField(max_length=64, primary_key=True)  # a hash of the browser's secret and of what it asked
    page = models.CharField(max_length=64)  # a hash of the form's token, which differs each time that it is shown
    sent_with = models.CharField(max_length=64)  # a hash of the session cookie that came with it
    session_key = models.CharField(max_length=40, db_index=True)  # the one that went back
    delivered = models.BooleanField(default=False)  # that session has been seen since, so the answer arrived
    location = models.TextField()
    message = models.TextField()
    expires_at = models.BigIntegerField()

    class Meta:
        default_permissions = ()


class ChatLine(models.Model):
    table = models.ForeignKey("Table", models.CASCADE, db_index=False)
    player = models.ForeignKey(Player, models.CASCADE)
    text = models.TextField()
    at = models.BigIntegerField()

    class Meta:
        default_permissions = ("view",)
        indexes = [models.Index(fields=["table", "at"]), models.Index(fields=["table", "id"])]


class Action(models.Model):
    """The audit log of operators and hosts."""

    at = models.BigIntegerField()
    actor = models.CharField(max_length=200)
    action = models.CharField(max_length=40)
    table = models.ForeignKey("Table", models.PROTECT, null=True)
    player = models.ForeignKey(Player, models.SET_NULL, null=True)
    before = models.JSONField(default=dict)
    after = models.JSONField(default=dict)
    reason = models.TextField(blank=True)

    class Meta:
        default_permissions = ("view",)
        verbose_name = "audit log entry"
        verbose_name_plural = "audit log"
