"""From an uploaded list to a guest at the table, and the event's pictures."""

import io
import re

import segno
from PIL import Image
from playwright.sync_api import expect

from tests.support.chromium import PHONE
from tests.support.clients import Visitor
from tests.support.guest_lists import EXAMPLES, picture
from tests.support.processes import Site


def hosting(server, people, nickname):
    host = Visitor(server, nickname)
    table = host.post("/host/", name="Winter Casino Night", starting_stack=1000)
    return people.carrying(host.jar), re.search(r"/t/[\w-]+/", table.url)[0]


def choose(chooser, content):
    chooser.set_input_files({"name": "chosen", "mimeType": "image/png", "buffer": content})


def test_a_list_is_read_corrected_saved_and_printed_and_a_card_opens_its_place(server, people):
    host, path = hosting(server, people, "Organiser")
    host.goto(f"{path}guests/")
    host.set_input_files("[name=file]", EXAMPLES / "titled.xlsx")
    expect(host.locator("#preview .team-names li")).to_have_text(["Sales", "Finance", "R&D"])
    host.select_option("#preview [name=team]", "")
    expect(host.locator("#preview .team-names")).to_have_count(0)
    host.click("[data-goes-back]")
    host.fill("#pasted", "Name\tTeam\n" + "".join(f"Zoë {letter}\tSales\n" for letter in "ABCDEFGHIJKLMNOP"))
    host.get_by_role("button", name="Read the names").click()
    host.dblclick("[data-stores]")
    expect(host.locator(".turnout .lead")).to_have_text("0 of 16 have come")

    cards = people.tab(host.context)
    cards.goto(f"{path}guests/cards/")
    margins = dict.fromkeys(("top", "right", "bottom", "left"), "0.5in")
    for paper in ("A4", "Letter"):
        assert len(re.findall(rb"/Type /Page\b", cards.pdf(format=paper, margin=margins))) == 2
    find = "from table.models import Member; print(Member.objects.get(nickname='Zoë A').card)"
    link = f"{people.url}/card/{server.site.shell(find).split()[-1]}/"
    drawn = cards.locator(".guest-card .qrline").first.get_attribute("d")
    assert drawn in segno.make_qr(link, error="m", mask=2).svg_inline(border=4)

    guest = people.open(link, device=PHONE)
    guest.get_by_role("button", name="Take my place").click()
    expect(guest.locator("#balance")).to_contain_text("1,000")
    host.select_option("#search [name=show]", "inside")
    expect(host.locator(".guests li")).to_have_text([re.compile("Zoë A.*Has come")])


def test_pictures_are_chosen_shrunk_refused_and_kept_in_a_backup(server, people, tmp_path):
    host, path = hosting(server, people, "Designer")
    host.goto(f"{path}pictures/")
    choose(host.locator("[data-kind=sponsor] [type=file]"), b"<svg/>")
    expect(host.get_by_role("alert")).to_contain_text("SVG")
    people.errors[:] = [error for error in people.errors if "400" not in error]
    choose(host.locator("[data-kind=logo] [type=file]"), picture(1, (6000, 3000), mode="1"))  # too large as it is
    logo = host.locator("[data-kind=logo] img").get_attribute("src")
    served = host.request.get(logo).body()
    assert Image.open(io.BytesIO(served)).size == (960, 480)
    server.site.run("backup", tmp_path / "saved")
    with Site(tmp_path / "restored", DATA_DIR=tmp_path / "saved") as restored:
        assert host.request.get(restored.serve().url + logo).body() == served
