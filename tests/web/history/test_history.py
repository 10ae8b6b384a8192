"""What a player's history says of their chips."""

import csv

from table.charts import BOTTOM, TOP
from table.models import Round, Wager
from table.services.money import audit

BANKER_WINS, PLAYER_WINS = "2s 9c 3h Kd", "9s 2c Kd 3h"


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
    [line] = page.context["chart"].lines
    heights = [int(point.split(",")[1]) for point in line.points.split()]
    assert (line.last, heights == sorted(heights, reverse=True)) == ("1,047.50", True)
    assert "<dd>1,047.50</dd>" in page.text

    mini.until("result")
    assert balances(ann) == ["1017.50", "1047.50"]  # in the order in which the rounds opened
    assert [problem for problem in audit.run().problems if "the seeds draw" not in problem] == []


def test_the_chart_shows_an_early_fall_however_many_rounds_follow(casino, joined):
    ann, table = joined("Ann"), casino.table()
    casino.stack(PLAYER_WINS)
    table.until("betting")
    table.bet(ann.player, player=1)
    table.until("result")
    played, wager = Round.objects.get(), Wager.objects.get()
    for number, balance in enumerate([38_500, *[100_100] * 700], start=2):
        played.pk, played.number = None, number
        played.save()
        wager.pk, wager.round_id, wager.balance = None, played.pk, balance
        wager.save()
    chart = ann.get("/history/").context["chart"]
    heights = [int(point.split(",")[1]) for point in chart.lines[0].points.split()]
    assert (chart.ticks[0][1], len(heights) < 600) == ("200", True)
    assert max(heights) - min(heights) > (BOTTOM - TOP) / 2
