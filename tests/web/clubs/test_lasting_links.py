import pytest
from django.test import Client

from table.services.players import erasure
from table.services.site import housekeeping
from tests.support.clubs import DAY
from tests.support.doors import you_at


def renew(browser, club, edition=None):
    edition = edition or browser.get(f"{club.path}link/").context["edition"]
    return browser.post(f"{club.path}link/", {"edition": edition}, follow=True).context["path"]


def opened(path):
    device = Client()
    assert device.post(path).status_code == 302
    return device


def name_at(club, browser):
    return (you_at(club.pk, browser) or {}).get("nickname")


@pytest.fixture
def mei(club, joined):
    laptop = joined("Mei")
    laptop.get(f"/i/{club.row.invitation}/")
    laptop.link = renew(laptop, club)
    return laptop


def test_it_opens_her_place_on_every_device_for_months_and_nothing_else_of_hers(club, mei):
    phone = opened(mei.link)
    club.casino.time.now += 60 * DAY
    housekeeping.prune()
    tablet = opened(mei.link)
    assert [name_at(club, each) for each in (mei, phone, tablet)] == ["Mei"] * 3
    assert phone.get("/account/")["Location"].startswith("/join/")
    assert "Thursday Club" in phone.get("/").text


def test_a_preview_gains_nothing(club, mei):
    preview = Client()
    assert "Mei" in preview.get(mei.link).text
    assert preview.get(club.path).status_code == 404


def test_replacing_it_shuts_out_the_other_devices_that_came_by_it(club, mei):
    phone, stolen = opened(mei.link), opened(mei.link)
    edition, cookie = phone.get(f"{club.path}link/").context["edition"], phone.cookies["sessionid"].value
    new = renew(phone, club, edition)
    assert renew(phone, club, edition) == new != mei.link  # a double tap
    assert phone.cookies["sessionid"].value == cookie  # so the answer may be lost
    assert [name_at(club, each) for each in (mei, phone, stolen)] == ["Mei", "Mei", None]
    assert Client().post(mei.link).status_code == 404


def test_a_host_who_borrowed_a_place_keeps_no_way_into_it(club, mei):
    borrower = opened(club.do(club.host, "host", action="recovery_link", player=mei.player.pk)["link"])
    assert Client().get(mei.link).status_code == 404
    kept = opened(renew(borrower, club))
    mei.post(f"/t/{club.slug}/place/", {"action": "take_back"})
    assert [name_at(club, each) for each in (mei, borrower, kept)] == ["Mei", None, None]


def test_the_hosts_own_link_runs_the_club_and_no_other_link_unseats_them(club, mei):
    assert opened(renew(club.desk, club)).get(f"{club.path}manage/").status_code == 200
    assert club.desk.post(mei.link).status_code == 409


@pytest.mark.parametrize("how", ["removed", "deleted"])
def test_it_ends_with_the_place(club, mei, how):
    phone = opened(mei.link)
    club.do(club.host, "host", action="remove", player=mei.player.pk) if how == "removed" else erasure.delete(
        mei.player
    )
    assert (name_at(club, phone), Client().post(mei.link).status_code) == (None, 404)


def test_a_device_that_has_the_link_gets_no_second_place_from_the_invitation(club, mei, joined):
    phone = joined("Other name")
    phone.post(mei.link)
    phone.get(f"/i/{club.row.invitation}/")
    assert (name_at(club, phone), club.row.members.count()) == ("Mei", 5)


def test_it_gives_no_right_to_move_the_place(club, joined):
    ann = club.people[0]
    phone, other = opened(club.do(club.host, "host", action="recovery_link", player=ann.pk)["link"]), joined("Other")
    other.post(renew(phone, club))
    assert "Keep this place" not in other.get(f"/t/{club.slug}/place/").text
    other.post(f"/t/{club.slug}/place/", {"action": "tie"})
    renew(phone, club)
    assert (name_at(club, phone), name_at(club, other)) == ("Ann", None)
