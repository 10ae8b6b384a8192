"""What an operator looks up in a dispute."""

from django.contrib.auth.models import Group, User

from table.models import Table
from table.services.play.transactions import lock_table
from table.services.players import erasure, moderation
from table.services.tables import controls, invitations
from tests.support.chemin import Game
from tests.support.operators import log_in


def found(browser, page, **query):
    return list(browser.get(f"/admin/table/{page}/", query).context["cl"].result_list)


def test_a_player_is_found_with_or_without_accents(casino, admin_client):
    casino.join("Trần Đức", "Jose", "山田 太郎")
    for term, name in {"duc": "Trần Đức", "JOSÉ": "Jose", "山田太郎": "山田 太郎"}.items():
        assert [player.nickname for player in found(admin_client, "player", q=term)] == [name]


def test_the_audit_log_is_searched_by_nickname_and_by_table(casino, admin_client):
    ann, host = casino.join("Ánn", "Хозяин")
    table = casino.at(invitations.host_table(host, name="Вечер казино"))
    table.do(host, "host", action="lock")
    moderation.set_muted("test", ann, True)
    moderation.rename("test", ann, "Bea")
    for term, actions in {
        " BEA ": {"mute", "rename"},
        "Ánn": {"mute", "rename"},
        "хозяин": {"create table", "set door"},
        "ВЕЧЕР": {"create table", "set door"},
        table.slug: {"create table", "set door"},
        "mute": {"mute"},
        "nobody": set(),
    }.items():
        assert {entry.action for entry in found(admin_client, "action", q=term)} == actions, term


def test_a_deleted_players_page_leads_to_their_own_transfers(casino, admin_client):
    ann, bea = casino.join("Ann", "Bea")
    for player in (ann, bea):
        erasure.delete(player)
    assert f"/admin/table/transfer/?player={ann.pk}" in admin_client.get(f"/admin/table/player/{ann.pk}/change/").text
    assert [transfer.reason for transfer in found(admin_client, "transfer", player=ann.pk)] == ["close", "welcome"]
    assert found(admin_client, "transfer", player="x") == found(admin_client, "transfer", player=999) == []


def test_a_cancelled_bet_is_told_from_one_that_was_taken_back(casino, admin_client):
    table, [ann] = casino.table(), casino.join("Ann")
    number = table.until("betting")["round"]
    table.bet(ann, banker=10)
    table.bet(ann, tie=5)
    table.do(ann, "undo")
    table.bet(ann, banker=7)
    with lock_table(table.pk) as transaction:
        controls.cancel_round(transaction, "operator sam")
    causes = [cause for *_, cause in admin_client.get(f"/admin/table/round/{number}/change/").context["bets"]]
    assert causes == ["cancelled by operator sam", "taken back", "cancelled by operator sam"]
    listed = admin_client.get("/admin/table/bet/").text
    assert all(words in listed for words in ("Banker: 10 (cancelled by operator sam)", "Tie: 5 (taken back)"))


def test_floor_staff_see_what_a_round_paid(casino, client):
    table, (ann, bea) = casino.table(), casino.join("Ann", "Bea")
    casino.stack("2s 9h 3d Kc")
    number = table.until("betting")["round"]
    table.bet(ann, banker=10)
    table.bet(bea, player=30)
    table.until("result")
    log_in(client, staff := User.objects.create_user("sam", is_staff=True))
    staff.groups.add(Group.objects.get())
    path = f"/admin/table/round/{number}/change/"
    assert all(words in client.get(path).text for words in (">19.50<", ">+9.50<", ">−30<"))
    assert [wager.player for wager in client.get(path, {"nickname": " bea"}).context["wagers"]] == [bea]


def test_the_floor_decodes_each_state_once_and_leads_to_closed_tables(casino, admin_client, monkeypatch):
    Table.objects.filter(slug="big").update(status="closed")
    decoded, real = [], Table.read_state
    monkeypatch.setattr(Table, "read_state", lambda table: decoded.append(table.slug) or real(table))
    assert "1 closed table" in admin_client.get("/admin/").text
    assert decoded == ["main", "chemin"]


def test_a_refresh_leaves_messages_for_the_next_page(casino, admin_client):
    admin_client.post(f"/admin/table/table/{casino.table().pk}/control/pause/")
    assert "is paused" not in admin_client.get("/admin/", headers={"X-Refresh": "1"}).text
    assert "is paused" in admin_client.get("/admin/").text


def test_a_cover_that_a_banco_displaced_says_so(casino, admin_client):
    game = Game(casino)
    game.play("A bank 100, B cover 30, C banco")
    page = admin_client.get(f"/admin/table/round/{game.table.play.id}/change/")
    assert [cause for *_, cause in page.context["bets"]] == ["returned after a banco", None]
