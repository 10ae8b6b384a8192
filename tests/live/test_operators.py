"""Two operators' forms that reach a real server together."""

from concurrent.futures import ThreadPoolExecutor
from functools import partial

import pytest

from tests.support.clients import Visitor, operator

PASSWORD = "nine natural nines"


def together(*requests):
    with ThreadPoolExecutor(len(requests)) as pool:
        return [answer.text for answer in pool.map(lambda request: request(), requests)]


def test_a_twin_counts_once_and_two_admins_cannot_lock_each_other_out(server):
    one, other = operator(server), Visitor(server)
    users = "from django.contrib.auth.models import User; users = User.objects"
    server.site.shell(f"{users}; users.create(username='b', password=users.get().password, is_staff=1, is_superuser=1)")
    other.post("/admin/login/?next=/admin/", username="b", password=PASSWORD)

    together(*[partial(one.post, "/admin/auth/group/add/", name="tellers")] * 2)
    assert one.get("/admin/table/action/?q=tellers").text.count(">add group<") == 1

    together(
        partial(one.post, "/admin/auth/user/2/change/", username="b", is_active="on"),
        partial(other.post, "/admin/auth/user/1/change/", username="operator", is_active="on"),
    )
    assert server.site.shell(f"{users}; print(users.filter(is_staff=True, is_superuser=True).count())") == "1"


@pytest.mark.parametrize("kind", ["public", "private"])
async def test_a_ban_and_its_lifting_both_reach_an_open_socket(server, kind):
    visitor = Visitor(server, kind)
    slug = "main" if kind == "public" else visitor.post("/host/", name="Own", starting_stack=1000).url.split("/")[-2]
    ban = "from table.models import *; from table.services.players import moderation as m; m.set_banned('test', {}, {})"
    for banned in (True, False):
        tab = await visitor.sit_at(slug)
        assert (tab.snapshot["you"] is not None) == banned
        server.site.shell(ban.format(f"Player.objects.get(nickname={kind!r})", banned))
        assert await tab.closed() == 4001
