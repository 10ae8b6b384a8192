"""Who is in which team, and what a team scores."""

from table.services.money import evening_audit
from table.services.play import chat, snapshots
from table.services.status import presence, stakes, standings
from table.services.tables import invitations
from tests.support.heats import BANKER_WINS, Heats


def test_a_teams_score_is_its_margin_over_the_mean_by_the_root_of_its_size_and_stays_when_a_member_leaves(started):
    night = started(*"ABCD", teams=["Red", "Blue", "Empty"])
    for name, team in zip(["Host", *"ABC"], ["red", "Red", "Red", "Blue"], strict=True):
        night.table.do(night[name], "team", team=team)
    night.hand(Host=500, A=400, B=100, C=300, D=200)
    assert night.table.ask(night["B"], "team", team="Blue")["reason"] == "team_in_play"
    night.until("break")
    # Points 100, 80 and 20 against 60 and 40, whose mean is 60: 20 / sqrt(3), and 0.
    assert night.teams == [("Red", 1, 12), ("Blue", 2, 0), ("Empty", None, 0)]
    night.table.do(night.host, "team", team="Blue")
    night.order("finish")
    assert (night.teams[0], night.rows("team")["Host"], night.rows("team")["D"]) == (("Red", 1, 12), "Blue", None)
    night.until("over")
    night.order("set_teams", text="Green")
    assert (night.teams, night.rows("team")["A"]) == ([("Red", 1, 12), ("Blue", 2, 0)], "Red")


def test_a_party_with_teams_counts_as_one_heat_and_teams_are_dealt_out_evenly(casino):
    casino.stack(BANKER_WINS)
    night = Heats(casino, *"ABCD")
    night.order("next_game", format="party", tournament_rounds=4)
    night.order("set_teams", text=" Sales ;R&D,, sales", rule="dealt")
    invitations.enrol(night.table.pk, late := casino.join("E")[0])
    assert sorted(night.rows("team").values()) == ["R&D"] * 3 + ["Sales"] * 3
    assert (
        night.table.ask(late, "team", team={"Sales": "R&D", "R&D": "Sales"}[night.rows("team")["E"]])["reason"]
        == "teams_are_set"
    )
    assert [night.reason("set_teams", text=text) for text in ("Fuckers", "x" * 25, ",".join(map(str, range(51))))] == [
        "team_rude",
        "team_long",
        "team_many",
    ]
    night.order("set_team", night["A"], text="Sales")
    night.order("set_team", night["B"], text="R&D")
    night.order("start")
    assert night.reason("set_teams", text="Other") == "teams_in_play"
    night.hand(A=100, B=50)
    assert night.teams == [("Sales", 1, 25), ("R&D", 2, -25)]


def test_no_sealed_stake_shows_in_points_or_team_scores(started):
    night = started("A", "B", teams=["Red", "Blue"], team_rule="dealt")
    night.heat(Host=20, A=50, B=100)
    night.until("heat")
    night.hand(Host=20, A=50, B=100)
    night.table.until("betting")

    def seen():
        return standings.of_table(night.table.pk), snapshots.admit(night.table.pk, [None], 0).public

    before = seen()
    night.table.bet(night["A"], player=777, tie=5)
    assert seen() == before


def test_withdrawing_gives_up_the_heat_and_spares_no_team(started):
    night = started("A", "B", teams=["Red", "Blue"])
    for name, team in (("A", "Red"), ("B", "Blue")):
        night.table.do(night[name], "team", team=team)
    night.hand(Host=20, A=500, B=100)
    night.table.until("betting")
    night.table.do(night["A"], "withdraw")
    night.table.do(night["A"], "withdraw", on=False)
    assert night.table.refusal(night["A"], "bet", stakes={"banker": 2000}) == "not_playing"
    night.table.do(night["A"], "withdraw")
    night.until("break")
    assert (night.rows("place"), night.teams) == ({"B": 1, "Host": 2, "A": None}, [("Blue", 1, 33), ("Red", 2, -34)])
    night.table.do(night["A"], "withdraw", on=False)
    assert (night.rows("points")["A"], list(evening_audit.problems())) == (33, [])


def test_someone_who_has_played_a_hand_cannot_join_or_leave_a_team_until_the_break(started):
    night = started("A", teams=["Red", "Blue"])
    night.table.do(night["A"], "team", team="Red")
    night.table.do(night["A"], "team", team="Blue")
    night.hand(Host=20)
    assert night.table.ask(night.host, "team", team="Red")["reason"] == "team_in_play"
    assert night.table.ask(night["A"], "team", team="")["reason"] == "team_in_play"


def test_saving_the_teams_again_keeps_a_name_with_a_comma(casino):
    night = Heats(casino, "A", teams=["Sales, EMEA"], team_rule="dealt")
    for change in ({"text": "Sales, EMEA"}, {"rule": "choice"}, {"text": "Sales, EMEA\r\nLegal\n"}):
        night.order("set_teams", **change)
        assert night.rows("team")["A"] == "Sales, EMEA"
    assert night.table.row.teams == ["Sales, EMEA", "Legal"]


def test_whoever_is_named_at_the_table_comes_with_their_team(started):
    night = started("A", "B", teams=["Red", "Blue"])
    for name, team in (("A", "Red"), ("B", "Blue")):
        night.table.do(night[name], "team", team=team)
        night.table.do(night[name], "chat", text="Hello")

    def teams(*lists):
        return {who["nickname"]: who.get("team_number", "none") for people in lists for who in people}

    night.table.until("betting")
    night.table.bet(night["A"], banker=20)
    sealed = stakes.frame(night.table.pk)
    night.table.until("locked")
    assert (
        teams(sealed["bettors"], sealed["sealed"]["awaited"])
        == teams(presence.frame(night.table.pk)["people"])
        == teams(night.table.frames("locked")[-1]["open_bets"]["bettors"])
        == teams(chat.recent(night.table.pk)) | {"Host": "none"}
        == {"A": 0, "B": 1, "Host": "none"}
    )
    night.order("set_team", night["A"], text="Blue")
    night.order("set_team", night["B"], text="")
    locked = snapshots.admit(night.table.pk, [None], 0).public["round"]["open_bets"]
    assert teams(locked["bettors"]) == {"A": 1, "B": "none", "Host": "none"}
