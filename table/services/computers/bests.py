"""A player's stack and personal bests in each game with the computer."""

from typing import NamedTuple

from django.db.models import Q

from table.models import PracticeGame, Table
from table.services.common import db
from table.services.play.transactions import TableTransaction


class Standing(NamedTuple):
    stack: int | None  # none if the next visit begins afresh
    highest_stack: int
    best_place: int | None
    best_place_of: int | None


def note(transaction: TableTransaction) -> None:
    """After a dealer's step at a practice table."""
    table, steps = transaction.table, {step.frame["type"] for step in transaction.context.steps}
    if not (player := table.host_id) or not steps & {"result", "tournament"}:
        return
    own, position = PracticeGame.objects.filter(table=table), transaction.books.positions.get(player)
    if position and position.balance is not None:  # it has just been settled
        before = position.balance - sum((position.returns or {}).values()) + sum(position.stakes.values())
        own.filter(highest_stack__lt=(highest := max(position.balance, before))).update(highest_stack=highest)
    entry = transaction.format.own_places(transaction.state, {player}).get(player)
    if entry and entry.place and (entry.out or table.status == Table.Status.FINISHED):
        own.filter(
            Q(best_place=None) | Q(best_place__gt=entry.place) | Q(best_place=entry.place, best_place_of__lt=entry.of)
        ).update(best_place=entry.place, best_place_of=entry.of)


def of_player(player: int) -> dict[str, Standing]:
    """By game, those in which they have played a hand."""
    found = db.run(
        "SELECT game, (t.status = 'closed' AND NOT is_put_away)"
        " OR EXISTS (SELECT 1 FROM table_tournament WHERE table_id = t.id AND number = t.tournament_number),"
        " a.balance + a.in_play, highest_stack, best_place,"
        " best_place_of FROM table_practicegame g JOIN table_table t ON t.id = g.table_id"
        " JOIN table_account a ON a.house_id = t.house_id AND a.player_id = g.player_id"
        " WHERE g.player_id = %s AND highest_stack > 0",
        player,
    )
    return {game: Standing(None if is_gone else stack, *bests) for game, is_gone, stack, *bests in found}
