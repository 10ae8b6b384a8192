"""Three seats at Chemin de Fer, and a fourth person, played from a script."""

BANKER_WINS, PUNTER_WINS, TIE = "2s 9c 3h Kd", "9s 2c Kh 3d", "9s 9c Kh Kd"


class Game:
    def __init__(self, casino, **settings):
        self.casino, self.table = casino, casino.table(style="chemin", **{"minimum": 10, "maximum": 500, **settings})
        self.people = dict(zip("ABCD", casino.join("A", "B", "C", "D"), strict=True))
        self.table.present = set(self.people.values())
        for name in "ABC":
            self.table.do(self.people[name], "sit")

    def turn(self):
        if not (self.table.play and self.table.play.turn):
            self.table.until("turn")
        return self.table.play.turn

    def answer(self, name, action, chips=None):
        assert self.turn().person.nickname == name
        return self.table.ask(self.people[name], action, **({"amount": chips * 100} if chips else {})).get("code")

    def play(self, script):
        for name, action, *chips in (move.split() for move in script.split(",")):
            assert self.answer(name, action, *map(int, chips)) is None

    def coup(self, cards, script):
        self.casino.stack(cards)
        self.play(script)
        return self.table.until("result")

    @property
    def chips(self):
        return [self.table.chips(self.people[name]) for name in "ABC"] + [self.table.state.circle.bank / 100]
