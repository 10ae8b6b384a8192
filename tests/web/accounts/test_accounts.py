import pytest
from django.test import Client

from table.models import Account, ChatLine, Player
from table.services.common import text
from table.services.money import audit

PASSWORD = "a long password"


@pytest.mark.parametrize(
    ("typed", "kept"),
    [
        ("  Zoe\u0308  Q ", "Zoë Q"),
        ("小龙", "小龙"),
        ("مریم\u200cجان", "مریم\u200cجان"),
        ("👩\u200d🚀", "👩\u200d🚀"),
        ("a\u202eb\x07", "ab"),
        ("किशोर", "किशोर"),
    ],
)
def test_a_nickname_in_any_script_is_all_that_joining_takes(joined, typed, kept):
    browser = joined(typed)
    assert (browser.player.nickname, browser.player.accounts.get().balance) == (kept, 100_000)
    assert browser.cookies["sessionid"]["max-age"] > 365 * 86_400


@pytest.mark.parametrize(
    ("typed", "words"),
    [
        *((name, "is taken") for name in ("STRASSE", " straße ", "Ｓｔｒａｓｓｅ", "Stras\u200bse", "Strasse\ufe0f")),
        *((name, "others can see") for name in ("", "   ", "\u200b\u200d", "\u3164", "\u2800", "\u0301")),
        ("x" * 25, "24 characters"),
    ],
)
def test_a_taken_or_invisible_nickname_gets_a_clear_message(joined, client, typed, words):
    joined("Straße")
    assert words in client.post("/join/", {"nickname": typed}).text
    assert Player.objects.count() == 1


def test_joining_twice_keeps_the_first_guest_and_never_leaves_the_site(joined):
    browser = joined("Ann")
    assert browser.post("/join/", {"nickname": "Bo", "next": "//example.invalid/"}).url == "/"
    assert Player.objects.count() == 1


def test_new_guests_are_limited_per_address_but_a_party_fits(casino, settings):
    assert settings.GUESTS_PER_ADDRESS >= 1000
    settings.GUESTS_PER_ADDRESS = 2
    answers = [
        Client().post("/join/", {"nickname": name}, HTTP_X_FORWARDED_FOR=f"192.0.2.{ord(name)}") for name in "aabc"
    ]
    assert [answer.status_code for answer in answers] == [302, 200, 302, 200]
    assert "Too many new guests" in answers[-1].text
    casino.time.now += 3_600_000
    assert Client().post("/join/", {"nickname": "c"}).status_code == 302


def test_a_password_opens_the_account_elsewhere_and_changing_it_signs_others_out(joined):
    first, second = joined("Ann"), Client()
    assert "too short" in first.post("/account/", {"action": "password", "password": "abc"}).text
    first.post("/account/", {"action": "password", "password": PASSWORD})
    second.post("/sign-in/", {"nickname": " ANN ", "password": PASSWORD})
    assert [browser.get("/account/").status_code for browser in (first, second)] == [200, 200]
    change = {"action": "password", "password": "another password"}
    assert "not your current password" in second.post("/account/", change | {"current": "wrong"}).text
    second.post("/account/", change | {"current": PASSWORD})
    assert [browser.get("/account/").status_code for browser in (first, second)] == [302, 200]
    second.post("/sign-out/")
    assert second.get("/account/").status_code == 302


@pytest.mark.parametrize(("path", "field"), [("/sign-in/", "nickname"), ("/admin/login/", "username")])
def test_login_attempts_are_limited(casino, client, path, field):
    answers = [client.post(path, {field: "ann", "password": "guess"}).text for _ in range(11)]
    assert ["Too many attempts" in answer for answer in answers] == [False] * 10 + [True]


def test_deleting_an_account_frees_the_name_and_keeps_the_books_balanced(casino, joined):
    browser, table = joined("Ann"), casino.table()
    browser.post("/account/", {"action": "rename", "nickname": "Anna"})
    table.until("betting")
    table.bet(browser.player, banker=10)
    table.do(browser.player, "chat", text="bye")
    assert "chips on a table" in browser.post("/account/", {"action": "delete", "sure": "on"}).text
    number = table.until("result")["round"]
    assert "Anna" in browser.get("/leaderboard/").text
    browser.post("/account/", {"action": "delete", "sure": "on"})
    assert (Account.objects.get(player=browser.player).balance, ChatLine.objects.count()) == (0, 0)
    assert "Anna" not in browser.get("/leaderboard/").text + browser.get(f"/rounds/{number}/").text
    assert audit.run().problems == []
    assert joined("Anna").player != browser.player


@pytest.mark.parametrize(
    ("typed", "number"),
    [
        ("1000", 1000),
        (" 1,000 ", 1000),
        ("1 000", 1000),
        ("１，０００", 1000),
        ("١٠", 10),
        ("1.000", None),
        ("1,5", None),
        ("-1", None),
        ("0,001", None),
        ("٠,٠٠١", None),
        ("١٬٠٠٠", 1000),
        ("10²", None),
        pytest.param("9" * 5000, None, id="long"),
    ],
)
def test_numbers_are_read_as_typed_or_not_at_all(typed, number):
    assert text.whole_number(typed) == number


@pytest.mark.parametrize(
    ("typed", "amount"),
    [
        *((typed, 2375) for typed in ("23.75", " 23,75 ", "２３．７５")),
        *(("1,000.5", 100_050), ("1,000", 100_000), (".05", 5)),
        *((typed, 0) for typed in ("1.000", "23.755", "1.000,50", "-1.5", "0", "1e3", "1.2.3")),
    ],
)
def test_a_grant_is_any_amount_down_to_a_hundredth_or_is_refused(casino, admin_client, typed, amount):
    [ann] = casino.join("Ann")
    form = {"chips": typed, "reason": "a dispute", "form_id": "0" * 32}
    answer = admin_client.post(f"/admin/table/player/{ann.pk}/do/grant/", form)
    assert (ann.accounts.get().balance, "such as 500" in answer.text) == (100_000 + amount, not amount)
