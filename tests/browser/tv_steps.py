"""Steps that the evening's test and the screenshots share."""

import io

import segno

TV = {"viewport": {"width": 1280, "height": 720}}


def scan(tv):
    """The address in the QR code on the screen."""
    shown = tv.request.get(tv.locator(".qr").get_attribute("src")).body()
    link = tv.request.get(f"/api/tables/{tv.get_attribute('body', 'data-slug')}/invitation/").json()["link"]
    drawn = io.BytesIO()
    segno.make_qr(link, error="m").save(drawn, kind="svg", border=3, light="#fff", omitsize=True)
    assert shown == drawn.getvalue()
    return link


def make_party(host, name, hands):
    host.goto("/host/")
    for field in host.locator("[name=nickname]").all():
        field.fill("Host")
    host.fill("[name=name]", name)
    host.check("[name=format][value=party]")
    host.click("#more summary")
    host.fill("[name=tournament_rounds]", str(hands))
    host.check("[name=not_playing]")
    host.get_by_role("button", name="Make the table").click()
    host.click("#invite [data-closes]")


def pair(host, tv):
    tv.goto("/tv/")
    host.click("#host-toggle")
    host.click("[data-tab=room]")
    host.fill("#pair-tv input", tv.inner_text("#pairing-code").lower())
    host.keyboard.press("Enter")
    tv.wait_for_selector("[data-act=waiting] #invitation :is(.qr, p)")
