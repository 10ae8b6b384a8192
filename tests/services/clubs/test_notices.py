"""Notices, sent over real HTTP to a mock of both services."""

import logging
import re

import pytest
from django.core.exceptions import ValidationError

from table.config.logs import HideSecretPaths
from table.models import Action, Post
from table.services.clubs import channels, webhooks
from table.services.site import housekeeping
from tests.support.chat_services import DISCORD, HANG, SLACK, ChatServices
from tests.support.clubs import DAY, FIRST, HOUR, MINUTE
from tests.support.processes import free_port


def aim_at(monkeypatch, origin):
    for name, service in webhooks.SERVICES.items():
        monkeypatch.setitem(webhooks.SERVICES, name, service._replace(origin=origin))


@pytest.fixture(autouse=True)
def chat(monkeypatch):
    with ChatServices() as mock:
        aim_at(monkeypatch, mock.url)
        yield mock


def send(club, after_ms=0):
    club.casino.time.now += after_ms
    for channel in channels.due():
        if delivery := channels.claim(channel):
            channels.record(delivery.post, webhooks.send(*delivery[1:]))


def connected(club, address=DISCORD, **more):
    assert club.manage("connect", address=address, **more).status_code == 302
    return club


def host_sees(club):
    return club.desk.get(f"{club.path}manage/").text


def test_the_channel_hears_when_a_game_is_near_when_it_opens_and_who_won(casino, club, chat):
    casino.stack("9s 2c Kh 3d")
    connected(club, SLACK, invites="on")
    club.desk.post(f"{club.path}coming/", {"game": FIRST})
    for moment in (FIRST - HOUR, FIRST - 30 * MINUTE, FIRST - 10 * MINUTE, FIRST - MINUTE):
        club.at(moment)
        send(club)
    club.at(FIRST, *club.people)
    club.play_out(Bo="player")
    send(club)
    assert len(chat.texts) == 2  # the room has yet to hear who won
    send(club, 20_000)
    invitation = f"http://testserver/i/{club.row.invitation}/"
    assert chat.texts == [
        f"Thursday Club plays soon: Thursday 21 January, 20:00 (UTC)\nComing so far: 1\n{invitation}",
        "Thursday Club: the table is open. The game starts by itself: Thursday 21 January, 20:00 (UTC)\n" + invitation,
        "Thursday Club: Bo won.\nThe season's leaders (January\u2009–\u2009March 2027):\n"
        "1. Bo, 100 points\n2. Ann, 67 points\n"
        f"2. Cy, 67 points\nNext game: Thursday 28 January, 20:00 (UTC)\nhttp://testserver{club.path}",
    ]
    assert set(Post.objects.values_list("text", flat=True)) == {""}


def test_winners_who_are_not_named_are_counted(club, chat):
    connected(club).keep_result("2027-01-21T20:00", (*club.people, club.host))
    send(club, 20_000)
    assert chat.texts[-1].startswith("Thursday Club: Ann, Bo, Cy, and 1 other shared first place.")


def test_a_game_that_was_announced_and_is_off_is_said_to_be(club, chat):
    connected(club).at(FIRST - HOUR)
    send(club)
    club.manage("skip", game="2027-01-21T20:00")
    club.manage("skip", game="2027-02-04T20:00")  # nobody had been told of that one
    send(club, 1000), send(club, 1000)
    second = (FIRST + 7 * DAY) // 1000
    assert chat.texts[1:] == [f"Thursday Club: there is no game on <t:{FIRST // 1000}:F>.\nNext game: <t:{second}:F>"]
    assert club.row.invitation not in chat.texts[0]


def test_a_server_that_was_off_tells_no_old_news(club, chat):
    connected(club).at(FIRST - HOUR)
    club.at(FIRST + DAY)
    send(club)
    assert chat.attempts == []


def test_notices_are_in_the_tables_language_whatever_the_host_reads(club, chat):
    club.desk.post(f"/t/{club.slug}/club/manage/", {"action": "language", "language": "zh-hans"})
    connected(club).desk.cookies["django_language"] = "en"
    club.manage("test"), club.manage("test")
    send(club), send(club, 1000)
    assert ["下一场" in text for text in chat.texts] == [True]


@pytest.mark.parametrize("address", [DISCORD, SLACK])
@pytest.mark.parametrize(
    "name",
    [
        "@everyone",
        "<@123> <!channel>",
        "<#1> <@&2>",
        "https://x.example",
        "discord.gg/abc",
        "[a](x.example)",
        "*a* `b` \\",
        "a&amp;b",
    ],
)
def test_a_name_cannot_ping_anyone_or_become_a_link(club, chat, address, name):
    ann, bo, cy = connected(club, address).people
    club.do(club.host, "host", action="rename", player=ann.pk, text=name)
    club.keep_result("2027-01-15T09:00", ann, bo, cy)
    send(club, 20_000)
    [body] = chat.messages
    sent = re.findall("\u2068(.*?)\u2069", body.get("content") or body["text"])[1]
    assert not re.search(r"[@#:./][^\u200b]|<[@#!]", sent)
    plain = sent.replace("\u200b", "")
    if address == DISCORD:
        assert body["allowed_mentions"] == {"parse": []}
        assert not re.search(r"[*_`\[\]<]", re.sub(r"\\.", "", plain))
        assert re.sub(r"\\(.)", r"\1", plain) == name
    else:
        assert (body["mrkdwn"], "<" in plain) == (False, False)
        assert plain.replace("&lt;", "<").replace("&gt;", ">").replace("&amp;", "&") == name


@pytest.mark.parametrize(
    "typed",
    [
        f"  {DISCORD}/ ",
        f"<{DISCORD}>",
        DISCORD.replace("https://discord.com", "HTTPS://Discord.com"),
        DISCORD.replace("https://discord.com/api", "canary.discordapp.com/api/v10"),
    ],
)
def test_an_address_is_rebuilt_from_its_secret_alone(typed):
    assert webhooks.read_address(typed) == ("discord", DISCORD.removeprefix("https://discord.com"))


@pytest.mark.parametrize(
    "typed",
    [
        "",
        DISCORD.replace("https", "http"),
        DISCORD.replace("discord.com", "discord.com.example"),
        DISCORD.replace("discord.com", "discord.com@site.example"),
        DISCORD.replace("discord.com", "discord.com:8000"),
        DISCORD.replace("discord.com", "notdiscord.com"),
        f"{DISCORD}/../../users",
        f"{DISCORD}\nHost: x",
        f"https://site.example/?{SLACK}",
        SLACK.replace("hooks.", ""),
    ],
)
def test_any_other_address_is_refused(typed):
    with pytest.raises(ValidationError):
        webhooks.read_address(typed)


@pytest.mark.parametrize("address", [DISCORD, SLACK])
def test_the_address_is_never_shown_again_or_logged(club, chat, monkeypatch, caplog, admin_client, address):
    caplog.set_level(logging.INFO)
    refused = club.manage("connect", address=f"{address} oops")
    aim_at(monkeypatch, f"http://127.0.0.1:{free_port()}")
    connected(club, address).manage("test")
    send(club)
    assert "could not reach" in host_sees(club)
    library_warning = logging.makeLogRecord({"msg": "Failed to parse headers (url=%s)", "args": (address,)})
    HideSecretPaths().filter(library_warning)
    seen = [refused.text, host_sees(club), caplog.text, library_warning.getMessage(), *Action.objects.values()]
    assert "s3cret" not in str([*seen, admin_client.get("/admin/table/club/").text])


def test_retry_after_is_respected_by_every_notice(club, chat):
    chat.script = [(429, {"Retry-After": "42.5"})]
    connected(club).at(FIRST - HOUR)
    send(club)
    assert "will be tried again. Discord asked us to wait. (HTTP 429)" in host_sees(club)
    club.manage("test")
    send(club, 42_499)
    assert len(chat.attempts) == 1
    send(club, 1), send(club, 999)
    assert len(chat.messages) == 1
    send(club, 1)
    assert ["plays soon" in text for text in chat.texts] == [True, False]


@pytest.mark.parametrize("header", ["soon", "nan", "-3", "1e999"])
def test_a_retry_after_that_makes_no_sense_is_bounded(club, chat, header):
    chat.script = [(429, {"Retry-After": header})]
    connected(club).at(FIRST - HOUR)
    send(club)
    assert 5000 <= club.club.channel.quiet_until - club.casino.time.now <= DAY


def test_a_failing_service_is_tried_five_times_and_the_host_sees_why(club, chat):
    chat.script = [(503, {})] * 9
    connected(club).at(FIRST - HOUR)
    for _ in range(30):
        send(club, MINUTE)
    assert len(chat.attempts) == 5
    assert "Not sent. Discord had a fault of its own. (HTTP 503)" in host_sees(club)
    assert "did not reach your channel" in club.desk.get(club.path).text
    club.casino.time.now += 31 * DAY
    housekeeping.prune()
    assert not Post.objects.exists()


def test_a_deleted_webhook_is_never_tried_again(club, chat):
    connected(club, DISCORD + "x").at(FIRST - HOUR)
    send(club)
    club.at(FIRST - 10 * MINUTE), club.manage("test")
    send(club)
    assert len(chat.attempts) == 1
    assert "Discord no longer knows this webhook" in host_sees(club)


def test_a_redirect_is_not_followed(club, chat):
    chat.script = [(307, {"Location": f"{chat.url}/elsewhere"})]
    connected(club).at(FIRST - HOUR)
    send(club), send(club, MINUTE)
    assert len(chat.attempts) == 1


def test_a_service_that_hangs_is_given_up_on(club, chat, monkeypatch):
    monkeypatch.setattr(webhooks, "TIMEOUT_SECONDS", 0.05)
    chat.script = [HANG]
    connected(club).manage("test")
    send(club)
    assert "Not sent. Discord did not answer in time." in host_sees(club)


def test_two_dealers_send_a_notice_once_unless_the_first_dies_with_it(club):
    connected(club).at(FIRST - HOUR)
    [channel] = channels.due()
    first = channels.claim(channel)
    assert channels.claim(channel) is None
    club.casino.time.now += channels.SENDING_MS
    assert channels.claim(channel) == first
    club.manage("disconnect")
    channels.record(first.post, webhooks.Reply())
    assert not Post.objects.exists()
