import pytest

from table.models import Account, Action
from table.services.money import audit
from table.services.play.transactions import lock_table
from table.services.status import standings
from table.services.tables import controls, invitations


@pytest.fixture
def party(casino):
    def make(**settings):
        host, guest = casino.join("Host", "Guest")
        table = casino.at(invitations.host_table(host, name="Party", starting_stack=200, **settings))
        invitations.enrol(table.pk, guest)
        return table, host, guest

    return make


def test_private_chips_never_reach_the_public_tables(party):
    table, host, guest = party()
    table.do(host, "host", action="top_up", player=guest.pk, amount=500_000, id="once")
    table.do(host, "host", action="top_up", player=guest.pk, amount=500_000, id="once")
    assert table.chips(guest) == 5200
    table.until("betting")
    table.bet(guest, player=100, banker=100)
    table.until("result")
    public = Account.objects.filter(house__kind="public_house", kind="player")
    assert [(account.balance, account.net) for account in public] == [(100_000, 0)] * 2
    assert (list(standings.leaderboard()), audit.run().problems) == ([], [])
    entry = Action.objects.get(action="top up")
    assert (entry.actor[:9], entry.before, entry.after) == ("host Host", {"balance": 20_000}, {"balance": 520_000})


def test_a_tournament_has_fixed_rounds_no_refills_and_rules_for_latecomers_and_ties(casino, party):
    casino.stack("2s 9c 3h Kd")
    table, host, guest = party(tournament_rounds=2)
    early, late = casino.join("Early", "Late")
    table.look()
    assert table.play is None
    table.do(host, "host", action="start")
    table.until("betting")
    table.bet(guest, player=200)
    invitations.enrol(table.pk, early)
    for player in (host, early):
        table.bet(player, player=10, banker=10)
    table.until("result")
    invitations.enrol(table.pk, late)
    assert table.refusal(guest, "refill") == "not_allowed"
    assert table.refusal(host, "host", action="top_up", player=guest.pk, amount=100) == "not_allowed"
    assert table.refusal(host, "host", action="play_again") == "not_allowed"
    assert table.until("table")["table"]["status"] == "finished"
    assert len(table.frames("result")) == 2
    rows = [(row["place"], row["nickname"], row["chips"]) for row in standings.of_table(table.pk)["rows"]]
    assert rows == [(1, "Host", 19_950), (1, "Early", 19_950), (3, "Guest", 0), (None, "Late", 0)]
    assert table.refusal(host, "host", action="resume") == "not_allowed"
    table.do(host, "host", action="play_again")
    assert table.until("betting")["number"] == 1
    assert [table.chips(player) for player in (host, guest, early, late)] == [200] * 4


def test_in_step_mode_the_host_deals_blind_and_cannot_freeze_the_round(casino, party):
    casino.stack("2s 9c 3h Kd")
    table, host, guest = party()
    table.present = {host}
    table.do(host, "host", action="step_on")
    assert table.until("turn")["options"] == ["deal"]
    assert table.refusal(guest, "deal") == "not_your_turn"
    table.do(host, "deal")
    asked = table.until("turn")
    table.do(host, "host", action="pause")
    assert len(table.frames("card")) == 1
    assert table.until("card")["at"] - asked["at"] == 60_000
    table.until("result")
    assert [step.private for step in table.steps("turn")] == [{}, {}]


def test_the_host_manages_people_and_can_hand_the_table_over(casino, party):
    table, host, guest = party()
    other, outsider = casino.join("Other", "Outsider")
    invitations.enrol(table.pk, other)
    table.do(host, "host", action="mute", player=guest.pk)
    assert table.refusal(guest, "chat", text="hi") == "muted"
    table.do(host, "host", action="remove", player=other.pk)
    table.do(host, "host", action="lock")
    for player in (other, outsider):
        invitations.enrol(table.pk, player)
        assert table.refusal(player, "chat", text="hi") == "not_joined"
    assert table.refusal(host, "host", action="top_up", player=outsider.pk, amount=100) == "bad_request"
    assert table.refusal(host, "host", action="configure", minimum=900_000) == "bad_request"
    table.do(host, "host", action="configure", minimum=500, maximum=5000, pace="speed")
    assert (table.row.minimum, table.row.maximum, table.row.pace) == (5, 50, "speed")
    table.do(host, "host", action="hand_over", player=guest.pk)
    assert [table.refusal(player, "host", action="pause") for player in (host, guest)] == ["not_host", None]


@pytest.mark.parametrize("typed", ["AB0-1CD", " ab0 1cd ", "abo-icd", "ＡＢ０ー１ＣＤ", "АВО–lСD", "http://x/i/token/"])
def test_a_code_works_however_it_is_typed(party, typed):
    table, *_ = party()
    type(table.row).objects.filter(pk=table.pk).update(code="AB01CD", invitation="token")
    assert invitations.find_by_code(typed) == table.row
    assert invitations.find_by_code("") is None


def test_a_host_cannot_undo_an_operators_pause(casino, party):
    table, host, _ = party(tournament_rounds=1)
    table.do(host, "host", action="start")
    table.until("betting")
    table.do(host, "host", action="pause")
    with lock_table(table.pk) as transaction:
        controls.pause(transaction, "operator")
    table.do(host, "host", action="pause")
    assert [table.refusal(host, "host", action=action) for action in ("resume", "start")] == ["not_allowed"] * 2
    assert table.until("table")["table"]["status"] == "finished"
    assert table.refusal(host, "host", action="play_again") == "not_allowed"
    with lock_table(table.pk) as transaction:
        controls.resume(transaction, "operator")
    for action in ("play_again", "pause", "resume"):
        table.do(host, "host", action=action)


@pytest.mark.parametrize(
    ("side_maximum", "change", "expected"),
    [
        (50, {"pace": "speed"}, 50),
        (50, {"pace": "speed", "minimum": 100, "maximum": 500_000}, 50),
        (50, {"maximum": 900_000}, 50),
        (50, {"maximum": 2000}, 20),
        (50, {"minimum": 10_000}, 100),
        (5000, {"maximum": 900_000}, 9000),
    ],
)
def test_a_hosts_change_moves_the_side_maximum_only_as_far_as_it_must(party, side_maximum, change, expected):
    table, host, _ = party(side_maximum=side_maximum)
    table.do(host, "host", action="configure", **change)
    assert table.row.side_maximum == expected
