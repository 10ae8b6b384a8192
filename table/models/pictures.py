"""A table's logo and its sponsors' pictures. They are rows, so every process has them, and so has a backup."""

from django.db import models


class Picture(models.Model):
    table = models.ForeignKey("Table", models.CASCADE, related_name="pictures", db_index=False)
    name = models.CharField(max_length=32)  # a hash of its content
    content_type = models.CharField(max_length=16)
    content = models.BinaryField()

    class Meta:
        default_permissions = ()
        constraints = [models.UniqueConstraint(fields=["table", "name"], name="one_picture_per_name")]
