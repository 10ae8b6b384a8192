"""The TV address, a long time to bet, and a host who squeezes."""

import logging

import pytest
from django.test import Client

from table.config.logs import HideSecretPaths
from table.models import Action
from table.services.play import snapshots
from table.services.tables import invitations


@pytest.fixture
def stream(casino, joined):
    def make(**settings):
        casino.stack("As 3c 2h 2d 4d 9s")
        desk, [fan] = joined(f"Host {next(casino.numbers)}"), casino.join(f"Fan {next(casino.numbers)}")
        table = casino.at(invitations.host_table(desk.player, name="Stream", **settings))
        invitations.enrol(table.pk, fan)
        table.present, table.desk, table.host, table.fan = {desk.player, fan}, desk, desk.player, fan
        return table

    return make


def address_of(table):
    return table.desk.get(f"/api/tables/{table.slug}/tv-address/").json()["address"]


def may_watch(table, browser):
    return snapshots.admit(table.pk, [browser.cookies["sessionid"].value], 0).greetings[0].admitted


def test_the_address_shows_the_table_until_it_is_withdrawn(stream):
    table, source = stream(door="members"), Client()
    assert address_of(table) is None
    table.do(table.host, "host", action="tv_address")
    address = address_of(table)
    table.do(table.host, "host", action="tv_address")  # a double tap
    assert address_of(table) == address
    assert "pages/tv.js" in source.get(address).text
    assert "pages/overlay.js" in source.get(f"{address}?overlay").text
    assert may_watch(table, source)
    assert address.split("/")[-2] not in str([table.frames(), list(Action.objects.values())])

    table.do(table.host, "host", action="tv_address", on=False)
    table.do(table.host, "host", action="tv_address")
    assert address_of(table) != address
    assert (source.get(address).status_code, may_watch(table, source)) == (404, False)


def test_sources_that_share_cookies_show_two_tables(stream):
    tables, source = [stream(), stream()], Client()
    for table in tables:
        table.do(table.host, "host", action="tv_address")
        source.get(address_of(table))
    assert [may_watch(table, source) for table in tables] == [True, True]


def test_the_address_stays_out_of_the_log():
    record = logging.makeLogRecord({"msg": "Internal Server Error: /stream/0123abcd/"})
    HideSecretPaths().filter(record)
    assert record.getMessage() == "Internal Server Error: /stream/…/"


def test_a_viewer_who_is_a_minute_and_a_half_behind_can_bet(casino, stream):
    table = stream()
    table.do(table.host, "host", action="configure", pace="speed", betting_seconds=120)
    opened = table.until("betting")
    assert (opened["ends_at"] - opened["at"], opened["terms"]["step_ms"]) == (120_000, 600)
    casino.time.now += 90_000
    table.look()
    table.bet(table.fan, player=10)


@pytest.mark.parametrize("seconds", [0, 121, -5, 2.5, "60"])
def test_any_other_time_to_bet_is_refused(stream, seconds):
    table = stream()
    assert table.refusal(table.host, "host", action="configure", betting_seconds=seconds) == "bad_request"
    assert table.row.betting_seconds == 15


@pytest.mark.parametrize(
    ("settings", "span_ms"),
    [
        ({}, 30_000),
        ({"style": "big", "format": "party", "tournament_rounds": 4, "sits_out": True}, 30_000),
        ({"format": "evening", "minutes": 30}, 6000),
    ],
)
def test_the_host_holds_both_hands_once_the_bets_are_locked(stream, settings, span_ms):
    table = stream(**settings)
    table.do(table.host, "host", action="add_computer")
    table.do(table.host, "host", action="squeeze")
    table.do(table.host, "host", action="start")
    table.until("betting")
    table.bet(table.fan, player=500)
    for hand in ("player", "banker", "player", "banker"):
        turn = table.until("turn")
        assert (turn["player"], turn["hand"], turn["span_ms"]) == (table.host.pk, hand, span_ms)
        table.do(table.host, "show")
    told = [(step.frame["type"], list(step.private)) for step in table.steps("locked", "turn")]
    assert told[0][0] == "locked"
    assert told[1:] == [("turn", [str(table.host.pk)])] * 4


def test_the_switch_makes_a_mini_table_big_from_the_next_hand(stream):
    table = stream()
    table.until("betting")
    table.do(table.host, "host", action="squeeze")
    table.until("result")
    assert table.frames("turn") == []
    assert table.until("betting")["terms"]["style"] == "big"


def test_the_bettors_hold_the_cards_of_a_host_who_is_away_or_idle(stream):
    table = stream(style="big")
    table.do(table.host, "host", action="squeeze")

    def first_holder():
        table.until("betting")
        table.bet(table.fan, player=10)
        holder = table.until("turn")["player"]
        if holder == table.fan.pk:
            table.do(table.fan, "show")
            table.until("turn")
            table.do(table.fan, "show")
        table.until("result")
        return holder

    table.present = {table.fan}
    assert first_holder() == table.fan.pk
    table.present = {table.fan, table.host}
    assert [first_holder(), first_holder()] == [table.host.pk, table.fan.pk]
    table.do(table.host, "host", action="squeeze")
    assert first_holder() == table.host.pk


def test_a_new_game_forgives_idle_holders(stream):
    table = stream(style="big", tournament_rounds=1)
    table.do(table.host, "host", action="start")
    table.until("betting")
    table.bet(table.fan, player=10)
    table.until("result")
    table.until("table")
    assert table.state.idle_holders == {table.fan.pk}
    table.do(table.host, "host", action="play_again")
    assert table.state.idle_holders == set()


def test_in_chemin_de_fer_the_players_keep_the_cards(stream):
    table = stream(style="chemin")
    assert table.ask(table.host, "host", action="squeeze")["reason"] == "players_hold_cards"
