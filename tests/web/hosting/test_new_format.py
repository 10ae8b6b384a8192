"""The recipe in docs/internals/development.md: a format needs a class, its words and one line of registration."""

from table.game.formats import registry
from table.game.formats.base import Format, Next
from table.game.frames import parts
from table.models import Player, Table
from table.rules.bets import translatable
from table.services.play.transactions import lock_table
from table.services.status import standings
from table.services.tables import invitations


class Race(Format):
    title = translatable("Race")
    description = translatable("The first to get ahead of the starting stack wins.")
    traits = parts.FormatTraits(ends=True)

    def between_hands(self, context, style, terms, room):
        won = max(room.balances().values()) > self.plan.stack
        return Next.END if won or self.plan.played >= self.plan.hands else Next.HAND


def test_a_registered_format_is_offered_hosted_and_played_to_its_own_end(casino, client, monkeypatch):
    monkeypatch.setitem(registry.FORMATS, "race", Race)
    assert Race.description in client.get("/host/").text
    form = {"nickname": "Host", "name": "Sprint", "format": "race", "tournament_rounds": 20, "starting_stack": 1000}
    assert client.post("/host/", form).status_code == 302
    table, host = casino.at(Table.objects.get(name="Sprint")), Player.objects.get(nickname="Host")
    (guest,) = casino.join("Guest")
    invitations.enrol(table.pk, guest)
    assert client.get(table.row.get_absolute_url()).status_code == 200
    casino.stack("9s 2c Kh 3d")
    table.do(host, "host", action="start")
    table.until("betting")
    table.bet(guest, player=100)
    table.until("result")
    table.until("table")
    assert (table.row.status, table.row.rounds_played) == ("finished", 1)
    assert standings.of_table(table.pk)["rows"][0]["nickname"] == "Guest"


def test_a_format_sees_what_its_own_transaction_has_changed(casino):
    with lock_table(casino.table().pk) as transaction:
        transaction.set(minimum=25)
        assert transaction.context.format.plan.minimum == 2500
