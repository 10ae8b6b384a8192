"""Discord's and Slack's webhooks: which addresses are theirs, how people's text stays text there, and one attempt."""

import re
from collections.abc import Callable
from contextlib import suppress
from typing import Any, NamedTuple

import requests
from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

TIMEOUT_SECONDS = 5
LONGEST_PAUSE_SECONDS = 24 * 3600
USER_AGENT = "DiscordBot (natural-nine, 1.0)"  # the form that Discord asks for
_MAKES_A_LINK_OR_PING = re.compile(r"[@#:./<\u3002\uff0e\uff61]")


def _broken_up(text: str) -> str:
    """Neither service sees an address or a mention across a space of no width, and readers do not see the space."""
    return "\u2068" + _MAKES_A_LINK_OR_PING.sub("\\g<0>\u200b", text) + "\u2069"


def _for_discord(text: str) -> str:
    return re.sub(r"[\\*_~`|<>\[\]()#-]", r"\\\g<0>", _broken_up(text))


def _for_slack(text: str) -> str:
    return _broken_up(text).replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;")


class Service(NamedTuple):
    title: str
    origin: str
    address: re.Pattern[str]  # its groups are the parts of `path`
    path: str
    quoted: Callable[[str], str]
    body: Callable[[str], dict[str, Any]]


SERVICES = {
    "discord": Service(
        "Discord",
        "https://discord.com",
        re.compile(
            r"(?i:(?:https://)?(?:(?:ptb|canary)\.)?discord(?:app)?\.com/api(?:/v\d{1,2})?/webhooks)"
            r"/(\d{1,25})/([\w-]{1,150})/?(\?thread_id=\d{1,25})?",
            re.ASCII,
        ),
        "/api/webhooks/{}/{}{}",
        _for_discord,
        lambda text: {"content": text, "allowed_mentions": {"parse": []}, "flags": 4},  # 4: no previews of links
    ),
    "slack": Service(
        "Slack",
        "https://hooks.slack.com",
        re.compile(r"(?i:(?:https://)?hooks\.slack\.com/services)/(\w{1,30})/(\w{1,30})/(\w{1,100})/?", re.ASCII),
        "/services/{}/{}/{}",
        _for_slack,
        lambda text: {"text": text, "mrkdwn": False, "unfurl_links": False},
    ),
}


def read_address(typed: str) -> tuple[str, str]:
    """Its service and its secret path. The host that was typed is never used, so no other can be reached."""
    for name, service in SERVICES.items():
        if found := service.address.fullmatch(typed.strip().strip("<>\"'")):
            return name, service.path.format(*found.groups(""))
    raise ValidationError(
        _("That is not a webhook's address. It starts with discord.com/api/webhooks/ or hooks.slack.com/services/.")
    )


class Reply(NamedTuple):
    problem: str = ""  # "gone", "refused", "busy", "failing", "slow" or "unreachable"
    status: int | None = None
    pause_ms: int = 0  # that the service asked for


def _problem_of(status: int) -> str:
    if status in (401, 403, 404, 410):
        return "gone"
    if status == 429:
        return "busy"
    return "" if 200 <= status < 300 else "failing" if status >= 500 else "refused"


def _pause_ms(retry_after: str) -> int:
    with suppress(ValueError):  # both services give seconds, and without them our own pause applies
        return round(1000 * min(max(float(retry_after), 0), LONGEST_PAUSE_SECONDS))
    return 0


def send(service_name: str, secret_path: str, text: str) -> Reply:
    """An error's own words quote the address, so only its kind is kept."""
    service = SERVICES[service_name]
    try:
        with requests.post(
            service.origin + secret_path,
            json=service.body(text),
            headers={"User-Agent": USER_AGENT},
            timeout=TIMEOUT_SECONDS,
            allow_redirects=False,
            stream=True,  # the body is never read
        ) as answer:
            status = answer.status_code
            return Reply(_problem_of(status), status, _pause_ms(answer.headers.get("Retry-After", "")))
    except requests.Timeout:
        return Reply("slow")
    except requests.RequestException:
        return Reply("unreachable")
