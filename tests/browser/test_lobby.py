"""The lobby follows the tables, and says when it cannot."""

from playwright.sync_api import expect

from tests.browser.steps import table

HIDE = """(hidden) => {
  Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
  document.dispatchEvent(new Event("visibilitychange"));
}"""


def test_tables_come_and_go_without_moving_a_link_under_a_finger(people, server):
    page = people.open("/", viewport={"width": 400, "height": 700})
    host = page.get_by_role("link", name="Host a table")
    host.hover()
    page.mouse.down()
    place = host.bounding_box()
    path = table(server, "newcomer")
    server.site.shell("Table.objects.filter(slug='big').update(status='closed')")
    expect(page.locator("[data-slug=big] .notice")).to_have_text("Closed")
    assert (page.locator("[data-slug=big] [href]").count(), page.locator(f"[href='{path}']").count()) == (0, 0)
    page.dispatch_event("body", "pointercancel")
    expect(page.locator(f"[href='{path}']")).to_be_attached()
    assert abs(host.bounding_box()["y"] - place["y"]) < 2

    heads = page.locator("[data-slug=main] .heads")
    page.evaluate(HIDE, True)
    expect(heads).to_be_hidden()
    page.evaluate(HIDE, False)
    expect(heads).to_be_visible()
