"""What a host is told of the club's channel. Its address is never among it."""

from django.utils.translation import gettext as _

from table.models import Channel, Post
from table.services.clubs.webhooks import SERVICES

POSTS_SHOWN = 8


def _outcome(post: Post, service: str) -> str:
    problems = {
        "gone": _("%(service)s no longer knows this webhook."),
        "refused": _("%(service)s refused it."),
        "busy": _("%(service)s asked us to wait."),
        "failing": _("%(service)s had a fault of its own."),
        "slow": _("%(service)s did not answer in time."),
        "unreachable": _("This server could not reach %(service)s."),
        "late": _("It was too late to be news."),
    }
    if not post.problem:
        return _("Sending…") if post.is_waiting else _("Sent.")
    why = problems[post.problem] % {"service": service} + (f" (HTTP {post.status})" if post.status else "")
    state = _("Not sent yet, and will be tried again.") if post.is_waiting else _("Not sent.")
    return f"{state} {why}"


def of(channel: Channel | None) -> dict[str, object]:
    if not channel:
        return {}
    service, latest = SERVICES[channel.service].title, channel.posts.order_by("-pk")[:POSTS_SHOWN]
    kinds = {
        Post.Kind.TEST.value: _("A test"),
        Post.Kind.NEAR.value: _("A game is near"),
        Post.Kind.OPEN.value: _("The table is open"),
        Post.Kind.OFF.value: _("A game is off"),
        Post.Kind.RESULT.value: _("Who won"),
    }
    posts = [(post.send_at, kinds[post.kind], _outcome(post, service), bool(post.problem)) for post in latest]
    return {"service": service, "is_gone": channel.is_gone, "invites": channel.invites, "posts": posts}
