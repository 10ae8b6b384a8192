import pytest
from django.db import IntegrityError, connection, transaction
from django.test.utils import CaptureQueriesContext

from table.models import Account, Receipt, Transfer
from table.services.commands import commands
from table.services.play.transactions import lock_table
from table.services.status import standings
from table.services.tables import controls, invitations
from tests.support.casino import command


@pytest.fixture
def scene(casino):
    table, (ann, bo) = casino.table(minimum=5, maximum=1000, side_maximum=50), casino.join("Ann", "Bo")
    table.present = {ann}
    table.until("betting")
    return table, ann, bo


@pytest.mark.parametrize(
    ("stakes", "code"),
    [
        ({"player": 400}, "below_minimum"),
        ({"player": 100_100}, "above_maximum"),
        ({"player": 500, "tie": 5100}, "above_maximum"),
        ({"player": 60_000, "banker": 60_000}, "insufficient_chips"),
        ({"player": 550}, "bad_request"),
        ({"player": 500, "panda_8": 500}, "bad_request"),
    ],
)
def test_a_bet_is_all_or_nothing(scene, stakes, code):
    table, ann, _ = scene
    assert (table.refusal(ann, "bet", stakes=stakes), table.chips(ann)) == (code, 1000)


def test_limits_apply_to_the_total_on_a_spot(scene):
    table, ann, _ = scene
    table.bet(ann, tie=49)
    table.bet(ann, tie=1)
    assert table.refusal(ann, "bet", stakes={"tie": 100}) == "above_maximum"


def test_undo_takes_back_the_last_bet_and_clear_all_of_them(scene):
    table, ann, _ = scene
    table.bet(ann, player=10)
    table.bet(ann, player=5, tie=5)
    table.bet(ann, banker=20)
    assert [table.do(ann, "undo")["stakes"] for _ in range(2)] == [{"player": 1500, "tie": 500}, {"player": 1000}]
    assert (table.do(ann, "clear")["stakes"], table.chips(ann)) == ({}, 1000)


def test_a_command_is_remembered_whatever_happens_later(scene):
    table, ann, bo = scene
    first = table.play.id
    table.do(ann, "undo", id="found nothing")
    table.do(ann, "bet", id="bet", stakes={"player": 1000})
    assert table.do(ann, "undo", id="found nothing")["stakes"] == {"player": 1000}
    assert table.refusal(ann, "bet", id="bet", stakes={"player": 2000}) == "id_reused"
    assert table.do(bo, "bet", id="bet", stakes={"player": 2000})["balance"] == 98_000
    table.until("betting")
    chips = table.chips(ann)
    assert table.do(ann, "bet", id="bet", round=first, stakes={"player": 1000})["balance"] == chips * 100
    assert table.refusal(ann, "bet", round=first, stakes={"player": 1000}) == "betting_closed"


def test_one_batch_sees_its_own_earlier_commands(scene):
    table, ann, _ = scene
    bet = command("bet", "a", round=table.play.id, stakes={"player": 100_000})
    batch = [bet, bet, command("refill", "b"), command("undo", "c", round=table.play.id)]
    answers = commands.carry_out(table.pk, [commands.Request(ann.pk, sent) for sent in batch])
    assert [answer.get("code", answer.get("balance")) for answer in answers] == [0, 0, "refill_refused", 100_000]


def test_a_refill_needs_every_table_to_be_empty_and_is_not_winnings(casino, scene):
    table, ann, _ = scene
    casino.stack("2s 9c 3h Kd")
    other = casino.table()
    table.bet(ann, player=1000)
    assert other.refusal(ann, "refill") == "refill_refused"
    table.until("result")
    assert other.do(ann, "refill")["balance"] == 100_000
    assert [account.net for account in standings.leaderboard()] == [-100_000]


def test_a_bet_pays_on_the_terms_that_it_was_placed_under(casino, scene):
    table, ann, _ = scene
    casino.stack("2s 9c 3h Kd")
    table.bet(ann, banker=15)
    with lock_table(table.pk) as transaction:
        controls.configure(transaction, "test", commission="no_commission", decks=2, style="big")
    terms = table.until("betting")["terms"]
    assert table.chips(ann) == 1014.25
    assert (terms["commission"], terms["decks"], terms["style"]) == ("no_commission", 8, "mini")
    with lock_table(table.pk) as transaction:
        controls.new_shoe(transaction, "test")
    terms = table.until("betting")["terms"]
    assert (terms["decks"], terms["style"]) == (2, "big")


def closes_at_once(table):
    table.look()
    return table.play.phase != "betting"


def test_someone_alone_never_waits_but_needs_a_stake(scene):
    table, ann, _ = scene
    table.do(ann, "ready")
    assert not closes_at_once(table)
    assert table.bet(ann, player=5)["ready"] is False
    assert not closes_at_once(table)
    table.do(ann, "ready")
    assert closes_at_once(table)


@pytest.mark.parametrize(("bets_once", "rounds_waited_for"), [(False, 2), (True, 3)])
def test_a_newcomer_or_recent_bettor_is_waited_for_but_an_idler_is_not(scene, bets_once, rounds_waited_for):
    table, ann, bo = scene
    table.present.add(bo)
    if bets_once:
        table.bet(bo, tie=5)
    early = []
    for _ in range(4):
        table.bet(ann, player=5)
        table.do(ann, "ready")
        early.append(closes_at_once(table))
        table.until("betting")
    assert early == [number >= rounds_waited_for for number in range(4)]


def test_a_bettor_who_leaves_is_not_waited_for(scene):
    table, ann, bo = scene
    table.present.add(bo)
    table.bet(bo, tie=5)
    table.do(ann, "ready")
    assert not closes_at_once(table)
    table.present.remove(bo)
    assert closes_at_once(table)


def test_queries_do_not_grow_with_the_number_of_bettors(casino):
    casino.stack("9s 2c Kh 3d")
    counts = []
    for size in (2, 60):
        table, crowd = casino.table(), casino.join(*(f"{size} {number}" for number in range(size)))
        bet = command("bet", "a", round=table.until("betting")["round"], stakes={"player": 100})
        with CaptureQueriesContext(connection) as queries:
            commands.carry_out(table.pk, [commands.Request(player.pk, bet) for player in crowd])
            result = table.until("result")
        counts.append(len(queries))
    assert counts[0] == counts[1]
    assert (len(result["bettors"]), len(table.steps("result")[0].private)) == (20, 60)


def test_the_database_itself_refuses_an_overdraft_and_a_repeated_key(scene):
    with pytest.raises(IntegrityError), transaction.atomic():
        Account.objects.filter(player=scene[1]).update(balance=-1)
    twin = Transfer.objects.first()
    twin.pk = None
    with pytest.raises(IntegrityError), transaction.atomic():
        twin.save()


def test_chat_is_tidied_limited_and_can_be_muted(casino, scene):
    table, ann, bo = scene
    assert [table.refusal(ann, "chat", text=text) for text in ("x" * 301, " \u200b ", "x" * 300)] == [
        "bad_request"
    ] * 2 + [None]
    assert [table.refusal(ann, "chat", text="hi") for _ in range(5)] == [None] * 4 + ["rate_limited"]
    casino.time.now += 10_000
    assert table.refusal(ann, "chat", text="hi") is None
    bo.muted = True
    bo.save()
    assert table.refusal(bo, "chat", text="hi") == "muted"


def test_chatters_cannot_take_anyones_first_line_and_first_lines_have_a_limit_too(casino, settings):
    settings.CHAT_LINES_PER_TABLE = 10
    table, crowd = casino.table(), casino.join(*(f"Guest {number}" for number in range(33)))
    for chatter in crowd[:2] * 5:
        table.do(chatter, "chat", text="again")
    assert [table.refusal(player, "chat", text="hello") for player in crowd[2:]] == [None] * 30 + ["rate_limited"]
    assert table.refusal(crowd[2], "chat", text="again") == "rate_limited"


@pytest.mark.parametrize("kind", ["undo", "clear", "ready"])
def test_commands_that_change_nothing_leave_few_receipts_and_not_for_long(casino, kind):
    table, [ann] = casino.table(), casino.join("Ann")
    table.until("betting")
    table.do(ann, "ready")
    assert [table.refusal(ann, kind, id=f"idle {number}") for number in range(61)] == [None] * 60 + ["rate_limited"]
    idle = Receipt.objects.filter(command_id__startswith="idle")
    assert [receipt.expires_at - casino.time.now for receipt in idle] == [3_600_000] * 60
    table.bet(ann, tie=5)
    assert table.do(ann, kind, id="idle 0")["stakes"] == {"tie": 500}  # sent again, it still does nothing


def test_a_host_cannot_fill_the_disk_with_controls(casino):
    [host] = casino.join("Host")
    table = casino.at(invitations.host_table(host, name="Party"))
    answers = [table.refusal(host, "host", action=action) for action in ("pause", "resume") * 61]
    assert (answers, Receipt.objects.filter(expires_at=None).count()) == ([None] * 120 + ["rate_limited"] * 2, 0)
