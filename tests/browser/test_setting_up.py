"""Addresses that are meant for other devices, and passwords."""

from playwright.sync_api import expect

from tests.browser.party import Party
from tests.support.chromium import LAN_NAME
from tests.support.clients import operator

WARNING = ".loopback:visible"


def test_which_addresses_only_the_servers_own_computer_can_open(call):
    own = ["127.0.0.1:8000/tv", "http://127.1.2.3/", "localhost", "https://a.localhost/", "[::1]:80/", "0.0.0.0:8000"]
    sound = ["192.168.1.20:8000/tv", "https://127.example.com/", "http://notlocalhost/", f"{LAN_NAME}/localhost"]
    script = "([url, all]) => import(url).then((m) => all.filter((address) => m.loopbackWarning(address)))"
    assert call.page.evaluate(script, [f"{call.base}lib/loopback.js", own + sound]) == own


def test_every_offer_of_a_loopback_address_carries_a_warning(server, people):
    with Party(server, 6) as party:
        party.guest("Lost")
        host = party.phone_of(people, party.host)
        for path in ("/tv/", f"{party.path}tv/", f"{party.path}#invite"):
            host.goto(path)
            expect(host.locator(WARNING)).to_contain_text("make run LAN=1")
        host.click("#invite-tv")
        expect(host.locator(f"#pair-tv {WARNING}")).to_have_count(1)
        host.click("[data-tab=people]")
        host.locator("#members").get_by_text("Lost").click()
        host.click("[data-host=recovery_link]")
        expect(host.locator(f"#member-link {WARNING}")).to_have_count(1)
        host.goto("/account/")
        host.get_by_role("button", name="Show me a link").click()
        expect(host.locator(WARNING)).to_have_count(1)


def test_every_password_can_be_shown(server, people):
    page = people.open("/join/", "Typist")
    for path in ("/account/", "/admin/login/", "/admin/password_change/"):
        if path.endswith("change/"):
            cookies = [{"name": c.name, "value": c.value, "url": people.url} for c in operator(server).jar]
            page.context.add_cookies(cookies)
        page.goto(path)
        row = page.locator(".password-row").first
        row.get_by_role("button", name="Show").click()
        expect(row.locator("input")).to_have_attribute("type", "text")
        row.get_by_role("button", name="Hide").click()
        expect(row.locator("input")).to_have_attribute("type", "password")
        assert page.locator("[type=password]").count() == page.locator(".password-row").count()
