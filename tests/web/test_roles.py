"""Every role against every route, admin action and command."""

from functools import partial

import pytest
from django.contrib.auth.models import Group, User
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import transaction
from django.test import Client

from table import protocol, urls
from table.admin.controls import CONTROLS
from table.admin.people import PLAYER_ACTIONS
from table.config.providers import Provider
from table.models import ChatLine, Table, Tournament
from table.services.clubs import calendar_feed
from table.services.commands import hosting
from table.services.identity import signed_in
from table.services.play import snapshots
from table.services.tables import invitations
from table.services.tables.guests import listing
from table.services.tables.guests.columns import Entry
from table.services.tables.members import lasting_links
from tests.support.guest_lists import picture
from tests.support.operators import log_in

ROLES = {
    "s": "spectator",
    "p": "player",
    "h": "host",
    "c": "co-host",
    "t": "paired TV",
    "r": "browser that holds a place by a host's link",
    "m": "the account whose place that was",
    "w": "guest who waits at the door",
    "o": "another table's host",
    "f": "floor staff",
    "u": "superuser",
    "a": "stream's TV address",
}
# A route, and the roles that it lets through. The player is a guest at the private table.
ROUTES = """
    sphctrmwofua / /how-to-play/ /leaderboard/ /words/en/ /favicon.ico /join/ /sign-in/ /host/ /code/ /i/{invitation}/
    sphctrmwofua /lab/
    sphctrmwofua POST/language/ POST/sign-out/ /t/main/ /t/main/tv/ /t/main/qr.svg /api/tables/main/odds/
    sphctrmwofua /api/tables/ /api/tables/main/people/ /learn/ /school/ /practice/ /tv/ /api/tv/ /api/nickname/
    sphctrmwofua {link}qr.svg /account/news/ POST/account/news-read/
    sptrmwofua   {link} POST{link}
    sphctrmwofua /calendar/{calendar} {lasting}qr.svg /which-player/
    sptrmwofua   {lasting} POST{lasting}
    phctr   /t/{slug}/club/ /t/{slug}/club/games/ /t/{slug}/club/members/ /t/{slug}/club/members/{player}/
    phctr   /t/{slug}/club/seasons/1/
    phcr    /api/tables/{slug}/club/ /t/{slug}/club/link/ POST/t/{slug}/club/link/ POST/t/{slug}/club/coming/
    hc      /t/{slug}/club/manage/ POST/t/{slug}/club/manage/ POST/t/{slug}/club/
    o       /t/{other}/club/ POST/t/{other}/club/
    sphctrmwofua /sign-in/discord/
    -       /sign-in/discord/back/
    fu      /admin/table/club/ {control}pause_club/ {control}resume_club/
    phcmwo  /account/ /history/ /history.csv /carry-on/ POST/carry-on/
    phcrmw  /t/{slug}/place/ POST/t/{slug}/place/ /api/tables/{slug}/place/
    phctra  /t/{slug}/ /t/{slug}/tv/ /api/tables/{slug}/people/ /rounds/{round}/ /api/rounds/{round}/ /shoes/{shoe}/
    phctra  /api/shoes/{shoe}/ /api/tables/{slug}/odds/ /api/tables/{slug}/standings/ /api/tables/{slug}/invitation/
    phctr   /t/{slug}/standings.csv /t/{slug}/results/ /t/{slug}/results/1/ /t/{slug}/results/1.csv
    phctr   /t/{slug}/results/1.xlsx
    phctrwa {logo}
    phcta   /t/{slug}/qr.svg
    sptrmwofua /card/{card}/
    hc      /t/{slug}/guests/ /t/{slug}/guests/cards/ /t/{slug}/guests/{listed}/ /t/{slug}/pictures/
    hc      /t/{slug}/log.csv /api/tables/{slug}/members/ /api/tables/{slug}/door/ /api/tables/{slug}/tv-address/
    sphctrmwofua /stream/{stream}/
    mo      /t/{other}/ /api/tables/{other}/standings/ /t/{other}/place/
    fu      /admin/ /admin/table/table/ /admin/table/table/{table}/change/ /admin/table/player/ /admin/table/round/
    fu      /admin/table/bet/ /admin/table/chatline/ POST/admin/announce/ POST/admin/table/chatline/{line}/remove/
    fu      {control}pause/ {control}resume/ {control}new_shoe/ {do}mute/ {do}unmute/ {do}ban/ {do}unban/ {do}rename/
    u       {control}cancel/ {control}close/ {control}reopen/ {do}grant/ {do}take/ {do}password/ POST/admin/audit/
    u       {do}link/
    u       /admin/table/transfer/ /admin/table/action/ /admin/table/houserules/ /admin/table/table/add/
    u       POST/admin/table/table/{table}/change/ /admin/auth/user/ /admin/auth/group/
"""


@pytest.fixture
def world(casino, joined):
    browsers = {
        "s": Client(),
        "p": joined("Player"),
        "h": joined("Host"),
        "c": joined("Co-host"),
        "t": Client(),
        "r": Client(),
        "m": joined("Lost"),
        "w": joined("Waiting"),
        "o": joined("Other"),
        "f": Client(),
        "u": Client(),
        "a": Client(),
    }
    staff = User.objects.create_user("staff", is_staff=True)
    staff.groups.add(Group.objects.get(name="floor staff"))
    log_in(browsers["f"], staff)
    log_in(browsers["u"], User.objects.create_superuser("boss"))
    invitations.enrol(invitations.host_table(browsers["o"].player, name="Another").pk, browsers["m"].player)
    table = casino.at(invitations.host_table(browsers["h"].player, name="Party"))
    browsers["p"].get(f"/i/{table.row.invitation}/")
    host, lost = browsers["h"].player, browsers["m"].player
    for player in (browsers["c"].player, lost):
        invitations.enrol(table.pk, player)
    table.do(host, "host", action="cohost", player=browsers["c"].player.pk)
    table.do(host, "host", action="pair_tv", text=browsers["t"].get("/api/tv/").json()["code"])
    table.do(host, "host", action="tv_address")
    browsers["a"].get(f"/stream/{table.row.stream_key}/")
    browsers["r"].post(table.do(host, "host", action="recovery_link", player=lost.pk)["link"])
    browsers["r"].player = lost
    table.do(host, "host", action="set_door", text="approval")
    browsers["w"].get(f"/i/{table.row.invitation}/")
    Tournament.objects.create(table_id=table.pk, number=1, hands=1, ended_at=0, places=[[host.pk, 1, 100]])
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


def test_routes(world, settings):
    browsers, table, finished = world
    settings.SIGN_IN_PROVIDERS = {"discord": Provider("Discord", "http://127.0.0.1:9", "id", "secret")}
    form = {"first_game": "2027-03-04T20:00", "time_zone": "UTC", "action": "disconnect"}
    browsers["h"].post(f"/t/{table.slug}/club/", form)
    place = table.row.members.get(player=browsers["p"].player)
    listing.store(table.row, "test", [Entry(1, "Listed")], strikes_missing=False, address="test")
    listed = table.row.members.get(nickname="Listed")
    browsers["h"].post(f"/t/{table.slug}/pictures/", {"kind": "logo", "file": SimpleUploadedFile("logo", picture())})
    names = {
        "stream": table.row.stream_key, "player": place.player_id,
        "calendar": calendar_feed.path_of(place).removeprefix("/calendar/"),
        "lasting": lasting_links.path_of(lasting_links.renew(place, lasting_links.edition_of(place))),
        "card": listed.card, "listed": listed.player_id, "logo": table.row.logo_url,
        "slug": table.slug, "table": table.pk, "invitation": table.row.invitation, "round": finished.id,
        "shoe": finished.shoe, "line": ChatLine.objects.get().pk,
        "link": table.do(browsers["h"].player, "host", action="recovery_link", player=browsers["p"].player.pk)["link"],
        "other": Table.objects.get(name="Another").slug,
        "control": f"POST/admin/table/table/{table.pk}/control/",
        "do": f"POST/admin/table/player/{browsers['p'].player.pk}/do/",
    }  # fmt: skip
    reached, browser = set(), Client()
    for allowed, *routes in map(str.split, ROUTES.format(**names).strip().splitlines()):
        for route in routes:
            passed = ""
            for role, original in browsers.items():
                browser.cookies.clear()
                browser.cookies.load({name: cookie.value for name, cookie in original.cookies.items()})
                ask = (
                    partial(browser.post, data=form if "/club/" in route else {})
                    if route.startswith("POST")
                    else browser.get
                )
                answer = undone(ask, route.removeprefix("POST"))
                sent_to_log_in = answer.get("Location", "").startswith(("/admin/login/", "/join/"))
                kept_at_the_door = (
                    route in (f"/t/{table.slug}/", f"/t/{table.slug}/club/") and answer.status_code == 302
                )
                passed += role * (answer.status_code < 400 and not sent_to_log_in and not kept_at_the_door)
            assert (passed or "-") == allowed, route
            reached.add(answer.resolver_match.route)
    assert {str(pattern.pattern) for pattern in urls.urlpatterns} <= reached
    assert all(f"{{control}}{name}/" in ROUTES for name in CONTROLS)
    assert all(f"{{do}}{name}/" in ROUTES for name in PLAYER_ACTIONS)


def test_sockets_and_commands(world):
    browsers, table, _ = world
    keys = [getattr(browser.cookies.get("sessionid"), "value", None) for browser in browsers.values()]
    entries = snapshots.admit(table.pk, keys, 0).greetings
    assert [(role, bool(entry.you)) for role, entry in zip(ROLES, entries, strict=True) if entry.admitted] == [
        ("p", True),
        ("h", True),
        ("c", True),
        ("t", False),
        ("r", True),
        ("a", False),
    ]
    for elsewhere, players in (("Another", "mo"), ("Main table", "phcmwo")):
        entries = snapshots.admit(Table.objects.get(name=elsewhere).pk, keys, 0).greetings
        assert "".join(role for role, entry in zip(ROLES, entries, strict=True) if entry.you) == players
    lobby = signed_in.players(signed_in.sessions(keys))
    assert "".join(role for role, key in zip(ROLES, keys, strict=True) if key in lobby) == "phcmwo"

    fields = {"stakes": {"tie": 100}, "pledge": "a" * 64, "seed": "a" * 64, "text": "hi", "amount": 100, "colour": 3}
    fields |= {"player": browsers["p"].player.pk, "team": ""}
    kinds = [kind.__name__.lower() for kind in protocol.Incoming.__args__ if issubclass(kind, protocol.ClientCommand)]
    for kind in set(kinds) - {"host"}:
        *inside, waiting, outside = (undone(table.refusal, browsers[role].player, kind, **fields) for role in "phcrwo")
        assert len(set(inside)) == 1, kind  # a host plays on the same terms as anyone
        assert inside[0] != "not_joined" == waiting == outside, kind
    not_possible_here, line = (
        ("play_again", "grant_rebuy", "admit", "skip_break", "draw_prize", "require_sign_in"),
        ChatLine.objects.get().pk,
    )
    texts = {
        "announce": "hi",
        "rename": "Pat",
        "set_door": "anyone",
        "cloth": "blue",
        "language": "ko",
        "pair_tv": Client().get("/api/tv/").json()["code"],
    }
    for action in hosting.ACTIONS:
        aimed = {"action": action, "player": browsers["p"].player.pk, "amount": 100, "line": line}
        aimed["text"] = texts.get(action, "")
        codes = [undone(table.refusal, browsers[role].player, "host", **aimed) for role in "prhco"]
        for_host = (
            "not_allowed" if action in not_possible_here else "bad_request" if action == "answer_request" else None
        )
        for_cohost = "not_host" if action in ("close", "hand_over", "cohost", "squeeze") else for_host
        assert codes == ["not_host", "not_host", for_host, for_cohost, "not_joined"], action
        public = table.casino.table()
        assert public.refusal(browsers["h"].player, "host", **aimed) == "not_host"
