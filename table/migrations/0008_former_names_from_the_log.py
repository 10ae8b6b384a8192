from django.apps.registry import Apps
from django.db import migrations

from table.services.common import text


def copy_renames(apps: Apps, _: object) -> None:
    former_names = apps.get_model("table", "FormerName").objects
    renames = apps.get_model("table", "Action").objects.filter(action="rename", player__nickname_key__isnull=False)
    for player, before, at in renames.order_by("pk").values_list("player", "before", "at"):
        name = {"nickname": before["nickname"], "taken_away": True, "at": at}
        former_names.update_or_create(player_id=player, nickname_key=text.fold(before["nickname"]), defaults=name)


class Migration(migrations.Migration):
    dependencies = [("table", "0007_former_names")]

    operations = [migrations.RunPython(copy_renames, migrations.RunPython.noop)]
