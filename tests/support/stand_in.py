"""Stands in for the server on a real page's socket, to show any crowd at any moment of a round."""

import json
import re

from table.game.formats.registry import FORMATS, stored_name
from table.game.frames import plain
from table.game.state import Score
from table.rules.bets import SIDE_SPOTS
from table.rules.coup import Winner
from tests.support import view
from tests.support.processes import wait_for

NAMES = [
    *("Mei", "Kofi", "Yuki", "Ravi", "Omar", "Lena", "Tom", "Ines", "小龙", "שרה", "🇧🇷 Zé", "Priya"),
    "Wolfgang Amadeus Mozart",
]
SIX_CARDS = {"player": ["Ah", "Td", "4c"], "banker": ["Ks", "Qh", "7d"]}  # a Dragon 7
ROUND = 900_000
PAINTED = """async () => {
  do await new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)));
  while ("loading" in document.body.dataset);
}"""


def person(number):
    nickname = NAMES[number] if number < len(NAMES) else f"Guest {number}"
    return {"player": number + 1, "nickname": nickname, "colour": number % 12, "chips": 198_750 + number * 13_700}


def stakes_of(number, side_bets):
    """The viewer, number 0, is on every spot."""
    if not number:
        return dict.fromkeys(("player", "tie", "banker", *side_bets), 2500) | {"player": 13_000}
    stakes = {
        ("player", "banker", "banker", "player", "tie")[number % 5]: (250, 1130, 35, 675, 100, 60)[number % 6] * 100
    }
    return stakes | ({side_bets[number % len(side_bets)]: 1000} if side_bets and number % 2 else {})


def crowd_frames(people, side_bets, round_id):
    everyone = [person(number) | {"stakes": stakes_of(number, side_bets)} for number in range(people)]
    totals = {}
    for spot, amount in (stake for bettor in everyone for stake in bettor["stakes"].items()):
        total = totals.setdefault(spot, {"amount": 0, "bettors": 0})
        total.update(amount=total["amount"] + amount, bettors=total["bettors"] + 1)
    named = {"bettors": everyone[:20], "latest": everyone[20:][-6:], "ready": [2, 4]}
    present = {"players": people, "spectators": 4, "people": [person(number) for number in range(min(people, 20))]}
    return {
        "stakes": {"type": "stakes", "round": round_id, "totals": totals, **named},
        "present": {"type": "present", **present},
    }


def circle_of(people):
    seats = [person(number) | {"leaving": False, "warning": None} if number < people else None for number in range(9)]
    covers = [{"player": number + 1, "amount": number * 2500} for number in range(1, min(people, 9))]
    roles = {"banker": 1, "punter": min(people, 9), "shoe_at": 0, "stage": "cover"}
    return {"seats": seats, "waiting": [], "unseated": [], "bank": 150_000, "given_up": 0, "covers": covers, **roles}


def format_fields(name):
    """What a snapshot's `table` says of this format."""
    return {"format": stored_name(name), "format_traits": plain(FORMATS[name].traits)}


def shown(hands):
    return [{"hand": hand, "index": at, "card": card} for hand, cards in hands.items() for at, card in enumerate(cards)]


class StandIn:
    """Takes over the page's socket. The server's own first snapshot is the pattern for those that it makes."""

    def __init__(self, page, path):
        self.page, self.sent, self.pattern, self.snapshot = page, [], None, None
        page.route_web_socket(re.compile("/ws/"), self._connect)
        page.route("**/api/rounds/*/", lambda route: route.fulfill(status=204))  # these rounds have no record to check
        # Its people's ids are made up, so the page may take itself for the host's.
        page.route("**/door/", lambda route: route.fulfill(json={"waiting": [], "requests": [], "removed": []}))
        page.goto(path)
        page.wait_for_selector("[data-connection=open]")

    def _connect(self, socket):
        self.socket = socket
        socket.on_message(self._hear)
        if self.pattern:
            self.send(self.snapshot)
        else:
            socket.connect_to_server().on_message(self._learn)

    def _learn(self, text):
        if not self.pattern:
            self.pattern = self.snapshot = json.loads(text)
            self.send(self.pattern)

    def _hear(self, text):
        frame = json.loads(text)
        if frame["type"] == "ping":
            self.send({"type": "pong", "n": frame["n"], "now": self.pattern["now"]})
        elif frame["type"] == "sync":
            self.send(self.snapshot)
        else:
            self.sent.append(frame)

    def send(self, frame):
        self.socket.send(json.dumps(frame))

    def tell(self, *frames):
        """Returns once the page has drawn them."""
        for frame in frames:
            self.send(frame)
        self.page.evaluate(PAINTED)

    def heard(self, *types, count=1):
        """Waits for that many commands of these types. Some are sent on a timer, after the page has been drawn."""

        def enough():
            self.tell()
            found = [frame for frame in self.sent if frame["type"] in types]
            return len(found) >= count and found

        return wait_for(enough, f"{count} of {types}")

    def show(self, moment, people, *, style="mini", side_bets=SIDE_SPOTS, hands=SIX_CARDS, winner="banker", **changes):
        """`moment` is betting, squeeze, dealing or result."""
        pattern, seated = self.pattern, style == "chemin"
        side_bets = [] if seated else list(side_bets)
        terms = pattern["table"]["terms"] | {"style": style, "side_bets": side_bets}
        number, ends_at = ROUND, pattern["now"] + 11_000
        crowd = crowd_frames(people, side_bets, number)
        mine = stakes_of(0, side_bets)
        if seated:
            mine = {}
            crowd["stakes"] |= {"totals": {}, "bettors": [], "latest": []}
        play = {"id": number, "phase": "betting", "terms": terms, "ends_at": None if seated else ends_at}
        play |= {"commitment": "0" * 64, "shoe": "shoe", "number": 47, "remaining": [8] * 52, "last_hand": False}
        play |= {"pledges": None, "cards": [], "face_down": [], "turn": None, "result": None}
        call, peeks = {"code": "place_bets"}, []
        if moment != "betting":
            play |= {"phase": "dealing", "pledges": [], "cards": shown(hands)}
            why = {"code": "banker_draws", "player": 1, "banker": 4, "third": 4}
            call = {"code": "card", "hand": "player", "rank": "Q", "third": True, "total": 5, "why": why}
        if moment == "squeeze":
            turn = {"options": ["show"], "ends_at": ends_at, "span_ms": 15_000, "hand": "banker", "number": 2}
            play |= {"cards": shown({"player": hands["player"][:2]}), "turn": person(0) | turn}
            play |= {"face_down": [{"hand": "banker", "index": index} for index in (0, 1)]}
            call = {"code": "squeeze", "hand": "banker", "nickname": NAMES[-1]}
            peeks = [{"type": "peek", "round": number, "hand": "banker", "index": 0, "cards": hands["banker"][:2]}]
        if moment == "result":
            outcome = {"winner": winner, "player_total": 5, "banker_total": 7}
            won = [winner, *(spot for spot in ("big", "dragon_7") if spot in side_bets and hands is SIX_CARDS)]
            play |= {"phase": "result", "result": outcome | {"winning_spots": won, "bettors": []}}
            call = {"code": "result", **outcome}
        scores = tuple(Score(list(Winner)[at * at % 7 % 2 + (at % 11 == 5)], False, at % 9 == 0) for at in range(46))
        self.snapshot = (
            pattern
            | crowd
            | {
                "table": pattern["table"] | {"style": style, "terms": terms},
                "round": play,
                "call": call,
                "circle": circle_of(people) if seated else None,
                "roads": view.roads_of(scores),
                "shoe_info": {"id": "shoe", "serial": 1, "style": style, "decks": 8, "cards_left": 164},
                "you": pattern["you"] and pattern["you"] | person(0) | {"stakes": mine, "balance": 104_750},
                **changes,
            }
        )
        self.tell(self.snapshot, *peeks)
