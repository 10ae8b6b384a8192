"""Short-lived rows through which processes agree with one another."""

from django.db import models


class Dealer(models.Model):
    """A dealing process. Its leases are the tables that name it, and they last as long as this row does."""

    name = models.CharField(max_length=80, primary_key=True)
    expires_at = models.BigIntegerField()

    class Meta:
        default_permissions = ()


class Watch(models.Model):
    """A web process has sockets at a table. This is the mark that keeps the table awake."""

    table = models.ForeignKey("Table", models.CASCADE, related_name="watches", db_index=False)
    process = models.CharField(max_length=80)
    spectators = models.IntegerField(default=0)
    changes = models.BigIntegerField(default=0)
    expires_at = models.BigIntegerField()

    class Meta:
        default_permissions = ()
        constraints = [models.UniqueConstraint(fields=["table", "process"], name="one_watch")]


class Visit(models.Model):
    watch = models.ForeignKey(Watch, models.CASCADE, related_name="visits", db_index=False)
    player = models.ForeignKey("Player", models.CASCADE, related_name="visits")
    arrived_at = models.BigIntegerField()

    class Meta:
        default_permissions = ()
        constraints = [models.UniqueConstraint(fields=["watch", "player"], name="one_visit")]


class Notice(models.Model):
    """An event without a step number, stored so that every web process learns of it even without Redis."""

    table_id = models.BigIntegerField(null=True)
    player_id = models.BigIntegerField(null=True)
    frame = models.JSONField(null=True)  # null: check again who these sockets are, and send them a snapshot
    at = models.BigIntegerField()

    class Meta:
        default_permissions = ()


class Pairing(models.Model):
    """A TV that shows a code, and waits for a host to type it."""

    code = models.CharField(max_length=8, primary_key=True)
    screen = models.CharField(max_length=32, unique=True)  # the secret in the TV's session
    table = models.ForeignKey("Table", models.CASCADE, null=True, related_name="+")
    expires_at = models.BigIntegerField()

    class Meta:
        default_permissions = ()


class Throttle(models.Model):
    key = models.CharField(max_length=64, primary_key=True)
    count = models.IntegerField()
    expires_at = models.BigIntegerField()

    class Meta:
        default_permissions = ()
