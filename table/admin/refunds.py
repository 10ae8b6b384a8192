"""Why a bet did not play. Its row says only that the stake went back; the transfers say what sent it."""

from collections import defaultdict
from collections.abc import Collection, Iterable

from django.db.models import Q

from table.game.books import Reason
from table.models import Account, Action, Bet, Round, Transfer
from table.services.money import kept_bets


def is_cancelled(played: Round) -> bool:
    return bool(played.record and not played.record["winner"])


def canceller(played: Round) -> str | None:
    """None if the dealer called it off, or if it was played."""
    entries = Action.objects.filter(table=played.table_id, action="cancel round", before__round=played.pk)
    return entries.values_list("actor", flat=True).first() if is_cancelled(played) else None


def _cause(played: Round, cancelled_by: str | None, player: int, refund: Transfer) -> str:
    own = refund.key.startswith(f"command:{player}:")
    if refund.key.startswith("recovery:"):
        return "returned on a recovery link or password reset"
    if own and not (cancelled_by or "").endswith(f"(player {player})"):
        return "taken back"
    if is_cancelled(played) and refund.at >= (played.ended_at or 0):
        return f"cancelled by {cancelled_by or 'the dealer'}"
    return "taken back" if own else "returned after a banco"


def _in_round(played: Round, players: Collection[int]) -> dict[int, str]:
    """Replays each player's debits and refunds: a refund always returns their latest bets."""
    waiting: defaultdict[int, list[Bet]] = defaultdict(list)
    for bet in reversed(kept_bets.of_rounds(played.pk, played.pk, players)):
        waiting[bet.player_id].append(bet)
    owners = dict(Account.objects.filter(player__in=players).values_list("pk", "player"))
    theirs = Q(reason=Reason.BET, source__in=owners) | Q(reason=Reason.REFUND, target__in=owners)
    standing: defaultdict[int, list[Bet]] = defaultdict(list)
    cancelled_by, causes = canceller(played), {}
    for transfer in played.transfers.filter(theirs).order_by("pk"):
        if transfer.reason == Reason.BET:
            if later := waiting[owners[transfer.source_id]]:  # none for a bet made since they were read
                standing[later[-1].player_id].append(later.pop())
            continue
        player, left = owners[transfer.target_id], transfer.amount
        while left > 0 and standing[player]:
            bet = standing[player].pop()
            left -= sum(bet.stakes.values())
            causes[bet.pk] = _cause(played, cancelled_by, player, transfer)
    return causes


def causes_of(bets: Iterable[Bet]) -> dict[int, str]:
    """By id, for each of these bets that went back."""
    players: defaultdict[Round, set[int]] = defaultdict(set)
    for bet in bets:
        if bet.taken_back:
            players[bet.round].add(bet.player_id)
    return {bet: cause for played, ids in players.items() for bet, cause in _in_round(played, ids).items()}
