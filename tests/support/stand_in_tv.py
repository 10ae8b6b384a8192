"""Stands in for the server on a TV's socket, to show any stage of a party with any crowd."""

from table.game.gate.evening import team
from tests.browser.steps import stop_the_clock
from tests.support.stand_in import NAMES, ROUND, SIX_CARDS, StandIn, format_fields, person

HANDS, FINAL_FROM = 14, 11
PAIRS = ["player_pair", "banker_pair"]
LAID_OUT = "() => document.querySelector('#scene').offsetWidth === document.querySelector('.felt').offsetWidth"
INVITATION = {"link": "http://192.168.1.20:8000/i/abc/", "code": "8P1KSV", "address": "192.168.1.20:8000/code"}

PICTURE = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 20 9"><circle cx="5" cy="4.5" r="4" fill="#c33"/></svg>'
TEAMS = ["Finance", "Design", "Research and Development", "法务", "Support", "Sales", "Legal"]


def guest(number):
    return person(number) | {"computer": number % 9 == 4}


def ranking(people, *, places=None, still_in=None, backers=False):
    """`places` are those of the first rows; the rest follow one by one."""
    rows = []
    for number in range(people):
        place = places[number] if places and number < len(places) else number + 1
        out = None if still_in is None or number < still_in else "broke" if number % 4 == 3 else "cut"
        fans = [guest(12 - number % 12 + fan) for fan in range(0 if out or not backers else (5, 1, 2, 0)[number % 4])]
        row = {"place": place, "chips": 0 if out == "broke" else max(1_257_200 // place // 100 * 100, 100), "out": out}
        row |= {"moved": (0, 2, -1, 13, -10)[number % 5], "muted": False, "playing": True, "points": 0, "team": None}
        rows.append(guest(number) | row | {"backers": len(fans) * (1 + (len(fans) == 5)), "backed_by": fans})
    return rows


def open_bets(rows, deciding):
    bettors, totals = [], {}
    for number, row in enumerate(rows):
        amount = row["chips"] if number % 3 == 1 else row["chips"] // 200 * 100
        stakes = {("banker", "player", "banker", "banker", "player")[number % 5]: amount}
        stakes |= {"tie": 20_000} if number % 6 == 5 else {"player_pair": 5000} if number % 6 == 2 else {}
        bettors.append(guest(number) | {"chips": row["chips"], "stakes": stakes, "automatic": number % 6 == 3})
        for spot, stake in stakes.items():
            total = totals.setdefault(spot, {"amount": 0, "bettors": 0})
            total.update(amount=total["amount"] + stake, bettors=total["bettors"] + 1)
    bettors.sort(key=lambda bettor: -sum(bettor["stakes"].values()))
    leaders = {"leader": guest(0), "if_player": guest(12 if len(rows) > 12 else 1), "if_banker": guest(0)}
    return {"totals": totals, "bettors": bettors[:20], "deciding": deciding, **leaders}


class StandInTv(StandIn):
    """The page's clock moves only through `wait`."""

    def __init__(self, page):
        self.rows, self.holding = [], False
        page.route("**/api/tables/*/standings/", lambda route: route.fulfill(json={"rows": self.rows}))
        page.route("**/api/tables/*/invitation/", lambda route: route.fulfill(json=INVITATION))
        page.route("**/pictures/*", lambda route: route.fulfill(body=PICTURE, content_type="image/svg+xml"))
        page.clock.install()
        super().__init__(page, "/t/main/tv/")
        stop_the_clock(page)

    def tell(self, *frames):
        if not self.holding:
            for frame in frames:
                self.send(frame)
            self.page.wait_for_function(LAID_OUT)

    def wait(self, seconds):
        """With heartbeats, so that the page does not give up on the link."""
        while seconds > 0:
            self.page.clock.fast_forward(int(min(seconds, 5) * 1000))
            self.tell({"type": "heartbeat", "seq": self.snapshot["seq"], "now": self.pattern["now"], "waiting": False})
            seconds -= 5

    def step(self, kind, **fields):
        self.snapshot["seq"] += 1
        self.tell({"type": kind, "seq": self.snapshot["seq"], "at": self.pattern["now"], **fields})

    def set_table(self, **changes):
        self.snapshot["table"] |= changes
        self.step("table", table=self.snapshot["table"])

    def stage(self, moment, rows, *, played=3, stage="opening", placed=0, call=None, party=True, **table):
        """`moment` is waiting, betting, locked, dealing or result. `table` changes the table's own fields."""
        self.wait(1)  # the page leaves a gap between fetches of the standings
        self.holding, self.rows = True, rows
        self.show("betting" if moment in ("waiting", "locked") else moment, len(rows), side_bets=PAIRS, hands=SIX_CARDS)
        self.holding, snapshot = False, self.snapshot
        snapshot["table"] |= {"name": "Winter Casino Night", "private": True, "tournament_rounds": HANDS, "minutes": 7}
        snapshot["table"] |= format_fields("party" if party else "rounds")
        snapshot["table"] |= {"status": "waiting" if moment == "waiting" else "open", **table}
        snapshot["standings"] = {"type": "standings", "played": played, "members": len(rows), "rows": rows[:20]}
        snapshot["standings"] |= {"teams": [], "heat_winners": [], "draws": []}
        snapshot["evening"] = None
        snapshot["standings"]["final"] = snapshot["table"]["status"] == "finished"
        if party:
            snapshot["table"] |= {"rebuys": True}
            self._make_party(moment, [row for row in rows if not row["out"]], played, stage, placed)
        if moment == "waiting":
            snapshot |= {"round": None, "call": None, "party": None}
        if call:
            snapshot["call"] = {"code": call}
        self.tell(snapshot)

    def evening(self, moment, stage, people, *, heat=5, teams=0, sponsors=0, **changes):
        """`stage` is the evening's own, of eleven heats. With sponsors it has a logo too."""
        rows = ranking(people, still_in=6 if stage in ("final", "over") else None)
        for number, row in enumerate(rows):
            row |= {"points": max(1412 - 13 * number, 1), "heat_points": 100 - number * 7 % 100}
            row |= {"finalist": number < 5 or number == min(people, 9) - 1, "heat_place": row["place"]}
            row["team"] = TEAMS[number % teams] if teams else None
        pictures = [f"/t/main/pictures/{number}" for number in range(sponsors)]
        placings = [
            dict(zip(("name", "colour", "mark"), team(number, name), strict=True))
            | {"place": number + 1, "score": 128 - 47 * number, "gain": 3, "members": 9}
            for number, name in enumerate(TEAMS[:teams])
        ]
        table = format_fields("evening") | {"minutes": 60, "heats": 11, "teams": placings, "sponsors": pictures}
        self.stage(moment, rows, **table | {"logo": next(iter(pictures), None)} | changes)
        snapshot, now = self.snapshot, self.pattern["now"]
        snapshot["standings"] |= {"teams": placings, "heat_winners": rows[-1:]}
        snapshot["standings"]["heats_played"] = heat - (stage == "heat")
        if moment != "waiting":
            snapshot["party"] |= {"hands": 8, "final_from": 8, "cut": None, "rebuys_open": False}
            snapshot["evening"] = {"stage": stage, "heat": heat, "heats": 11, "stopped_at": None, "late_stack": 0}
            snapshot["evening"] |= {"final_at": now + 1_500_000, "ends_at": now + 1_800_000}
            snapshot["evening"]["break_ends_at"] = now + 25_000
        self.tell(snapshot)

    def _make_party(self, moment, playing, played, stage, placed):
        snapshot, play = self.snapshot, self.snapshot["round"]
        play["terms"] |= {"sealed": True, "minimum": 20_000, "commission": "no_commission"}
        cut = playing[5]["chips"] if stage == "opening" and len(playing) > 6 else None
        snapshot["party"] = {"stage": stage, "hands": HANDS, "played": played, "final_from": FINAL_FROM, "cut": cut}
        snapshot["party"] |= {"minimum": 20_000, "entrants": len(self.rows), "still_in": len(playing)}
        snapshot["party"] |= {"rebuys_open": played < 4, "latecomers_open": played < 7}
        named = [row | {"stakes": {}} for row in playing[:placed]]
        sealed = {"placed": placed, "yet_to_bet": len(playing) - placed, "awaited": playing[placed:][:20]}
        snapshot["stakes"] = {"type": "stakes", "round": ROUND, "totals": {}, "ready": [], "sealed": sealed}
        snapshot["stakes"] |= {"bettors": named[:20], "latest": named[20:][-6:]}
        play["open_bets"] = open_bets(playing, played >= HANDS - 1) if moment not in ("waiting", "betting") else None
        if moment == "locked":
            play |= {"phase": "locked", "pledges": []}
            snapshot["call"] = {"code": "no_more_bets"}


def _podium(*places):
    rows = ranking(40, places=places, still_in=max(len(places), 6), backers=True)
    return lambda tv: tv.stage("result", rows, played=HANDS, stage="over", call="tournament_over", status="finished")


def _final(moment, **changes):
    rows = ranking(23, still_in=6, backers=True)
    return lambda tv: tv.stage(moment, rows, **{"played": HANDS - 1, "stage": "final"} | changes)


def _all_on_banker(tv):
    _final("locked")(tv)
    bets = tv.snapshot["round"]["open_bets"]
    for bettor in bets["bettors"]:
        bettor["stakes"] = {"banker": bettor["chips"]}
    bets["totals"] = {"banker": {"amount": sum(bettor["chips"] for bettor in bets["bettors"]), "bettors": 6}}
    tv.tell(tv.snapshot)


def _prize_draw(tv):
    tv.evening("result", "over", 78, heat=11, status="finished")
    tv.tell(tv.snapshot["standings"] | {"draws": tv.rows[11:13]})
    tv.page.clock.run_for(11_000)


LONG_NAME = "The Annual Winter Casino Night of the Riverside Rowing Club"
STAGES = {
    "nobody": lambda tv: tv.stage("waiting", []),
    "waiting-2": lambda tv: tv.stage("waiting", ranking(2), hide_invitation=True),
    "waiting-23": lambda tv: tv.stage("waiting", ranking(23)),
    "waiting-500": lambda tv: tv.stage("waiting", ranking(500), name=LONG_NAME),
    "locked-door": lambda tv: tv.stage("waiting", ranking(8), door_locked=True),
    "first-hand": lambda tv: tv.stage("betting", ranking(23, places=[1] * 23), played=0, placed=3, name=LONG_NAME),
    "betting-500": lambda tv: tv.stage("betting", ranking(500), placed=310),
    "before-the-cut": lambda tv: tv.stage("betting", ranking(40, still_in=31, backers=True), played=10, placed=26),
    "turned-up": lambda tv: tv.stage("locked", ranking(40), played=8),
    "dealing-500": lambda tv: tv.stage("dealing", ranking(500)),
    "result": lambda tv: tv.stage("result", ranking(40), played=8),
    "the-cut": _final("result", played=FINAL_FROM, call="tournament_final"),
    "final-betting": _final("betting", placed=4),
    "final-hand": _final("locked"),
    "all-on-banker": _all_on_banker,
    "final-cards": _final("dealing"),
    "play-off": lambda tv: tv.stage(
        "result", ranking(9, places=[1, 1], still_in=2), played=HANDS, stage="play_off", call="tournament_play_off"
    ),
    "podium": _podium(1, 2, 3),
    "long-names": lambda tv: tv.stage(
        "result",
        [row | {"nickname": NAMES[-1]} for row in ranking(6, places=[1, 2, 2])],
        played=HANDS,
        stage="over",
        status="finished",
    ),
    "23-second": _podium(1, *[2] * 23),
    "shared-first": _podium(1, 1, 3, 3, 3),
    "all-level": _podium(*[1] * 40),
    "paused": lambda tv: tv.stage("result", ranking(23), status="paused"),
    "closed": lambda tv: tv.stage("result", ranking(23), status="closed"),
    "evening-waiting": lambda tv: tv.evening("waiting", "heat", 23, teams=5, sponsors=5, name=LONG_NAME),
    "heat": lambda tv: tv.evening("betting", "heat", 78, teams=5, sponsors=1, name=LONG_NAME),
    "break": lambda tv: tv.evening("result", "break", 13),
    "break-alone": lambda tv: tv.evening("result", "break", 1, heat=1),
    "break-sponsored": lambda tv: tv.evening("result", "break", 78, teams=7, sponsors=5, name=LONG_NAME),
    "last-break": lambda tv: tv.evening("result", "break", 13, heat=11, teams=5, sponsors=2),
    "evening-podium": lambda tv: tv.evening("result", "over", 78, heat=11, teams=5, sponsors=1, status="finished"),
    "prize-draw": _prize_draw,
    "open-tournament": lambda tv: tv.stage("betting", ranking(13), party=False, played=HANDS - 1),
    "public-table": lambda tv: tv.show("result", 1000),
    "squeeze": lambda tv: tv.show("squeeze", 3, style="big"),
    "chemin": lambda tv: tv.show("dealing", 9, style="chemin"),
}
