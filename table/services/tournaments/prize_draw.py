"""Drawing a guest for a prize, once a game is over."""

import secrets
from collections import Counter

from table.game.refusals import Refusal
from table.models import Table, Tournament
from table.services.common import audit_log, clock
from table.services.play.transactions import TableTransaction

SAME_NIGHT_MS = 12 * clock.HOUR_MS


def tickets(table: Table, result: Tournament) -> Counter[int]:
    """One for each heat or other game of that night in which they were placed. Nobody is drawn twice in a night."""
    held: Counter[int] = Counter()
    drawn = set()
    for game in table.tournaments.filter(ended_at__gte=result.ended_at - SAME_NIGHT_MS).defer("story"):
        for places in game.heats.values_list("places", flat=True) if game.traits.has_heats else [game.places]:
            held.update(player for player, *_ in places)
        drawn.update(game.draws)
    guests = set(table.members.inside().unbanned().filter(player__way="").values_list("player", flat=True))
    return Counter({player: count for player, count in held.items() if player in guests and player not in drawn})


def draw(transaction: TableTransaction, actor: str) -> None:
    table = transaction.table
    if table.status != Table.Status.FINISHED:
        raise Refusal("not_allowed", "The draw comes when the game is over.", reason="not_over")
    result = table.tournaments.defer("story").get(number=table.tournament_number)
    if not (held := tickets(table, result)):
        raise Refusal("not_allowed", "Everyone who played has been drawn.", reason="no_tickets")
    winner = secrets.choice(list(held.elements()))
    result.draws.append(winner)
    result.save(update_fields=["draws"])
    audit_log.log(actor, "draw a prize", {}, {"tickets": held[winner], "of": held.total()}, table=table, player=winner)
    transaction.announce_table()
