"""A private table on the test's clock, with its host and guests."""

from table.services.tables import invitations


class Evening:
    def __init__(self, casino, *guests, host="Host", **settings):
        """Each person is a nickname, or a player who has joined already."""
        self.people = [casino.join(who)[0] if isinstance(who, str) else who for who in (host, *guests)]
        self.host = self.people[0]
        self.table = casino.at(invitations.host_table(self.host, **{"name": "Friday", **settings}))
        for guest in self.people[1:]:
            invitations.enrol(self.table.pk, guest)

    def _ask(self, action, player, by, fields):
        return self.table.ask(by or self.host, "host", action=action, player=player and player.pk, **fields)

    def order(self, action, player=None, by=None, **fields):
        answer = self._ask(action, player, by, fields)
        assert answer["type"] == "ack", answer
        return answer

    def reason(self, action, player=None, by=None, **fields):
        """Why it is refused: the reason, or else the code. None if it is carried out."""
        answer = self._ask(action, player, by, fields)
        return answer.get("reason", answer.get("code"))
