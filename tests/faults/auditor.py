"""What each player should own, from acknowledged commands and shown cards. It imports nothing of the product."""

from collections import Counter, defaultdict

START = 100_000
# A computer has no socket, so its acknowledgement is its receipt. A doubled bet gives two rows; a lost one, null.
COMPUTER_BETS = """
SELECT p.id, b.stakes FROM table_player p
JOIN table_receipt r ON r.player_id = p.id AND r.command_id = 'bet round {round:d} turn None'
LEFT JOIN table_bet b ON b.player_id = p.id AND b.round_id = {round:d}
WHERE p.way != ''
"""


def points(cards):
    return sum("A23456789".find(card[0]) + 1 for card in cards) % 10


def profit_per_hundred(spot, player, banker, terms):
    p, b = points(player), points(banker)
    pairs = [hand[0][0] == hand[1][0] for hand in (player, banker)]
    twins = sum(hand[0] == hand[1] for hand in (player, banker))
    if spot in ("player", "banker") and p == b:
        return 0
    if spot.endswith("_bonus"):
        mine, lead = (player, p - b) if spot == "player_bonus" else (banker, b - p)
        if len(mine) == 2 and points(mine) > 7 and lead >= 0:
            return 100 if lead else 0
        return {4: 100, 5: 200, 6: 400, 7: 600, 8: 1000, 9: 3000}.get(lead, -100)
    dragon = b > p and b == 7 and len(banker) == 3
    banker_pays = {"commission": 95, "no_commission": 50 if b == 6 else 100, "ez": 0 if dragon else 100}
    wins, profit = {
        "player": (p > b, 100),
        "banker": (b > p, banker_pays[terms["commission"]]),
        "tie": (p == b, 100 * terms["tie_pays"]),
        "player_pair": (pairs[0], 1100),
        "banker_pair": (pairs[1], 1100),
        "either_pair": (any(pairs), 500),
        "perfect_pair": (twins, 20_000 if twins == 2 else 2500),
        "big": (len(player + banker) > 4, 54),
        "small": (len(player + banker) == 4, 150),
        "lucky_6": (b > p and b == 6, 2000 if len(banker) == 3 else 1200),
        "dragon_7": (dragon, 4000),
        "panda_8": (p > b and p == 8 and len(player) == 3, 2500),
    }[spot]
    return profit if wins else -100


class Auditor:
    """Feed it each command the first time that it is acknowledged, in order, and every step."""

    def __init__(self, computers=()):
        self.computers, self.computer_bets = computers, 0
        self.worth = defaultdict(lambda: START)  # chips in hand, on the felt and in a bank
        self.bets = defaultdict(lambda: defaultdict(list))
        self.covers = defaultdict(dict)
        self.rounds = {}
        self.results = 0

    def acknowledged(self, player, command):
        kind, number = command["type"], command.get("round")
        if kind == "bet":
            self.bets[number][player].append(command["stakes"])
        elif kind in ("undo", "clear"):
            del self.bets[number][player][-1 if kind == "undo" else 0 :]
        elif kind == "cover":
            self.covers[number][player] = command["amount"]
        elif kind == "banco":
            self.covers[number] = {player: "all"}
        elif kind == "refill":
            self.worth[player] = START

    def computers_bet(self, number, rows):
        """Just before the lock, with the rows of COMPUTER_BETS."""
        for player, stakes in rows:
            assert stakes, "a computer's bet was lost"
            assert not self.bets[number][player], "a computer's bet was doubled"
            self.bets[number][player].append(stakes)
            self.computer_bets += 1

    def may_own(self, player):
        """A computer that is out of chips takes a refill, at some moment before the next round."""
        return {self.worth[player], START} if self._refills(player) else {self.worth[player]}

    def _refills(self, player):
        return player in self.computers and self.worth[player] < 100

    def step(self, frame, told=()):
        kind, number = frame["type"], frame.get("round")
        if kind == "betting":
            self.worth.update(dict.fromkeys(filter(self._refills, self.computers), START))
            self.rounds[number] = {"terms": frame["terms"], "player": {}, "banker": {}}
        elif kind == "locked":
            self.rounds[number]["circle"] = frame.get("circle")
        elif kind == "card":
            assert frame["index"] not in self.rounds[number][frame["hand"]], "a card was dealt twice"
            self.rounds[number][frame["hand"]][frame["index"]] = frame["card"]
        elif kind in ("result", "cancelled"):
            played, bets, covers = self.rounds.pop(number), self.bets.pop(number, {}), self.covers.pop(number, {})
            if kind == "result":
                self.results += 1
                self._settle(played, bets, covers)

    def _settle(self, played, bets, covers):
        player, banker = ([card for _, card in sorted(played[hand].items())] for hand in ("player", "banker"))
        for who, placed in bets.items():
            for spot, amount in (item for stakes in placed for item in stakes.items()):
                self.worth[who] += amount // 100 * profit_per_hundred(spot, player, banker, played["terms"])
        if covers and points(player) != points(banker):
            sign = 1 if points(player) > points(banker) else -1
            amounts = {who: played["circle"]["bank"] if amount == "all" else amount for who, amount in covers.items()}
            for who, amount in amounts.items():
                self.worth[who] += sign * amount
            covered = sum(amounts.values())
            self.worth[played["circle"]["banker"]] -= sign * covered + (covered // 20 if sign < 0 else 0)


class PartyAuditor(Auditor):
    """For one party table. It works out for itself who is still in, and what is staked for those who do not bet."""

    def __init__(self, entrants, hands, computers=()):
        super().__init__(computers)
        self.entrants, self.hands = [*entrants, *computers], hands
        self.still_in, self.missed, self.played, self.tournaments = set(), {}, 0, 0

    def reset(self):
        self.worth.clear()
        self.still_in, self.missed, self.played = set(self.entrants), dict.fromkeys(self.entrants, 0), 0

    def acknowledged(self, player, command):
        super().acknowledged(player, command)
        if command["type"] == "refill":
            self.still_in.add(player)
            self.missed[player] = 0

    def _refills(self, player):
        return False

    def step(self, frame, told=()):
        if (who := frame.get("entry", {}).get("player")) in self.computers:
            assert not self.worth[who], "a computer took a rebuy while it had chips"
            self.acknowledged(who, {"type": "refill"})
        code, stacks = frame.get("call", {}).get("code"), sorted(self.worth[who] for who in self.still_in)
        if code == "tournament_starts" or (frame["type"] == "table" and frame["table"]["status"] == "waiting"):
            self.reset()
        elif code in ("tournament_final", "tournament_play_off"):
            least = stacks[-6:][0] if code == "tournament_final" else stacks[-1]
            self.still_in = {who for who in self.still_in if self.worth[who] >= least}
        elif frame["type"] == "locked":
            self._stake_for_the_idle(self.bets[frame["round"]])
        self.tournaments += code == "tournament_over"
        super().step(frame)

    def _stake_for_the_idle(self, bets):
        minimum = START * [2, 5, 10, 20][min(4 * self.played // self.hands, 3)] // 100
        for who in self.still_in:
            self.missed[who] = 0 if bets[who] else self.missed[who] + 1
            if self.missed[who]:
                bets[who].append({"banker" if self.missed[who] < 3 else "forfeit": min(minimum, self.worth[who])})

    def _settle(self, played, bets, covers):
        player, banker = ([card for _, card in sorted(played[hand].items())] for hand in ("player", "banker"))
        for who, placed in bets.items():
            for spot, amount in sum(map(Counter, placed), Counter()).items():
                profit = -100 if spot == "forfeit" else profit_per_hundred(spot, player, banker, played["terms"])
                self.worth[who] += amount // 100 * profit // 100 * 100
        self.played += 1
        self.still_in = {who for who in self.still_in if self.worth[who]}
