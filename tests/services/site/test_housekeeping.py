from table.models import ChatLine, OldBets, Player, Shoe, Step, Transfer
from table.services.common import clock
from table.services.money import audit
from table.services.play.transactions import lock_table
from table.services.players import erasure, players
from table.services.site import housekeeping
from table.services.tables import controls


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
        with lock_table(table.pk) as transaction:
            controls.new_shoe(transaction, "test")
    transfers = set(Transfer.objects.all())
    casino.time.now += 29 * clock.DAY_MS
    assert housekeeping.prune().total() == 0
    casino.time.now += 2 * clock.DAY_MS
    assert +housekeeping.prune() == {"chat lines": 1, "guests": 1, "shoes": 1}
    assert sorted(Player.objects.values_list("nickname", flat=True)) == ["Bettor", "Member"]
    assert sorted(Shoe.objects.values_list("serial", flat=True)) == [1, 3]
    assert (ChatLine.objects.count(), len(OldBets.objects.get().bets)) == (0, 1)
    assert transfers <= set(Transfer.objects.all())
    assert table.ask(bettor, "bet", **resent)["type"] == "ack"
    assert audit.run().problems == []


def test_steps_that_no_replay_shows_go_once_they_expire(casino):
    table, [ann] = casino.table(style="chemin"), casino.join("Ann")
    table.do(ann, "sit")
    table.do(ann, "leave")
    casino.table().until("card")
    steps, lasting = set(Step.objects.all()), set(Step.objects.filter(expires_at=None))
    housekeeping.prune()
    assert set(Step.objects.all()) == steps > lasting > set()
    casino.time.now = max(step.expires_at or 0 for step in steps) + 1
    housekeeping.prune()
    assert (set(Step.objects.all()), audit.run().problems) == (lasting, [])


def test_a_guest_who_comes_back_during_the_prune_stays(casino, monkeypatch):
    casino.join("Gone", "Back")
    casino.time.now += 31 * clock.DAY_MS
    empty_accounts = erasure.empty_accounts

    def while_another_returns(guest):
        Player.objects.exclude(pk=guest.pk).update(seen_at=casino.time.now)
        empty_accounts(guest)

    monkeypatch.setattr(erasure, "empty_accounts", while_another_returns)
    assert (housekeeping.prune()["guests"], Player.objects.count()) == (1, 1)


def test_more_rows_than_one_search_finds_all_go(casino, monkeypatch):
    table, [ann] = casino.table(), casino.join("Ann")
    ChatLine.objects.bulk_create(ChatLine(table_id=table.pk, player=ann, text="old", at=0) for _ in range(7))
    table.do(ann, "chat", text="new")
    monkeypatch.setattr(housekeeping, "KEYS_AT_ONCE", 3)
    assert housekeeping.prune()["chat lines"] == 7
    assert [line.text for line in ChatLine.objects.all()] == ["new"]
