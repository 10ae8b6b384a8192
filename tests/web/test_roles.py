"""Every role against every route, admin action and command."""

import pytest
from django.contrib.auth.models import Group, User
from django.db import transaction
from django.test import Client

from table import protocol, urls
from table.admin.people import PLAYER_ACTIONS
from table.admin.tables import CONTROLS
from table.models import ChatLine
from table.services import hosting, invitations, snapshots

ROLES = {
    "s": "spectator",
    "p": "player",
    "h": "host",
    "o": "another table's host",
    "f": "floor staff",
    "u": "superuser",
}
# A route, and the roles that it lets through. The player is a guest at the private table.
ROUTES = """
    sphofu  / /how-to-play/ /leaderboard/ /words/en/ /favicon.ico /join/ /sign-in/ /host/ /code/ /i/{invitation}/
    sphofu  POST/language/ POST/sign-out/ /t/main/ /t/main/tv/ /t/main/qr.svg /api/tables/main/odds/
    pho     /account/ /history/ /history.csv
    ph      /t/{slug}/ /t/{slug}/tv/ /t/{slug}/standings.csv /rounds/{round}/ /api/rounds/{round}/ /shoes/{shoe}/
    ph      /api/shoes/{shoe}/ /api/tables/{slug}/odds/ /api/tables/{slug}/standings/ /api/tables/{slug}/invitation/
    ph      /t/{slug}/qr.svg /api/tables/{slug}/people/
    sphofu  /api/tables/ /api/tables/main/people/
    h       /t/{slug}/log.csv
    fu      /admin/ /admin/table/table/ /admin/table/table/{table}/change/ /admin/table/player/ /admin/table/round/
    fu      /admin/table/bet/ /admin/table/chatline/ POST/admin/announce/ POST/admin/table/chatline/{line}/remove/
    fu      {control}pause/ {control}resume/ {control}new_shoe/ {do}mute/ {do}unmute/ {do}ban/ {do}unban/ {do}rename/
    u       {control}cancel/ {control}close/ {control}reopen/ {do}grant/ {do}take/ {do}password/ POST/admin/audit/
    u       /admin/table/transfer/ /admin/table/action/ /admin/table/houserules/ /admin/table/table/add/
    u       POST/admin/table/table/{table}/change/ /admin/auth/user/ /admin/auth/group/
"""


@pytest.fixture
def world(casino, joined):
    browsers = {
        "s": Client(),
        "p": joined("Player"),
        "h": joined("Host"),
        "o": joined("Other"),
        "f": Client(),
        "u": Client(),
    }
    staff = User.objects.create_user("staff", is_staff=True)
    staff.groups.add(Group.objects.get(name="floor staff"))
    browsers["f"].force_login(staff)
    browsers["u"].force_login(User.objects.create_superuser("boss"))
    invitations.host_table(browsers["o"].player, name="Another")
    table = casino.at(invitations.host_table(browsers["h"].player, name="Party"))
    browsers["p"].get(f"/i/{table.row.invitation}/")
    table.until("result")
    finished = table.play
    table.until("betting")
    table.do(browsers["p"].player, "chat", text="hello")
    return browsers, table, finished


def undone(action, /, *arguments, **fields):
    with transaction.atomic():
        outcome = action(*arguments, **fields)
        transaction.set_rollback(True)
    return outcome


def test_routes(world):
    browsers, table, finished = world
    names = {
        "slug": table.slug, "table": table.pk, "invitation": table.row.invitation, "round": finished.id,
        "shoe": finished.shoe, "line": ChatLine.objects.get().pk,
        "control": f"POST/admin/table/table/{table.pk}/control/",
        "do": f"POST/admin/table/player/{browsers['p'].player.pk}/do/",
    }  # fmt: skip
    reached = set()
    for allowed, *routes in map(str.split, ROUTES.format(**names).strip().splitlines()):
        for route in routes:
            passed = ""
            for role, original in browsers.items():
                browser = Client()
                browser.cookies.load({name: cookie.value for name, cookie in original.cookies.items()})
                answer = undone(browser.post if route.startswith("POST") else browser.get, route.removeprefix("POST"))
                sent_to_log_in = answer.get("Location", "").startswith(("/admin/login/", "/join/"))
                passed += role * (answer.status_code < 400 and not sent_to_log_in)
            assert passed == allowed, route
            reached.add(answer.resolver_match.route)
    assert {str(pattern.pattern) for pattern in urls.urlpatterns} <= reached
    assert all(f"{{control}}{name}/" in ROUTES for name in CONTROLS)
    assert all(f"{{do}}{name}/" in ROUTES for name in PLAYER_ACTIONS)


def test_sockets_and_commands(world):
    browsers, table, _ = world
    keys = [getattr(browser.cookies.get("sessionid"), "value", None) for browser in browsers.values()]
    entries = snapshots.admit(table.pk, keys, 0).entries
    assert [(role, bool(entry.you)) for role, entry in zip(ROLES, entries, strict=True) if entry.admitted] == [
        ("p", True),
        ("h", True),
    ]

    fields = {"stakes": {"tie": 100}, "pledge": "a" * 64, "seed": "a" * 64, "text": "hi", "amount": 100, "colour": 3}
    kinds = [kind.__name__.lower() for kind in protocol.Incoming.__args__ if issubclass(kind, protocol.Command)]
    for kind in set(kinds) - {"host"}:
        codes = [undone(table.refusal, browsers[role].player, kind, **fields) for role in "pho"]
        assert codes[0] == codes[1] != "not_joined" == codes[2], kind  # a host plays on the same terms as anyone
    for action in hosting.ACTIONS:
        aimed = {"action": action, "player": browsers["p"].player.pk, "amount": 100}
        codes = [undone(table.refusal, browsers[role].player, "host", **aimed) for role in "pho"]
        assert codes == ["not_host", "not_allowed" if action == "play_again" else None, "not_joined"], action
        public = table.casino.table()
        assert public.refusal(browsers["h"].player, "host", **aimed) == "not_host"
