"""What a browser's cookies open, on real servers."""

import asyncio
import copy
import json
import re
from urllib.parse import urlencode

import pytest

from tests.support.clients import Visitor, operator
from tests.support.processes import Site


@pytest.mark.parametrize("token_from", ["page", "cookie"])
async def test_someone_who_saw_the_cookies_before_a_join_cannot_become_that_guest(server, token_from):
    guest, onlooker, nickname = Visitor(server), Visitor(server), f"Seen {token_from}"
    page = guest.get("/t/main/").text
    for cookie in guest.jar:
        onlooker.jar.set_cookie(copy.copy(cookie))
    seen = next(cookie.value for cookie in guest.jar if cookie.name == "csrftoken")
    token = re.search(r'name="csrfmiddlewaretoken" value="(\w+)"', page)[1] if token_from == "page" else seen
    form = urlencode({"csrfmiddlewaretoken": token, "nickname": nickname}).encode()
    assert "csrf" in json.loads(guest.get("/join/", form, Accept="application/json", Origin=server.url).text)
    tab = await guest.sit_at("main")
    await tab.close()
    while Visitor(server).json("/api/tables/main/people/")["people"]:
        await asyncio.sleep(0.05)

    assert "is taken" in onlooker.post("/join/", nickname=nickname).text
    assert "sessionid" not in onlooker.cookie


async def test_a_second_installation_on_the_same_host_signs_nobody_out(server, tmp_path):
    browser = operator(server)
    browser.post("/join/", nickname="Here")
    with Site(tmp_path, SECRET_KEY="another installation's key") as other:
        elsewhere = other.serve()
        same_browser = Visitor(elsewhere)
        for cookie in browser.jar:
            same_browser.jar.set_cookie(cookie)
        operator(elsewhere, same_browser).post("/join/", nickname="There")
        for cookie in same_browser.jar:
            browser.jar.set_cookie(cookie)
        for visitor, name in ((browser, "Here"), (same_browser, "There")):
            assert f">{name}</bdi></h1>" in visitor.get("/account/").text
            assert (await visitor.sit_at("main")).snapshot["you"]["nickname"] == name
            assert visitor.get("/admin/").url.endswith("/admin/")
