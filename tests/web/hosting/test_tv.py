"""Pairing a TV."""

import pytest
from django.test import Client

from table.models import Action, Pairing
from table.services.play import snapshots
from table.services.site import housekeeping
from table.services.tables.hosts import tv_pairing
from tests.support.evening import Evening


@pytest.fixture
def night(casino):
    return Evening(casino)


def status(tv):
    return tv.get("/api/tv/").json()


def paired(night):
    tv = Client()
    night.order("pair_tv", text=status(tv)["code"])
    return tv


def test_a_paired_tv_only_watches_and_stays_through_a_new_invitation_and_a_locked_door(casino, night):
    tv, page = Client(), f"/t/{night.table.slug}/tv/"
    code = status(tv)["code"]
    assert (status(tv), tv.get(page).status_code) == ({"code": code, "url": None}, 404)
    for _ in range(2):
        night.order("pair_tv", text=f" {code[:3].lower()}-{code[3:]} ")
    night.order("replace_invitation")
    night.order("lock")
    casino.time.now += 2 * tv_pairing.CODE_MS
    housekeeping.prune()
    assert (status(tv)["url"], tv.get("/tv/").url, tv.get(page).status_code) == (page, page, 200)
    assert night.table.frames("table")[-1]["table"]["screens"] == 1
    assert night.table.row.screens[0] not in str([night.table.frames(), list(Action.objects.values())])

    night.order("unlock")
    tv.post("/join/", {"nickname": "Screen"})
    tv.get(f"/t/{night.table.slug}/")
    [entry] = snapshots.admit(night.table.pk, [tv.session.session_key], 0).greetings
    assert (entry.admitted, entry.you) == (True, None)


def test_one_switch_hides_the_invitation_from_a_tv(night):
    tv, row = paired(night), night.table.row
    invitation, picture = f"/api/tables/{row.slug}/invitation/", f"/t/{row.slug}/qr.svg"
    link = f"http://testserver/i/{row.invitation}/"
    assert tv.get(invitation).json() == {"link": link, "code": row.code, "address": "testserver/code"}
    night.order("hide_invitation", on=True)
    assert (set(tv.get(invitation).json().values()), tv.get(picture).status_code) == ({None}, 404)
    night.order("hide_invitation", on=False)
    assert tv.get(picture).status_code == 200


@pytest.mark.parametrize(("action", "still_watches"), [("unpair_tvs", False), ("close", True)])
def test_a_tv_can_be_paired_again_once_it_is_unpaired_or_its_table_is_closed(casino, night, action, still_watches):
    tv = paired(night)
    night.order(action)
    assert snapshots.admit(night.table.pk, [tv.session.session_key], 0).greetings[0].admitted == still_watches
    other = Evening(casino, host="Next week")
    other.order("pair_tv", text=status(tv)["code"])
    assert status(tv)["url"] == f"/t/{other.table.slug}/tv/"


@pytest.mark.parametrize("ms", [tv_pairing.CODE_MS, -3_600_000])
def test_an_expired_code_is_refused_replaced_and_pruned(casino, night, ms):
    tv = Client()
    old = status(tv)["code"]
    casino.time.now += ms
    assert night.reason("pair_tv", text=old) == "wrong_tv_code"
    new = status(tv)["code"]
    housekeeping.prune()
    assert [pairing.code for pairing in Pairing.objects.all()] == [new] != [old]


def test_a_tv_can_ask_for_a_new_code_while_last_weeks_table_is_open(night):
    tv, _ = paired(night), paired(night)
    assert tv.get("/tv/?new", follow=True).context["code"] == status(tv)["code"]
    assert (status(tv)["url"], len(night.table.row.screens)) == (None, 1)
    assert tv.get(f"/t/{night.table.slug}/tv/").status_code == 404


def test_guesses_screens_and_waiting_codes_are_bounded(casino, night, monkeypatch):
    taken = status(paired(Evening(casino, host="Rival")))["code"]
    reasons = [night.reason("pair_tv", text=taken) for _ in range(tv_pairing.WRONG_CODES)]
    assert set(reasons) == {"wrong_tv_code"}
    assert night.reason("pair_tv", text=status(Client())["code"]) == "too_many_guesses"
    casino.time.now += tv_pairing.CODE_MS
    for _ in range(tv_pairing.MOST_SCREENS):
        paired(night)
    assert night.reason("pair_tv", text=status(Client())["code"]) == "too_many_screens"
    monkeypatch.setattr(tv_pairing, "CODES_PER_ADDRESS", tv_pairing.MOST_SCREENS + 1)
    monkeypatch.setattr(tv_pairing, "MOST_WAITING", 2)
    addresses = ("127.0.0.1", "10.0.0.2", "10.0.0.3")
    assert [Client(REMOTE_ADDR=address).get("/api/tv/").status_code for address in addresses] == [429, 200, 429]
