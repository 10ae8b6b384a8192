"""The panel's forms in several hands at once, and when they arrive twice."""

import re

import pytest
from django.contrib.auth.models import Group, User
from django.test import Client

from table.admin import people
from table.models import Action, HouseRules, Notice, Player, RecoveryLink, Table
from table.services.players import moderation, players
from table.services.tables import invitations
from tests.support.evening import Evening
from tests.support.operators import log_in


class Form:
    """A page's form as a browser holds it: it can be sent later, and sent again."""

    def __init__(self, browser, path, page=None):
        self.browser, self.path, self.page = browser, path, page or browser.get(path)
        hidden = re.findall(r'type="hidden" name="(\w+)" value="([^"]*)"', self.page.text)
        shown = self.page.context["adminform"].form if "adminform" in self.page.context else ()
        self.fields = {each.name: each.value() for each in shown if each.value() not in (None, False)} | dict(hidden)

    def send(self, path=None, **changes):
        return self.browser.post(path or self.path, self.fields | changes, follow=True)


def address(row):
    return f"/admin/{row._meta.app_label}/{row._meta.model_name}/{row.pk}/change/"


def said(page):
    return [str(message) for message in page.context["messages"]]


@pytest.fixture
def boss(casino):
    browser = Client()
    log_in(browser, User.objects.create_superuser("boss"))
    return browser


@pytest.mark.parametrize(
    ("find", "first", "second"),
    [
        (lambda: Table.objects.get(slug="main"), {"maximum": 2000}, {"name": "Salon"}),
        (lambda: Table.objects.get(slug="main"), {"side_bets": ["lucky_6"], "bound_banker": True}, {"decks": 6}),
        (HouseRules.objects.get, {"tables_per_host": 7}, {"hosted_tables": 9}),
        (lambda: User.objects.create_user("sam"), {"is_staff": True}, {"first_name": "Sam"}),
    ],
)
def test_two_devices_keep_both_changes(boss, find, first, second):
    row = find()
    one, other = Form(boss, address(row)), Form(boss, address(row))
    one.send(**first)
    other.send(**second)
    row.refresh_from_db()
    assert {name: getattr(row, name) for name in first | second} == first | second


def test_a_group_keeps_permissions_that_changed_while_it_was_renamed(boss):
    group = Group.objects.get()
    form = Form(boss, address(group))
    group.permissions.clear()
    form.send(name="tellers")
    assert (Group.objects.get().name, group.permissions.count()) == ("tellers", 0)


def test_a_change_to_the_same_field_is_refused_once(boss):
    table = Table.objects.get(slug="main")
    one, other = Form(boss, address(table)), Form(boss, address(table))
    one.send(maximum=2000, decks=6)
    refusal = other.send(maximum=3000)
    assert "Someone else has just changed this to “2000”" in refusal.text
    assert Table.objects.get(slug="main").maximum == 2000
    Form(boss, address(table), refusal).send()
    assert Table.objects.values_list("maximum", "decks").get(slug="main") == (3000, 6)


def test_what_the_host_and_the_dealer_did_meanwhile_is_kept(casino, boss):
    night, [heir] = Evening(casino), casino.join("Heir")
    invitations.enrol(night.table.pk, heir)
    form = Form(boss, address(night.table.row))
    night.table.do(night.host, "host", action="configure", maximum=30_000, pace="speed")
    night.table.do(night.host, "host", action="hand_over", player=heir.pk)
    before = night.table.row
    assert "Someone else has just changed this" in form.send(preset="relaxed").text
    form.send(name="Renamed")
    row = night.table.row
    assert (row.name, row.maximum, row.pace, row.host, row.seq) == (
        "Renamed",
        300,
        "speed",
        heir,
        before.seq + 1,
    )


def test_a_rename_does_not_undo_one_that_the_operator_has_not_seen(casino, boss):
    [ann] = casino.join("Ann")
    form = Form(boss, f"/admin/table/player/{ann.pk}/do/rename/")
    moderation.rename("test", ann, "Bea")
    refusal = form.send(nickname="Cat")
    assert "has just changed to “Bea”" in refusal.text
    Form(boss, form.path, refusal).send(nickname="Cat")
    assert Player.objects.get().nickname == "Cat"


def test_changing_the_host_is_a_hand_over(casino, boss):
    host, heir, stranger = casino.join("Host", "Heir", "Stranger")
    table = casino.at(invitations.host_table(host, name="Party"))
    invitations.enrol(table.pk, heir)
    table.do(host, "host", action="cohost", player=heir.pk)
    table.do(host, "host", action="step_on")
    table.do(host, "host", action="sit_out")
    table.until("betting")
    assert table.play.host.id == host.pk
    form = Form(boss, address(table.row))
    assert "Select a valid choice" in form.send(host=stranger.pk).text
    form.send(host=heir.pk)
    assert (table.row.host, table.row.cohosts, table.play.host) == (heir, [], None)
    assert table.frames("table")[-1]["table"]["host"] == heir.pk
    assert Action.objects.get(action="hand over").actor == "operator boss"
    assert table.refusal(host, "host", action="pause") == "not_host"


@pytest.mark.parametrize(("style", "expected"), [("mini", (8, 10)), ("chemin", (6, 15))])
def test_a_new_table_has_its_styles_defaults_and_is_made_once(boss, style, expected):
    form = Form(boss, "/admin/table/table/add/")
    answers = [said(form.send(name="New", slug="new", style=style)) for _ in range(2)]
    assert answers == [["The table “New” was added successfully."]] * 2
    assert Table.objects.values_list("decks", "turn_seconds").get(slug="new") == expected


def test_a_repeated_announcement_link_or_grant_counts_once(casino, boss):
    table, [ann] = casino.table(), casino.join("Ann")
    table.look()
    floor, link, grant = (
        Form(boss, f"/admin/{path}")
        for path in ("", *(f"table/player/{ann.pk}/do/{name}/" for name in ("link", "grant")))
    )
    for _ in range(2):
        assert said(floor.send("/admin/announce/", text="Pizza")) == ["Announced to every table."]
        assert said(grant.send(chips=5, reason="prize")) == ["Done for Ann: grant chips (5)."]
    assert link.send().context["link"] == link.send().context["link"]
    assert "already moved 5 chips" in grant.send(chips=50, reason="prize").text
    assert (Notice.objects.filter(frame__text="Pizza").count(), RecoveryLink.objects.count()) == (1, 1)
    assert table.chips(ann) == 1005


def test_a_control_that_does_nothing_says_so(casino, boss):
    table = casino.table()

    def press(name, **fields):
        [answer] = said(boss.post(f"/admin/table/table/{table.pk}/control/{name}/", fields, follow=True))
        return answer.replace("Test table ", "")

    assert press("new_shoe") == "Nothing was done: has not dealt yet, and will start with a new shoe."
    assert press("resume") == "Nothing was done: is already open."
    assert press("reopen") == "Nothing was done: is not closed."
    assert "nobody saw" in said(boss.post("/admin/announce/", {"text": "Hello"}, follow=True))[0]
    table.until("betting")
    assert press("new_shoe", shoe=1) == "gets a new shoe after this round."
    assert press("new_shoe", shoe=1) == "Nothing was done: already gets a new shoe before its next round."
    table.until("shoe")
    assert press("new_shoe", shoe=1) == "Nothing was done: has just had a new shoe."
    assert [press("pause"), press("pause")] == ["is paused.", "Nothing was done: is already paused."]
    assert [press("close"), press("close")] == ["is closed.", "Nothing was done: is already closed."]
    assert list(Action.objects.filter(table=table.pk).values_list("action", flat=True))[1:] == [
        "new shoe",
        "pause",
        "close",
    ]


def test_a_form_that_changes_nothing_says_so(casino, boss):
    [ann], logged = casino.join("Ann"), Action.objects.count()
    for row in (Table.objects.first(), HouseRules.objects.get(), Group.objects.get(), User.objects.get()):
        assert said(Form(boss, address(row)).send())[0].startswith("Nothing was saved")
    for name in ("unmute", "unban", "rename"):
        form = Form(boss, f"/admin/table/player/{ann.pk}/do/{name}/")
        assert said(form.send(nickname=" Ann "))[0].startswith("Nothing was done: Ann is already")
    assert said(boss.post("/admin/table/chatline/9/remove/", follow=True)) == ["That line has already gone."]
    assert Action.objects.count() == logged


def test_a_password_reset_whose_twin_ends_while_it_is_hashing_counts_once(casino, boss, monkeypatch):
    form = Form(boss, f"/admin/table/player/{players.join('Ann').pk}/do/password/")

    def overtaken(password):
        monkeypatch.setattr(people, "make_password", lambda _: "the twin's hash")
        form.send(password=password)
        return "the late hash"

    monkeypatch.setattr(people, "make_password", overtaken)
    assert said(form.send(password="a long password")) == ["Done for Ann: reset password."]
    assert Player.objects.get(nickname="Ann").password == "the twin's hash"
    assert Action.objects.filter(action="reset password").count() == 1


def test_typed_seconds_are_not_dropped_for_a_pace(casino, boss):
    table = casino.table()
    assert "Speed sets this to 8." in Form(boss, address(table.row)).send(preset="speed", betting_seconds=20).text
    assert table.row.pace == "standard"
    Form(boss, address(table.row)).send(preset="speed", betting_seconds=8)
    assert table.row.pace == "speed"
    added = Form(boss, "/admin/table/table/add/").send(name="New", slug="new", preset="speed", step_seconds=3)
    assert "Speed sets this to 0.6." in added.text
