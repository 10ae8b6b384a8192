"""A club's channel, and the sending of its notices: in order, one a second, and with no table's lock held."""

from typing import NamedTuple

from django.core.exceptions import ValidationError
from django.db.models import QuerySet
from django.utils.translation import gettext as _

from table.models import Channel, Club, Post
from table.services.clubs import notices, webhooks
from table.services.common import audit_log, clock, db, throttle

GAP_MS = 1000  # Slack's limit
SENDING_MS = 60_000  # then another dealer may take it that this one has died
PAUSES_MS = (5000, 20_000, 80_000, 320_000)  # between attempts
TESTS_AN_HOUR = 20
KEPT_MS = 30 * clock.DAY_MS


class Delivery(NamedTuple):
    post: int
    service: str
    secret_path: str
    text: str


def _remove(club: Club) -> bool:
    """The channel is locked before its notices, as it is by whoever sends them."""
    with db.writing():
        channel = Channel.objects.select_for_update().filter(club=club).first()
        return bool(channel and channel.delete())


def connect(club: Club, actor: str, typed: str, **choices: object) -> None:
    """In place of any other, whose notices go with it."""
    service, secret_path = webhooks.read_address(typed)
    if not Channel.objects.filter(club=club, secret_path=secret_path, is_gone=False).update(**choices):
        _remove(club)
        Channel.objects.create(club=club, service=service, secret_path=secret_path, **choices)
        audit_log.log(actor, "connect channel", {}, {"service": service}, table=club.table)


def disconnect(club: Club, actor: str) -> None:
    if _remove(club):
        audit_log.log(actor, "disconnect channel", {}, {}, table=club.table)


def test(club: Club) -> None:
    """A double tap sends one."""
    if Post.objects.filter(channel__club=club, kind=Post.Kind.TEST, send_at__gt=clock.now() - PAUSES_MS[0]).exists():
        return
    if not throttle.Allowance(f"test notices {club.pk}", TESTS_AN_HOUR, clock.HOUR_MS).take():
        raise ValidationError(_("You have sent many tests in the last hour. Try again later."))
    notices.test(club)


def has_failed(club: Club) -> bool:
    """Whether its latest notice was given up."""
    latest = Post.objects.filter(channel__club=club, is_waiting=False).order_by("-pk").first()
    return Channel.objects.filter(club=club, is_gone=True).exists() or bool(latest and latest.problem)


def due() -> list[int]:
    """The channels that have something to send now."""
    found = db.run(
        "SELECT DISTINCT channel_id FROM table_post p JOIN table_channel c ON c.id = channel_id"
        " WHERE is_waiting AND send_at <= %s AND (quiet_until <= %s OR expires_at <= %s)",
        *[clock.now()] * 3,
    )
    return [channel for (channel,) in found]


def claim(channel_id: int) -> Delivery | None:
    """Its oldest notice, which no other dealer is then given."""
    now = clock.now()
    with db.writing():
        if not (channel := Channel.objects.select_for_update(no_key=True).filter(pk=channel_id).first()):
            return None
        waiting = channel.posts.filter(is_waiting=True)
        waiting.filter(expires_at__lte=now, problem="").update(problem="late")
        waiting.filter(expires_at__lte=now).update(is_waiting=False, text="")
        if channel.quiet_until > now or not (post := waiting.filter(send_at__lte=now).order_by("pk").first()):
            return None
        Channel.objects.filter(pk=channel.pk).update(quiet_until=now + SENDING_MS)
        return Delivery(post.pk, channel.service, channel.secret_path, post.text)


def record(post_id: int, reply: webhooks.Reply) -> None:
    with db.writing():
        if not (channel := Channel.objects.select_for_update(no_key=True, of=["self"]).filter(posts=post_id).first()):
            return  # it was disconnected meanwhile
        post, channel.is_gone = channel.posts.get(pk=post_id), reply.problem == "gone"
        may_pass = reply.problem not in ("", "gone", "refused")
        tries_again = may_pass and post.attempts < len(PAUSES_MS) and post.kind != Post.Kind.TEST
        channel.quiet_until = clock.now() + max(reply.pause_ms or (tries_again and PAUSES_MS[post.attempts]), GAP_MS)
        channel.save(update_fields=["is_gone", "quiet_until"])
        concerned = channel.posts.filter(is_waiting=True) if channel.is_gone else channel.posts.filter(pk=post_id)
        outcome = {} if tries_again else {"is_waiting": False, "text": ""}
        concerned.update(attempts=post.attempts + 1, problem=reply.problem, status=reply.status, **outcome)


def old_posts() -> QuerySet[Post]:
    return Post.objects.filter(expires_at__lt=clock.now() - KEPT_MS)
