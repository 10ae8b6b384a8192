"""What a player's history says of their chips."""

import csv

from table.services.money import audit

BANKER_WINS = "2s 9c 3h Kd"


def balances(browser):
    rows = csv.DictReader(browser.get("/history.csv").content.decode("utf-8-sig").splitlines())
    return [row["balance after"] for row in rows]


def test_a_bank_and_a_stake_at_another_table_count_as_the_players_chips(casino, joined):
    casino.stack(BANKER_WINS)
    ann, bo, chemin, mini = joined("Ann"), joined("Bo"), casino.table(style="chemin"), casino.table()
    mini.until("betting")
    mini.bet(ann.player, player=30)
    for browser in (ann, bo):
        chemin.do(browser.player, "sit")
    chemin.until("turn")
    chemin.do(ann.player, "bank", amount=10_000)
    chemin.until("turn")
    chemin.do(bo.player, "cover", amount=5000)
    chemin.until("result")
    assert (chemin.chips(ann.player), balances(ann), balances(bo)) == (870, ["1047.50"], ["950.00"])
    page = ann.get("/history/")
    assert page.context["public"].chart.lines[0].last == "47.50"
    assert "<dd>1,047.50</dd>" in page.text

    mini.until("result")
    assert balances(ann) == ["1017.50", "1047.50"]  # in the order in which the rounds opened
    assert [problem for problem in audit.run().problems if "the seeds draw" not in problem] == []
