from itertools import accumulate

from django.apps.registry import Apps
from django.db import migrations, models
from django.db.backends.base.schema import BaseDatabaseSchemaEditor

from table.services.common import paging

OF_PLAY = ("bet", "refund", "payout", "bank_in", "bank_out")


def count_chips_in_play(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    """A stored wager's balance left out the player's bank, and their stakes at other tables.

    All that a player has is what they were given plus what they have won, so both are worked out again from those.
    """
    account, transfer, wager = (apps.get_model("table", name).objects for name in ("Account", "Transfer", "Wager"))
    gifts = transfer.exclude(reason__in=OF_PLAY)
    has_bet = models.Exists(transfer.filter(source=models.OuterRef("pk"), reason__in=OF_PLAY))
    for own in paging.in_order(account.filter(has_bet, player__isnull=False), "pk"):
        given = [*gifts.filter(target=own).values_list("at", "amount")]
        given += gifts.filter(source=own).values_list("at", -models.F("amount"))
        if in_play := sum(amount for _, amount in given) + own.net - own.balance:
            account.filter(pk=own.pk).update(in_play=in_play)

        settled = wager.filter(player=own.player_id, table__house=own.house_id, returned__isnull=False)
        net = models.F("returned") - models.F("staked")
        results = settled.values_list("round__ended_at", "pk", "balance", net)
        # In one millisecond the result comes first: a refill follows the loss that called for it.
        events = sorted([*((at, 0, *rest) for at, *rest in results), *((at, 1, 0, 0, amount) for at, amount in given)])
        totals = accumulate(event[-1] for event in events)
        short = [
            (total, pk) for (*_, pk, stored, _), total in zip(events, totals, strict=True) if pk and stored < total
        ]
        with schema_editor.connection.cursor() as cursor:
            cursor.executemany("UPDATE table_wager SET balance = %s WHERE id = %s", short)


class Migration(migrations.Migration):
    dependencies = [("table", "0009_names_out_of_stored_frames")]

    operations = [
        migrations.AddField("account", "in_play", models.BigIntegerField(db_default=0, default=0)),
        migrations.RunPython(count_chips_in_play, migrations.RunPython.noop),
    ]
