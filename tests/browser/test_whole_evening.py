"""An evening on a real server, from an uploaded list to the printed report."""

import io
import re

import openpyxl
from playwright.sync_api import expect

from tests.browser.steps import double_tap
from tests.browser.test_guest_list import choose
from tests.browser.test_tv import ILLEGIBLE
from tests.browser.tv_steps import TV, pair
from tests.support.chromium import PHONE, phase
from tests.support.guest_lists import picture, workbook

GUESTS = {"Zoë": "Sales", "007": "Finance", "Absent": "Sales"}
NEXT_TO_DO = """(last) => document.body.dataset.status === "finished" || document.body.classList.contains("in-break")
  ? "done"
  : document.body.dataset.phase === "betting" && document.querySelector("#round-number").textContent !== last"""


def play_on(**phones):
    """Each phone bets the minimum on its hand, which cannot leave it broke, until the break or the end."""
    watched, last = next(iter(phones.values())), ""
    while watched.wait_for_function(NEXT_TO_DO, arg=last).json_value() != "done":
        last = watched.text_content("#round-number")
        for spot, phone in phones.items():
            expect(phone.locator("#round-number")).to_have_text(last)
            phone.locator("#chips [data-amount]").first.click()
            phone.click(f"[data-spot={spot}]")
            phone.click("[data-action=ready]")


def test_from_an_uploaded_list_to_the_printed_report(server, people):
    host, tv = people.open("/host/", has_touch=True), people.open(device=TV)
    host.fill("[name=nickname]", "Planner")
    host.fill("[name=name]", "Winter Casino Night")
    host.click("#more summary")
    for choice in ("[value='evening:60']", "[name=door][value=list]", "[name=not_playing]"):
        host.check(choice)
    host.get_by_role("button", name="Make the table").click()
    choose(host.locator("[name=file]"), workbook(Staff=[("Name", "Department"), *GUESTS.items()]))
    host.click("[data-stores]")
    expect(host.locator(".turnout .lead")).to_have_text("0 of 3 have come")
    path = re.search(r"/t/[\w-]+/", host.url)[0]
    host.goto(f"{path}pictures/")
    choose(host.locator("[data-kind=logo] [type=file]"), picture())
    logo = host.locator("[data-kind=logo] img").get_attribute("src")
    cards = server.site.shell(
        "from table.models import Table; rows = Table.objects.filter(name='Winter Casino Night')\n"
        "rows.update(betting_seconds=3000, step_seconds=0.05)\n"
        "print(*rows.get().members.filter(on_list=True).order_by('pk').values_list('card', flat=True))"
    ).split()[-3:]
    host.goto(path)
    pair(host, tv)
    zoe, agent = (people.open(f"/card/{card}/", device=PHONE) for card in cards[:2])
    for phone in (zoe, agent):
        phone.get_by_role("button", name="Take my place").click()
        expect(phone.locator("#logo")).to_have_attribute("src", logo)
    expect(tv.locator("#gathering ul bdi")).to_have_text(["Zoë", "007"])
    expect(tv.locator(".marquee .logo")).to_have_attribute("src", logo)

    host.click("[data-tab=evening]")
    host.click("#host [data-host=start]")
    host.keyboard.press("Escape")
    phase(zoe, "betting")
    expect(zoe.locator("#outlook")).to_contain_text("Points after hand 8")
    agent.click("#side-toggle")
    agent.fill("#chat-form input", "Hello")
    agent.keyboard.press("Enter")
    expect(agent.locator("#standings .worth")).to_contain_text(["1,000"])  # and not that all have 0 points
    agent.click("#side-close")
    for page, part in ((zoe, "#seats"), (zoe, "#chat-lines"), (tv, "#awaited")):
        expect(page.locator(f"{part} .who", has_text="007").locator(".team-mark")).to_have_attribute("title", "Finance")
    play_on(player=zoe, banker=agent)
    double_tap(host, host.get_by_role("button", name="Hold the break"))  # Resume takes its place
    expect(tv.locator("#next-heat")).to_have_text("The host is holding the break.")
    rows = host.request.get(f"/api/tables/{path.split('/')[2]}/standings/").json()["rows"]
    points = {row["nickname"]: row["points"] for row in rows if row["place"]}
    assert (points.keys(), sorted(points.values())) in [({"Zoë", "007"}, each) for each in ([50, 100], [100, 100])]
    expect(tv.locator("#points li > b")).to_have_text([str(scored) for scored in points.values()])
    expect(host.locator("#heat-card h2 bdi")).to_have_count(list(points.values()).count(100))
    expect(tv.locator("#heat-winner")).to_have_text(host.text_content("#heat-card h2"))
    expect(tv.locator("#beside li")).to_have_count(2)
    expect(zoe.locator("#heat-card")).to_contain_text(f"+{points['Zoë']} points")
    expect(zoe.locator("#own-team-score")).to_contain_text("Sales is")
    assert tv.evaluate(ILLEGIBLE) + zoe.evaluate(ILLEGIBLE) == []

    host.click("#interval [data-host=resume]")
    host.click("#interval [data-host=skip_break]")
    expect(zoe.locator("#table-details")).to_have_text("The final")
    host.click("#host-toggle")
    host.click("#host [data-host=finish]")
    host.keyboard.press("Escape")
    expect(zoe.locator("#call-line")).to_contain_text("Final hand")
    play_on(player=zoe, banker=agent)
    host.click("#draw-prize")
    drawn = tv.locator("#prize-draw.drawn ul bdi").inner_text()

    expect(zoe.locator("#podium-prizes bdi")).to_have_text(drawn)

    zoe.get_by_role("link", name="The report").click()
    expect(zoe.locator("#own")).to_contain_text("Sales")
    zoe.emulate_media(media="print")
    for words in ("Winter Casino Night", "Finance", "007", "Prize draw"):
        expect(zoe.locator("main")).to_contain_text(words)
    expect(zoe.locator("main")).not_to_contain_text("Absent")
    expect(zoe.locator(f"main img[src='{logo}']")).to_be_visible()
    assert 1 <= len(re.findall(rb"/Type /Page\b", zoe.pdf(format="A4"))) <= 3
    book = openpyxl.load_workbook(io.BytesIO(zoe.request.get(f"{path}results/1.xlsx").body()))
    assert {"Zoë", "007"} <= {cell for row in book["Places"].values for cell in row}
    assert drawn in [cell for row in book["Prize draw"].values for cell in row]
