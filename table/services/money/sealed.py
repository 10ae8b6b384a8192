"""Keeps sealed stakes out of the lists that read the books themselves: the admin panel's, and the host's log."""

from typing import TypeVar

from django.db.models import Model, QuerySet

from table.models import Round

Row = TypeVar("Row", bound=Model)


def without_sealed(rows: QuerySet[Row]) -> QuerySet[Row]:
    """For bets, wagers and transfers. It is one statement, so no bet can slip in between a check and the read."""
    return rows.exclude(round__in=Round.objects.filter(sealed=True).values("pk"))
