"""The leaderboard's places. A place takes some play, or a crowd of new guests would fill them all in one round."""

from table.models import Account, Player
from table.services.status import standings

ROUNDS_FOR_A_RANK = 20
NEWCOMER_ROWS = 20


def ranked(most: int, viewer: Player | None) -> list[tuple[int, Account]]:
    """The first `most`, then the viewer if they are further down. Equal winnings share a place."""
    everyone = standings.leaderboard().filter(rounds__gte=ROUNDS_FOR_A_RANK)
    top = list(everyone[:most])
    places: dict[int, int] = {}
    rows = [(places.setdefault(account.net, place), account) for place, account in enumerate(top, start=1)]
    if viewer and (own := everyone.filter(player=viewer).first()) and own not in top:
        rows.append((everyone.filter(net__gt=own.net).count() + 1, own))
    return rows


def newcomers(viewer: Player | None) -> list[Account]:
    """Those nearest to a rank, then the viewer if they are further from one."""
    everyone = standings.leaderboard().filter(rounds__lt=ROUNDS_FOR_A_RANK).order_by("-rounds", "-net", "pk")
    rows = list(everyone[:NEWCOMER_ROWS])
    if viewer and (own := everyone.filter(player=viewer).first()) and own not in rows:
        rows.append(own)
    return rows
