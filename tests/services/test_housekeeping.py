from table.models import Bet, ChatLine, Player, Shoe, Transfer
from table.services import audit, clock, controls, housekeeping, players
from table.services.sitting import at_table


def test_after_thirty_days_only_what_nobody_bet_on_goes(casino):
    table = casino.table()
    bettor, _, member = casino.join("Bettor", "Idler", "Member")
    players.store_password(member, "a hash")
    for shoe in range(3):
        first = table.until("betting")["round"]
        if shoe == 0:
            table.do(bettor, "bet", id="kept", stakes={"player": 100})
            table.do(bettor, "chat", text="hello")
            resent = {"id": "kept", "round": first, "stakes": {"player": 100}}
        with at_table(table.pk) as sitting:
            controls.new_shoe(sitting, "test")
    transfers = set(Transfer.objects.all())
    casino.time.now += 29 * clock.DAY_MS
    assert housekeeping.prune().total() == 0
    casino.time.now += 2 * clock.DAY_MS
    assert +housekeeping.prune() == {"chat lines": 1, "guests": 1, "shoes": 1}
    assert sorted(Player.objects.values_list("nickname", flat=True)) == ["Bettor", "Member"]
    assert sorted(Shoe.objects.values_list("serial", flat=True)) == [1, 3]
    assert (ChatLine.objects.count(), Bet.objects.count()) == (0, 1)
    assert transfers <= set(Transfer.objects.all())
    assert table.ask(bettor, "bet", **resent)["type"] == "ack"
    assert audit.run().problems == []
