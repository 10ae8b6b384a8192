"""Pages say what happened to an account, what their figures cover, and when they were true."""

import re

import pytest
from django.contrib.auth.hashers import make_password
from django.test import Client

from table.models import Notice, Table
from table.services.players import erasure, moderation, players, recovery
from table.services.tables import invitations
from table.services.tables.members import names

PAGES = ["/", "/join/", "/leaderboard/", "/t/main/"]


@pytest.mark.parametrize(
    ("act", "words"),
    [
        (lambda ann: moderation.rename("op", ann, "Guest 7"), "changed your nickname to \u2068Guest 7"),
        (
            lambda ann: moderation.impose_password("op", ann, make_password("a long password")),
            "reset the password of \u2068Ann",
        ),
        (lambda ann: players.store_password(ann, "a hash", imposed=False), "has been changed, so this browser"),
        (lambda ann: recovery.use_for_account(recovery.issue_as_operator("op", ann)), "moved to another browser"),
        (erasure.delete, "has been deleted"),
    ],
)
def test_someone_is_told_what_happened_until_they_have_read_it(joined, act, words):
    ann = joined("Ann")
    act(ann.player)
    assert [words in ann.get(page, follow=True).text for page in PAGES] == [True] * len(PAGES)
    assert words not in Client().get("/t/main/").text
    assert words not in ann.post("/account/news-read/", follow=True).text


def test_a_ban_is_told_for_as_long_as_it_lasts(joined):
    ann = joined("Ann")
    moderation.set_banned("op", ann.player, True)
    ann.post("/account/news-read/")
    assert [ann.get(page).text.count("has banned you") for page in PAGES] == [1] * len(PAGES)
    assert ann.post("/join/", {"nickname": "Bo"}, HTTP_ACCEPT="application/json").status_code == 403
    moderation.set_banned("op", ann.player, False)
    assert "banned" not in ann.get("/").text


def test_a_new_name_and_a_deletion_reach_only_the_tables_that_knew_the_player(casino):
    table, [ann] = casino.table(), casino.join("Ann")
    table.do(ann, "chat", text="hello")
    players.rename(ann, "Anna")

    def sent():
        notices = Notice.objects.exclude(frame=None).filter(frame__isnull=False).order_by("pk")
        return [(notice.table_id, notice.frame["type"], notice.frame.get("nickname")) for notice in notices]

    assert sent() == [(table.pk, "chat", "Ann"), (table.pk, "renamed", "Anna")]
    erasure.delete(ann)
    assert sent() == [(table.pk, "renamed", "—"), (table.pk, "chat_removed", None)]


def test_renaming_is_limited(joined):
    ann = joined("Ann")
    answers = [ann.post("/account/", {"action": "rename", "nickname": f"Ann {n}"}) for n in range(10, 31)]
    assert [answer.status_code for answer in answers] == [302] * names.RENAMES_AN_HOUR + [200]


def test_history_counts_a_gift_as_chips_but_not_as_winnings(casino, joined):
    ann = joined("Ann")
    casino.stack("9c 2d Kc 3d")
    private = casino.at(invitations.host_table(ann.player, name="Friday"))
    for table, chips in ((casino.table(), 40), (private, 10), (private, 15)):
        table.until("betting")
        table.bet(ann.player, banker=chips)
        table.until("result")
    moderation.move_chips("op", ann.player, 500, "a gift", "once")
    page = ann.get("/history/").text
    assert re.findall(r"<dd>(.*?)</dd>", page) == ["965", "−40", "40", "40", "1", "−25", "25", "25", "2"]
    assert page.count(">Private<") == 2


@pytest.mark.parametrize("page", ["/", "/leaderboard/", "/history/", "/account/", "/host/", "/t/main/", "/api/tables/"])
def test_no_page_with_figures_is_kept_by_a_cache(joined, page):
    assert "no-store" in joined("Ann").get(page)["Cache-Control"]


def test_the_password_rules_and_the_first_tables_are_translated(joined):
    ann = joined("Ann")
    ann.cookies["django_language"] = "zh-hans"
    refused = ann.post("/account/", {"action": "password", "password": "123456"}).text
    assert ("密码太短" in refused, "太常见" in refused) == (True, True)
    assert "主桌" in ann.get("/").text
    Table.objects.filter(slug="main").update(name="Player")
    assert ">Player</h1>" in ann.get("/t/main/").text
