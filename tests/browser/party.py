"""A party tournament on the real server, with a scripted host who does not play, and scripted guests."""

import json
import time
from contextlib import ExitStack
from datetime import date, timedelta
from http.cookies import SimpleCookie
from itertools import count
from urllib.parse import urlsplit
from uuid import uuid4

from playwright.sync_api import expect
from websockets.sync.client import connect

from tests.support.chromium import PHONE, phase
from tests.support.clients import Visitor
from tests.support.processes import PATIENCE

_numbers = count()


class Party(ExitStack):
    """Betting stays open until everyone is ready, or until `close_betting`."""

    def __init__(self, server, hands, *, name="Winter Casino Night", step=0.05, rebuys=False, **choices):
        super().__init__()
        self.server, self.sockets, visitor = server, {}, Visitor(server, f"Host {next(_numbers)}")
        options = {"format": "party", "tournament_rounds": hands, "starting_stack": 1000, "not_playing": "on"}
        made = visitor.post("/host/", name=name, **options | choices, **({"rebuys": "on"} if rebuys else {}))
        self.path = urlsplit(made.url).path
        self.slug = self.path.split("/")[2]
        self.table = f"Table.objects.filter(slug={self.slug!r})"
        self._run(f"{self.table}.update(betting_seconds=3000, step_seconds={step})")
        self.invitation = urlsplit(visitor.json(f"/api/tables/{self.slug}/invitation/")["link"]).path
        self.host, self._hosts_browser = self._sit(visitor), visitor
        self._sit(visitor, "clock")
        self._next("clock", lambda frame: frame["type"] == "snapshot")

    def _run(self, code):
        self.server.site.shell(f"from table.models import Table\n{code}")

    def _sit(self, visitor, name=None):
        url, cookie = self.server.url, {"Cookie": visitor.cookie}
        address = f"{url.replace('http', 'ws', 1)}/ws{self.path}"
        dial = connect(address, origin=url, additional_headers=cookie, proxy=None, max_queue=None, close_timeout=0.2)
        self.sockets[name or visitor.nickname] = self.enter_context(dial)
        return visitor.nickname

    def guest(self, nickname):
        visitor = Visitor(self.server, nickname)
        visitor.get(self.invitation)
        visitor.get(self.path)
        return self._sit(visitor)

    def phone(self, people, nickname, device=PHONE, **options):
        page = people.open(self.invitation, nickname, device, **options)
        page.wait_for_selector("[data-connection=open]")
        return page

    def phone_of(self, people, guest, device=PHONE, **options):
        """A second device of a scripted guest, not yet at the table."""
        page = people.open(device=device, **options)
        cookies = SimpleCookie(self.sockets[guest].request.headers["Cookie"])
        page.context.add_cookies([{"name": "sessionid", "value": cookies["sessionid"].value, "url": people.url}])
        return page

    def _next(self, who, wanted):
        deadline = time.monotonic() + PATIENCE  # for the whole wait, since heartbeats keep coming
        while not wanted(frame := json.loads(self.sockets[who].recv(max(deadline - time.monotonic(), 0)))):
            pass
        return frame

    def do(self, who, kind, **fields):
        command = {"type": kind, "id": uuid4().hex, **fields}
        self.sockets[who].send(json.dumps(command))
        answer = self._next(who, lambda frame: frame.get("id") == command["id"])
        assert answer["type"] == "ack", answer

    def start(self):
        self.do(self.host, "host", action="start")

    def make_club(self):
        """Its page."""
        first_game = f"{date.today() + timedelta(days=3)}T20:00"
        return urlsplit(self._hosts_browser.post(f"{self.path}club/", first_game=first_game, time_zone="UTC").url).path

    def next_hand(self):
        """The id of its round, once it takes bets. Each hand is given once."""
        opening = self._next("clock", lambda frame: frame["type"] == "betting")
        self.played, self.minimum = opening["party"]["played"], opening["party"]["minimum"]
        return opening["round"]

    def play(self, hand, spots):
        """Each guest bets the minimum on their spot."""
        for guest, spot in spots.items():
            self.do(guest, "bet", round=hand, stakes={spot: self.minimum})
        for guest in spots:
            self.do(guest, "ready", round=hand)

    def until(self, stage):
        """Waits for an evening to reach it."""
        self._next("clock", lambda frame: frame.get("evening", {}).get("stage") == stage)

    def rows(self):
        return self._hosts_browser.json(f"/api/tables/{self.slug}/standings/")["rows"]

    def close_betting(self):
        self._run(
            "from table.services.play.transactions import lock_table\n"
            f"with lock_table({self.table}.get().pk) as transaction: transaction.state.due = transaction.context.now"
        )


def hand_opens(page, hands_left):
    expect(page.locator("#standing")).to_contain_text(f"{hands_left} hand")
    phase(page, "betting")
