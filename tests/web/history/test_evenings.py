"""History knows which heat of which game a round was."""

import re

from table.models import Round, Wager
from tests.web.reports.games import two_heats_and_a_final, words

STAGE = re.compile(r"(?:Heat \d+|The final) of game \d+")


def test_rounds_name_their_heat_and_the_totals_leave_fresh_chips_out(casino, joined):
    host, ann, during = joined("Host"), joined("Ann"), []
    night = two_heats_and_a_final(
        casino, host.player, ann.player, before_the_end=lambda _: during.append(ann.get("/history/").text)
    )
    link, heats = f'href="/t/{night.table.slug}/results/1/"', ["Heat 2 of game 1"] * 8 + ["Heat 1 of game 1"] * 8
    assert (STAGE.findall(during[0]), link in during[0]) == (["The final of game 1", *heats], False)
    page = ann.get("/history/")
    assert (STAGE.findall(page.text), page.text.count(link)) == (["The final of game 1"] * 4 + heats, 20)
    net = sum(wager.net for wager in Wager.objects.filter(player=ann.player)) // 100
    assert f"Net winnings {net:+,} Staked".replace("-", "−") in words(page)
    assert "Rounds 20" in words(page)

    def stage_of(played):
        return STAGE.findall(ann.get(f"/rounds/{played.pk}/").text)

    rounds = Round.objects.filter(table=night.table.pk).order_by("pk")
    night.order("play_again")
    night.order("start")
    night.hand(Ann=20)
    abandoned = rounds.last()
    assert stage_of(abandoned) == ["Heat 1 of game 2"]
    night.order("restart")
    night.order("start")
    night.hand(Ann=20)
    assert [stage_of(played) for played in (rounds[8], abandoned, rounds.last())] == [
        *(["Heat 2 of game 1"], [], ["Heat 1 of game 2"])
    ]
