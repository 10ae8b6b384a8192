"""How a tournament ends, and how it goes on without its host."""

import pytest
from playwright.sync_api import expect

from tests.browser.party import Party
from tests.browser.steps import stop_the_clock
from tests.browser.test_party_screens import PARTY, PLACE, SMALL_PHONE, show, sit
from tests.support.stand_in import person

OVER = PARTY | {"stage": "over", "played": 24}


@pytest.fixture(scope="module")
def party(server):
    with Party(server, 24) as made:
        yield made


def test_a_phone_names_no_place_before_a_tv_would_even_unpaired_or_after_a_reload(people, party):
    table = sit(people, party, "Winner", device=SMALL_PHONE)
    page, strip = table.page, table.page.locator("#standing")
    show(table, "result", PLACE | {"place": 1, "of": 9}, range(2, 10), party=OVER | {"stage": "final"})
    expect(strip).to_contain_text("about to be announced")
    expect(page.locator(".worth:visible")).to_have_count(0)
    standings = table.snapshot["standings"]
    standings |= {"final": True, "members": 10, "placed": 9, "rows": [person(0) | {"place": 1}, *standings["rows"]]}
    table.snapshot["table"]["status"] = "finished"
    table.snapshot["you"] |= {"playing": False, "place": None}  # they have since chosen to sit out
    page.reload()
    page.wait_for_selector("#podium[open]")
    stop_the_clock(page)
    for named in range(3):
        expect(page.locator("#podium bdi")).to_have_count(named)
        expect(strip).to_contain_text("about to be announced")
        expect(page.locator("#own-result")).to_have_text("The places are about to be announced.")
        while page.locator("#podium bdi").count() == named:
            page.clock.run_for(1000)
            table.send(table.snapshot)
    expect(page.locator("#own-result")).to_have_text("You won!")
    expect(strip).to_contain_text("1st of 9")
    page.reload()
    expect(strip).to_contain_text("1st of 9")
    standings["rows"][0] = person(1) | {"place": 1}  # so this phone is the tenth member's, who did not play
    page.reload()
    expect(strip).to_contain_text("9 took part")


def test_a_party_that_is_closed_early_has_no_result(server, people):
    with Party(server, 6) as early:
        early.guest("Rival")
        phone = early.phone(people, "Hopeful")
        early.start()
        early.next_hand()
        tv = early.phone_of(people, early.host)
        tv.goto(f"{early.path}tv/")
        early.do(early.host, "host", action="close")
        early.close_betting()
        for page in (phone, tv):
            expect(page.locator("#call-reason")).to_have_text("The tournament was not finished, so it has no result.")
        expect(phone.locator("#standing")).to_contain_text("No result")
        expect(phone.locator("[data-opens=podium]")).to_be_hidden()


def test_with_no_host_a_guest_can_let_the_dealer_deal_and_play_again(people, party):
    table = sit(people, party, "Left behind", device=SMALL_PHONE)
    show(table, "betting")
    unattended = table.snapshot["table"] | {"unattended": True, "host": 999}
    table.tell(table.snapshot | {"table": unattended | {"terms": unattended["terms"] | {"host_deals": True}}})
    table.page.locator("#notices").get_by_role("button", name="Let the dealer deal").tap()
    show(table, "result", status="finished", party=OVER)
    table.snapshot["table"] |= {"unattended": True, "host": 999}
    table.tell(table.snapshot)
    table.page.wait_for_selector("#podium[open]")
    table.page.clock.run_for(11_000)
    table.page.tap("#play-again")
    assert {frame["action"] for frame in table.heard("host", count=2)} == {"step_off", "play_again"}


def test_a_latecomer_is_told_of_their_own_entry_before_the_room_is(people, party):
    table = sit(people, party, "Tardy")
    show(table, "betting", place=None)
    table.tell({"type": "place", **PLACE})
    expect(table.page.locator("#toast")).to_have_text("You are in, with 1,047.")


def test_the_host_of_a_chemin_de_fer_tournament_can_sit_before_start(server, people):
    host = people.open("/join/", "Banker host", SMALL_PHONE)
    token = host.request.get("/host/").text().split('name="csrfmiddlewaretoken" value="')[1].split('"')[0]
    form = {"name": "Chemin cup", "format": "rounds", "style": "chemin", "tournament_rounds": 5, "starting_stack": 1000}
    host.goto(host.request.post("/host/", form=form | {"csrfmiddlewaretoken": token}).url.split("#")[0])
    host.locator("#starter").get_by_role("button", name="Take a seat").tap()
    expect(host.locator("#seats")).to_contain_text("Banker host")
    expect(host.locator("#starter-seat")).to_have_text("Leave the seat")
    expect(host.locator("#start")).to_be_in_viewport(ratio=1)
