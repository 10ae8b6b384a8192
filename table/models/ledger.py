"""Accounts and the transfers between them."""

from django.db import models
from django.db.models import F, Q

from table.game.books import Reason


class Account(models.Model):
    """A house account names a pot of chips, and every other account belongs to one.

    A house keeps no running balance, so no bet has to lock it.
    """

    class Kind(models.TextChoices):
        PUBLIC_HOUSE = "public_house"
        PRIVATE_HOUSE = "private_house"
        PLAYER = "player"
        BANK = "bank"

    kind = models.CharField(max_length=16, choices=Kind)
    house = models.ForeignKey("self", models.PROTECT, null=True, related_name="+", db_index=False)
    player = models.ForeignKey("Player", models.SET_NULL, null=True, related_name="accounts")
    holder = models.ForeignKey("Player", models.SET_NULL, null=True, related_name="banks")
    balance = models.BigIntegerField(default=0)
    version = models.BigIntegerField(default=0)
    net = models.BigIntegerField(default=0)  # returned less staked, over settled rounds
    rounds = models.IntegerField(default=0)
    in_play = models.BigIntegerField(default=0, db_default=0)  # its owner's, on a felt or in a bank, beside the balance

    class Meta:
        default_permissions = ()
        constraints = [
            models.CheckConstraint(condition=Q(balance__gte=0), name="no_overdraft"),
            models.UniqueConstraint(fields=["player", "house"], name="one_account_per_pot"),
            models.UniqueConstraint(fields=["kind"], condition=Q(kind="public_house"), name="one_public_house"),
        ]
        indexes = [models.Index(fields=["house", "-net"])]

    def __str__(self) -> str:
        return str(self.player) if self.player else self.get_kind_display()

    @property
    def chips(self) -> int:
        return self.balance + self.in_play


class Transfer(models.Model):
    key = models.CharField(max_length=120, unique=True)
    source = models.ForeignKey(Account, models.PROTECT, related_name="debits")
    target = models.ForeignKey(Account, models.PROTECT, related_name="credits")
    amount = models.BigIntegerField()
    reason = models.CharField(max_length=16, choices=[(reason.value, reason.replace("_", " ")) for reason in Reason])
    round = models.ForeignKey("Round", models.PROTECT, null=True, related_name="transfers")
    at = models.BigIntegerField()
    # Of the bet that made it, whose lasting receipt it is. Null, so that SQLite adds it without copying the ledger.
    fingerprint = models.CharField(max_length=24, null=True)  # noqa: DJ001

    class Meta:
        default_permissions = ("view",)
        constraints = [
            models.CheckConstraint(condition=Q(amount__gt=0), name="positive_amount"),
            models.CheckConstraint(condition=~Q(source=F("target")), name="two_accounts"),
        ]

    def __str__(self) -> str:
        return f"Transfer {self.pk}"


class Receipt(models.Model):
    """Proof that a command was carried out, so that it is never carried out again. A bet's transfer is one too."""

    player = models.ForeignKey("Player", models.CASCADE, db_index=False)
    command_id = models.CharField(max_length=64)
    fingerprint = models.CharField(max_length=24)
    expires_at = models.BigIntegerField(null=True)  # null is for ever

    class Meta:
        default_permissions = ()
        constraints = [models.UniqueConstraint(fields=["player", "command_id"], name="one_receipt")]
