import pytest
from django.contrib.auth.models import User

from table.models import Account, Action, Bet, ChatLine, Notice, Player, Round, Table, Transfer
from table.services.identity import operators
from table.services.money import audit

TABLE_FORM = {
    "name": "High table", "slug": "high", "style": "mini", "decks": 8, "minimum": "25", "maximum": "10,000",
    "side_maximum": "1 000", "commission": "ez", "tie_pays": 9, "side_bets": ["dragon_7"], "betting_seconds": 15,
    "step_seconds": 1, "turn_seconds": 10, "seats": 9,
}  # fmt: skip


@pytest.fixture
def scene(casino):
    table, [ann] = casino.table(), casino.join("Ann")
    table.until("betting")
    table.bet(ann, banker=10)
    return table, ann


def test_the_setup_link_works_once_and_an_operator_keeps_their_guest(joined):
    browser, link = joined("Ann"), f"/admin/setup/{operators.setup_token()}/"
    assert browser.get(link[:-3] + "x/").status_code == 404
    browser.post(link, {"username": "boss", "password1": "green felt 99", "password2": "green felt 99"})
    assert User.objects.get().is_superuser
    assert (browser.get("/admin/").status_code, browser.get(link).status_code, operators.setup_token()) == (
        200,
        404,
        None,
    )
    browser.post("/admin/logout/")
    assert (browser.get("/admin/").status_code, browser.get("/account/").status_code) == (302, 200)


@pytest.mark.parametrize(
    ("change", "words"),
    [
        ({"maximum": "5"}, "below the minimum"),
        ({"decks": 1, "side_bets": ["perfect_pair"]}, "at least two decks"),
        ({"decks": 9}, "less than or equal to 8"),
        ({"style": "chemin"}, "5% cut"),
        ({"step_seconds": "nan"}, "Enter a number"),
        ({"minimum": "2.5"}, "whole number"),
        ({"slug": "main"}, "already exists"),
    ],
)
def test_a_bad_table_gets_a_clear_error(casino, admin_client, change, words):
    assert words in admin_client.post("/admin/table/table/add/", TABLE_FORM | change).text


def test_tables_are_made_and_edited_with_an_audit_trail(casino, admin_client):
    admin_client.post("/admin/table/table/add/", TABLE_FORM)
    table = casino.at(Table.objects.get(slug="high"))
    number = table.until("betting")["round"]
    admin_client.post(f"/admin/table/table/{table.pk}/change/", TABLE_FORM | {"maximum": "500"})
    entry = Action.objects.latest("pk")
    assert (entry.actor, entry.before, entry.after) == ("operator admin", {"maximum": 10_000}, {"maximum": 500})
    assert "maximum: 10000 → 500" in admin_client.get("/admin/table/action/").text
    assert (table.play.id, table.play.terms.maximum) == (number, 1_000_000)
    assert table.until("betting")["terms"]["maximum"] == 50_000


def test_only_a_round_that_is_taking_bets_can_be_cancelled(scene, admin_client):
    table, ann = scene

    def control(name, **fields):
        return admin_client.post(f"/admin/table/table/{table.pk}/control/{name}/", fields, follow=True).text

    assert "no longer taking bets" in control("cancel", round=table.play.id + 1)
    control("cancel", round=table.play.id)
    assert (table.chips(ann), table.frames()[-1]["type"]) == (1000, "cancelled")
    table.until("betting")
    table.bet(ann, banker=10)
    table.until("locked")
    assert "no longer taking bets" in control("cancel", round=table.play.id)
    control("close")
    assert table.until("result")
    assert "The books balance" in admin_client.post("/admin/audit/").text
    assert [line.last for line in admin_client.get("/admin/").context["charts"][0].lines] == ["10"]


def test_chips_move_by_a_transfer_with_a_reason_and_only_once(scene, admin_client):
    table, ann = scene
    form, path = {"chips": "1,500", "reason": "prize", "form_id": "a" * 32}, f"/admin/table/player/{ann.pk}/do/"
    assert "required" in admin_client.post(path + "grant/", form | {"reason": " "}).text
    for _ in range(2):
        admin_client.post(path + "grant/", form)
    assert "that many chips" in admin_client.post(path + "take/", form | {"chips": "9999", "form_id": "b" * 32}).text
    assert (table.chips(ann), Action.objects.get(action="grant chips").reason, audit.run().problems) == (
        2490,
        "prize",
        [],
    )


def test_moderation_takes_effect_and_is_logged(scene, admin_client):
    table, ann = scene
    table.do(ann, "chat", text="rude")
    admin_client.post(f"/admin/table/chatline/{ChatLine.objects.get().pk}/remove/")
    assert Notice.objects.latest("pk").frame["type"] == "chat_removed"
    for name, form in (
        ("rename", {"nickname": "Anna"}),
        ("password", {"password": "a long password"}),
        ("ban", {"reason": "x"}),
    ):
        admin_client.post(f"/admin/table/player/{ann.pk}/do/{name}/", form)
    ann.refresh_from_db()
    assert (ann.nickname, ann.check_password("a long password")) == ("Anna", True)
    assert table.refusal(ann, "bet", stakes={"tie": 100}) == "not_joined"
    logged = list(Action.objects.filter(player=ann).values_list("action", flat=True))
    assert logged == ["remove chat line", "rename", "reset password", "ban"]
    assert "Anna" in admin_client.get("/admin/table/player/?q=ANN").text


def test_a_change_to_an_operator_is_logged(casino, admin_client, admin_user):
    admin_client.post("/admin/auth/group/add/", {"name": "tellers"})
    assert Action.objects.get(action="add group").after["name"] == "tellers"


@pytest.mark.parametrize("model", [Round, Bet, Transfer, Action, Player])
def test_not_even_a_superuser_can_edit_or_delete_the_books(scene, admin_client, model):
    base, row = f"/admin/table/{model._meta.model_name}/", model.objects.first()
    assert [
        admin_client.get(path).status_code for path in (base, f"{base}?q=1", f"{base}?q=ann", f"{base}{row.pk}/change/")
    ] == [200] * 4
    attempts = [
        f"{base}add/",
        f"{base}{row.pk}/change/",
        f"{base}{row.pk}/delete/",
        f"/admin/table/table/{scene[0].pk}/delete/",
    ]
    assert [admin_client.post(path, {"post": "yes"}).status_code for path in attempts] == [403] * 4
    admin_client.post(base, {"action": "delete_selected", "_selected_action": row.pk, "post": "yes"})
    assert model.objects.filter(pk=row.pk).exists()
    assert Account.objects.count() > 1


def test_an_unfinished_round_shows_no_secret_and_a_finished_one_settles_a_dispute(scene, admin_client):
    table, ann = scene
    number = table.until("card")["round"]
    play, round_page = table.play, f"/admin/table/round/{number}/change/"
    paths = ["/admin/", round_page, f"/admin/table/table/{table.pk}/change/", f"/admin/table/player/{ann.pk}/change/"]
    shown = "".join(admin_client.get(path).text for path in paths)
    assert play.house_seed not in shown
    assert "card-text suit-" not in shown
    for probe in (
        "table/?state_json__contains=a",
        "player/?password__startswith=p",
        "round/?table__state_json__contains=a",
    ):
        assert admin_client.get(f"/admin/table/{probe}").status_code == 400
    table.until("result")
    assert round_page in admin_client.get(f"/admin/table/round/?q={number}").text
    page = admin_client.get(round_page).text
    assert all(
        words in page for words in (play.house_seed, "Banker: 10", "locked at", "card-text suit-", "Public House")
    )
