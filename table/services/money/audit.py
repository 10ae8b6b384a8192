"""Recomputes every balance from the transfers, every payout from the cards, and every evening's points."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field

import msgspec
from django.db.models import F, Q, Sum

from table.game.books import Reason
from table.game.styles import STYLES
from table.game.terms import Terms
from table.models import Account, Bet, Round, Table, Transfer, Wager
from table.rules import chemin, proof
from table.rules.bets import FORFEIT, Showdown, english_chips
from table.rules.cards import parse_cards
from table.rules.coup import Coup
from table.services.common import db
from table.services.money import evening_audit, kept_bets

ROUNDS_AT_ONCE = 200
MOST_PROBLEMS = 200


@dataclass
class Report:
    accounts: int
    transfers: int
    rounds: int
    problems: list[str] = field(default_factory=list)

    def __str__(self) -> str:
        counts = {"account": self.accounts, "transfer": self.transfers, "round": self.rounds}
        return ", ".join(f"{number:,} {noun}{'' if number == 1 else 's'}" for noun, number in counts.items())


def run() -> Report:
    """Safe while the tables are in play. It stops after MOST_PROBLEMS."""
    with db.reading():
        report = Report(Account.objects.count(), Transfer.objects.count(), Round.objects.count())
        for check in (_balances, _pots, _banks, _rounds, evening_audit.problems):
            for problem in check():
                report.problems.append(problem)
                if len(report.problems) >= MOST_PROBLEMS:
                    return report
        return report


def _balances() -> Iterator[str]:
    credits = dict(Transfer.objects.values_list("target").annotate(Sum("amount")))
    debits = dict(Transfer.objects.values_list("source").annotate(Sum("amount")))
    settled = Wager.objects.exclude(returned=None).values_list("player", "table__house")
    nets = {(player, house): net for player, house, net in settled.annotate(won=Sum(F("returned") - F("staked")))}
    in_play = _chips_in_play()
    for account in Account.objects.exclude(house=None).select_related("player"):
        name = f"account {account.pk} ({account})"
        expected = credits.get(account.pk, 0) - debits.get(account.pk, 0)
        if account.balance != expected:
            yield f"{name}: balance is {english_chips(account.balance)}, its transfers make {english_chips(expected)}"
        net = nets.get((account.player_id, account.house_id), 0)
        if account.net != net:
            yield f"{name}: net winnings are {english_chips(account.net)}, its bets make {english_chips(net)}"
        if account.in_play != (staked := in_play[account.player_id, account.house_id]):
            in_play_now = english_chips(account.in_play)
            yield f"{name}: it has {in_play_now} in play, its bets and bank make {english_chips(staked)}"


def _chips_in_play() -> Counter[tuple[int | None, int | None]]:
    """By player and house: their stakes on unfinished rounds, and their banks."""
    found: Counter[tuple[int | None, int | None]] = Counter()
    bets = Bet.objects.filter(round__ended_at=None, taken_back=False)
    for player, house, stakes in bets.values_list("player", "round__table__house", "stakes"):
        found[player, house] += sum(stakes.values())
    for player, house, balance in Account.objects.exclude(holder=None).values_list("holder", "house", "balance"):
        found[player, house] += balance
    return found


def _pots() -> Iterator[str]:
    same_pot = Q(source__house=F("target__house")) | Q(source=F("target__house")) | Q(target=F("source__house"))
    within = Transfer.objects.filter(same_pot)
    if within.count() != Transfer.objects.count():
        for key in Transfer.objects.exclude(pk__in=within).values_list("pk", flat=True):
            yield f"transfer {key}: it crosses from one pot of chips to another"


def _banks() -> Iterator[str]:
    for table in Table.objects.select_related("bank"):
        circle = table.public_state().circle
        shown = circle.bank if circle else 0
        if table.bank.balance != shown:
            held = english_chips(table.bank.balance)
            yield f"table {table.slug}: the bank is {english_chips(shown)}, its account holds {held}"


def _rounds() -> Iterator[str]:
    after = 0
    while rounds := list(Round.objects.filter(pk__gt=after).order_by("pk")[:ROUNDS_AT_ONCE]):
        span = {"round__gt": after, "round__lte": rounds[-1].pk}
        after = rounds[-1].pk
        books: defaultdict[int, _RoundBooks] = defaultdict(_RoundBooks)
        for wager in Wager.objects.filter(**span):
            books[wager.round_id].wagers[wager.player_id] = wager
        for bet in kept_bets.of_rounds(rounds[0].pk, rounds[-1].pk):
            if not bet.taken_back:
                books[bet.round_id].bets[bet.player_id].update(bet.stakes)
        moved = Transfer.objects.filter(**span).values_list(
            "round", "reason", "source__player", "target__player", "amount"
        )
        for number, reason, source, target, amount in moved:
            books[number].add_transfer(reason, source, target, amount)
        for played in rounds:
            for problem in books[played.pk].check(played):
                yield f"round {played.pk}: {problem}"


class _RoundBooks:
    def __init__(self) -> None:
        self.wagers: dict[int, Wager] = {}
        self.bets: defaultdict[int, Counter[str]] = defaultdict(Counter)
        self.debited: Counter[int] = Counter()
        self.paid: Counter[int] = Counter()
        self.bank_change = 0

    def add_transfer(self, reason: str, source: int, target: int, amount: int) -> None:
        match reason:
            case Reason.BET:
                self.debited[source] += amount
            case Reason.REFUND:
                self.debited[target] -= amount
            case Reason.PAYOUT:
                self.paid[target] += amount
            case Reason.BANK_WIN | Reason.BANK_LOSS:
                self.bank_change += amount if reason == Reason.BANK_WIN else -amount

    def check(self, played: Round) -> Iterator[str]:
        record = played.record
        if record and (flaws := proof.check(record)):
            yield from (flaw.message for flaw in flaws)
            return
        for entry in record.get("automatic", ()) if record else ():
            if entry["player"] not in self.wagers or self.wagers[entry["player"]].stakes != entry["stakes"]:
                yield f"player {entry['player']}: the stake differs from the automatic one in the record"
        imposed_on = {entry["player"] for entry in record.get("automatic", ())} if record else self.wagers.keys()
        for player in self.wagers.keys() - imposed_on:
            if FORFEIT in self.wagers[player].stakes:
                yield f"player {player}: forfeited chips, and the record does not say so"
        bank_change = 0
        for player in {*self.wagers, *self.bets, *self.debited, *self.paid}:
            wager = self.wagers.get(player)
            stakes = wager.stakes if wager else {}
            felt = {spot: amount for spot, amount in stakes.items() if spot != chemin.BANK}
            if felt != self.bets[player] or sum(felt.values()) != self.debited[player]:
                yield f"player {player}: the stakes, the bets and the chips debited disagree"
            if stakes and record and not record["winner"]:
                yield f"player {player}: stakes were left on a cancelled round"
            returns = _returns(record, stakes) if stakes and record and record["winner"] else {}
            if chemin.BANK in returns:
                bank_change += returns[chemin.BANK] - stakes[chemin.BANK]
            due = sum(amount for spot, amount in returns.items() if spot != chemin.BANK)
            if self.paid[player] != due:
                paid = english_chips(self.paid[player])
                yield f"player {player}: was paid {paid}, the cards pay {english_chips(due)}"
            elif wager and returns and (wager.staked, wager.returned) != (sum(stakes.values()), sum(returns.values())):
                yield f"player {player}: the stored result differs from what the cards pay"
        if bank_change != self.bank_change:
            yield f"the bank changed by {english_chips(self.bank_change)}, the cards say {english_chips(bank_change)}"


def _returns(record: dict, stakes: dict[str, int]) -> dict[str, int]:
    terms = msgspec.convert(record["terms"], Terms)
    shown = Showdown.of(Coup(parse_cards(record["player"]), parse_cards(record["banker"])))
    return {spot: STYLES[terms.style].returned(terms, shown, spot, stake) for spot, stake in stakes.items()}
