"""What was dealt and what was staked on it. No row shows a card or a seed of a round in play."""

from django.db import models

from table.game.frames.parts import Settlement
from table.models.packed_json import PackedJSONField


class Shoe(models.Model):
    id = models.CharField(max_length=32, primary_key=True)
    table = models.ForeignKey("Table", models.PROTECT, related_name="shoes")
    serial = models.IntegerField()
    decks = models.SmallIntegerField()
    burn = models.JSONField()
    at = models.BigIntegerField()

    class Meta:
        default_permissions = ()
        indexes = [models.Index(fields=["table", "serial"], name="shoes_in_order")]

    def __str__(self) -> str:
        return f"Shoe {self.serial}"


class Round(models.Model):
    table = models.ForeignKey("Table", models.PROTECT, related_name="rounds")
    shoe = models.ForeignKey(Shoe, models.CASCADE, related_name="rounds")
    number = models.IntegerField()
    opened_at = models.BigIntegerField()
    ended_at = models.BigIntegerField(null=True, db_index=True)
    record = PackedJSONField(null=True)  # null until the round is over
    has_winner = models.BooleanField(default=False, db_default=False)  # as its record says, which no query can read
    staked = models.BigIntegerField(default=0)
    returned = models.BigIntegerField(default=0)
    expected_take = models.BigIntegerField(default=0)
    sealed = models.BooleanField(default=False, db_default=False)  # its stakes are secret; until the lock

    class Meta:
        default_permissions = ("view",)
        constraints = [models.UniqueConstraint(fields=["shoe", "number"], name="one_round_per_number")]
        indexes = [models.Index(fields=["id"], condition=models.Q(sealed=True), name="sealed_rounds")]

    def __str__(self) -> str:
        return f"Round {self.pk}"


class Step(models.Model):
    """A numbered frame as it was sent: it repairs gaps, and replays the round until that has a `Replay`."""

    table = models.ForeignKey("Table", models.PROTECT, db_index=False)
    seq = models.BigIntegerField()
    round = models.ForeignKey(Round, models.CASCADE, null=True, related_name="steps")
    frame = models.JSONField()
    private = models.JSONField()  # by player; may hold face-down cards, so it is shown nowhere
    expires_at = models.BigIntegerField(null=True)  # set on the steps that no replay shows

    class Meta:
        default_permissions = ()
        constraints = [models.UniqueConstraint(fields=["table", "seq"], name="one_step_per_number")]
        indexes = [
            models.Index(fields=["expires_at"], condition=models.Q(expires_at__isnull=False), name="expiring_steps")
        ]


class Replay(models.Model):
    """The public frames of a round's steps, packed once no gap needs them."""

    round = models.OneToOneField(Round, models.CASCADE, primary_key=True, related_name="+")
    frames = PackedJSONField()

    class Meta:
        default_permissions = ()


class Bet(models.Model):
    """One accepted `bet`, `cover` or `banco`. After `KEEP_DAYS` it moves into its round's `OldBets`."""

    round = models.ForeignKey(Round, models.PROTECT, related_name="bets", db_index=False)
    player = models.ForeignKey("Player", models.PROTECT, related_name="bets")
    stakes = models.JSONField()
    at = models.BigIntegerField()
    taken_back = models.BooleanField(default=False)

    class Meta:
        default_permissions = ("view",)
        indexes = [models.Index(fields=["round", "player"])]

    def __str__(self) -> str:
        return f"Bet {self.pk}"


class OldBets(models.Model):
    round = models.OneToOneField(Round, models.PROTECT, primary_key=True, related_name="+")
    bets = PackedJSONField()  # the columns of each `Bet`, in order

    class Meta:
        default_permissions = ()


class Wager(models.Model):
    """The sum of one player's bets on one round, and how it ended."""

    round = models.ForeignKey(Round, models.PROTECT, related_name="wagers", db_index=False)
    player = models.ForeignKey("Player", models.PROTECT, related_name="wagers", db_index=False)
    table = models.ForeignKey("Table", models.PROTECT, db_index=False)
    stakes = models.JSONField()
    staked = models.BigIntegerField()
    ready = models.BooleanField(default=False)
    changes = models.IntegerField(default=0, db_default=0)  # the bets, take-backs and Readys that made it
    returns = models.JSONField(null=True)  # this and the next two are null until it is settled
    returned = models.BigIntegerField(null=True)
    balance = models.BigIntegerField(null=True)  # all of the player's chips afterwards, a bank that they hold included

    class Meta:
        default_permissions = ()
        constraints = [models.UniqueConstraint(fields=["player", "round"], name="one_wager_per_round")]
        # PostgreSQL's statistics never know the newest round, so it would take an index of rounds alone for the
        # quickest way to one wager, and read the whole round for each player.
        indexes = [models.Index(fields=["player", "table", "round"]), models.Index(fields=["round", "player"])]

    @property
    def settlement(self) -> Settlement:
        return Settlement(self.round_id, self.stakes, self.returns or {}, self.staked, self.returned or 0)

    @property
    def net(self) -> int:
        return (self.returned or 0) - self.staked
