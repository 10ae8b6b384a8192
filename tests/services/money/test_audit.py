import pytest
from django.db.models import F

from table.models import Account, Bet, Round, Transfer, Wager
from table.services.money import audit


def overpay():
    """Consistently, so that only the cards can tell."""
    Transfer.objects.filter(reason="payout").update(amount=F("amount") + 100)
    Account.objects.filter(kind="player").update(balance=F("balance") + 100)


def swap_the_hands():
    played = Round.objects.get()
    played.record |= {"player": played.record["banker"], "banker": played.record["player"]}
    played.save()


@pytest.mark.parametrize(
    ("tamper", "words"),
    [
        (lambda: Account.objects.filter(kind="player").update(balance=5), "(Ann): balance is 0.05"),
        (lambda: Account.objects.filter(kind="bank").update(balance=5), "the bank is 0"),
        (lambda: Account.objects.filter(kind="player").update(net=777), "net winnings"),
        (lambda: Transfer.objects.filter(reason="bet").delete(), "disagree"),
        (lambda: Bet.objects.update(taken_back=True), "disagree"),
        (lambda: Wager.objects.update(returned=1), "stored result"),
        (
            lambda: Transfer.objects.filter(reason="welcome").update(
                source=Account.objects.create(kind="private_house")
            ),
            "crosses",
        ),
        (overpay, "the cards pay"),
        (swap_the_hands, "drawing rules"),
    ],
)
def test_the_audit_names_what_was_tampered_with(casino, tamper, words):
    table, [ann] = casino.table(), casino.join("Ann")
    table.until("betting")
    table.bet(ann, player=10, banker=10)
    assert audit.run().problems == []
    table.until("result")
    assert audit.run().problems == []
    tamper()
    assert words in "\n".join(audit.run().problems)
