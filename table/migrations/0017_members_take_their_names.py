"""Each member keeps their name, their door and their place in the standings."""

from typing import Any

from django.db import migrations
from django.db.models import Exists, F, OuterRef, Subquery, Value
from django.db.models.functions import Coalesce


def fill(apps: Any, _: object) -> None:
    Member, Player, RecoveryLink, Table, Tournament, Wager = (
        apps.get_model("table", name) for name in ("Member", "Player", "RecoveryLink", "Table", "Tournament", "Wager")
    )

    def of_player(column: str) -> Coalesce:
        return Coalesce(
            Subquery(Player.objects.filter(pk=OuterRef("player")).values(column)),
            Value(""),
            output_field=Member._meta.get_field(column),
        )

    Member.objects.update(
        owner=F("player"), **{name: of_player(name) for name in ("nickname", "look", "caseless_look")}
    )
    Member.objects.filter(removed=True).update(admission="removed")
    Table.objects.filter(door_locked=True).update(door="members")
    Tournament.objects.update(format="rounds")
    Tournament.objects.filter(table__format="party").update(format="party")

    for table, number in Table.objects.exclude(invitation=None).values_list("pk", "tournament_number"):
        earlier = Tournament.objects.filter(table=table, number__lt=number).order_by("number").last()
        since = earlier.ended_at if earlier else 0
        wagers = Wager.objects.filter(table=table, player=OuterRef("player"), round__opened_at__gt=since)
        Member.objects.filter(Exists(wagers.exclude(returned=None)), table=table).update(has_bet=True)

    for link in RecoveryLink.objects.exclude(host=None).exclude(host=F("player")):
        link.member = Member.objects.filter(table=link.table_id, player=link.player_id).first()
        link.session_hash, link.used = "", link.used or not link.member
        link.save()


class Migration(migrations.Migration):
    dependencies = [("table", "0016_places_doors_and_endings")]

    operations = [migrations.RunPython(fill)]
