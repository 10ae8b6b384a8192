"""Who leads: at a private table by chips, and on the public tables by net winnings."""

from collections import Counter

from django.db.models import QuerySet

from table.game.state import Frame
from table.models import Account, Table, Wager
from table.rules import chemin
from table.services import db

BROADCAST_ROWS = 20


def of_table(table_id: int) -> Frame:
    """Chips on the felt and in the bank count, so placing a bet moves nobody. Equal chips share a place."""
    with db.reading():
        table = Table.objects.select_related("bank").get(pk=table_id)
        accounts = Account.objects.filter(house=table.house_id, kind=Account.Kind.PLAYER)
        chips = Counter(dict(accounts.values_list("player", "balance")))
        if table.bank.holder_id:
            chips[table.bank.holder_id] += table.bank.balance
        if play := table.read_state().live_play:
            for player, stakes in Wager.objects.filter(round=play.id).values_list("player", "stakes"):
                chips[player] += sum(amount for spot, amount in stakes.items() if spot != chemin.BANK)
        members = list(table.members.filter(removed=False).select_related("player").order_by("pk"))
    members.sort(key=lambda member: (not member.playing, -chips[member.player_id]))
    places: dict[int, int] = {}
    rows = [
        {
            "place": places.setdefault(chips[member.player_id], position) if member.playing else None,
            "player": member.player_id,
            "nickname": member.player.nickname,
            "chips": chips[member.player_id],
            "muted": member.muted,
        }
        for position, member in enumerate(members, start=1)
    ]
    return {"type": "standings", "played": table.rounds_played, "members": len(rows), "rows": rows}


def frame(table_id: int) -> Frame:
    whole = of_table(table_id)
    return whole | {"rows": whole["rows"][:BROADCAST_ROWS]}


def leaderboard() -> QuerySet[Account]:
    """Only settled bets count toward `net`: welcomes, refills and grants do not."""
    house = Account.objects.filter(kind=Account.Kind.PUBLIC_HOUSE).first()
    ranked = Account.objects.filter(house=house, rounds__gt=0, player__nickname_key__isnull=False, player__banned=False)
    return ranked.select_related("player").order_by("-net", "pk")
