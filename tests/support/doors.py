"""Browsers at a private table's door."""

from table.services.play import snapshots
from tests.support.forms import FormBrowser

JSON = {"Accept": "application/json"}


class Guest(FormBrowser):
    """One who has opened the invitation."""

    def __init__(self, night, nickname=None):
        super().__init__()
        self.night, self.slug = night, night.table.slug
        self.landing = self.get(f"/i/{night.table.row.invitation}/", follow=True)
        if nickname:
            answer = self.join(nickname)
            assert answer.status_code == 200, answer.text
            self.pk = answer.json()["player"]

    def submit(self, path, **fields):
        return self.post(path, {"csrfmiddlewaretoken": self.cookies["csrftoken"].value, **fields}, headers=JSON)

    def join(self, nickname):
        return self.submit("/join/", nickname=nickname, table=self.slug)

    def at_place(self, action, **fields):
        return self.submit(f"/t/{self.slug}/place/", action=action, **fields)

    @property
    def status(self):
        answer = self.get(f"/api/tables/{self.slug}/place/").json()
        return answer["request"] or answer["state"]

    @property
    def you(self):
        return you_at(self.night.table.pk, self)


def you_at(table, browser):
    """As a new socket would be told."""
    return snapshots.admit(table, [browser.cookies["sessionid"].value], 0).greetings[0].you
