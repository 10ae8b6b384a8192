import pytest

from table.models import Member, Table, Watch
from table.services.play.transactions import lock_table
from table.services.status import listings
from table.services.tables import controls, invitations


@pytest.fixture(autouse=True)
def no_earlier_tables():
    """Seeded tests repeat the ids of tables and shoes, which a real site never does."""
    listings._listing.cache_clear()
    listings._shoe.cache_clear()


def lobby(player=None, language="en"):
    me = player and player.pk
    return listings.read([me] if me else [], [language]).lobby_of(me, language)


def listing(table):
    return next((shown for shown in lobby().tables if shown.slug == table.slug), None)


def test_a_listing_follows_its_table(casino):
    table, [ann] = casino.table(commission="ez", minimum=5), casino.join("Ann")
    casino.stack("9s 2d Kh 3c")
    assert (listing(table).about, listing(table).big) == ("Mini baccarat · 5–5,000 · EZ", ())
    table.present = {ann}
    table.until("card")
    assert (listing(table).players, listing(table).spectators, listing(table).big) == (1, 1, ())
    table.until("result")
    assert listing(table).big == ((0, 0, "player", 0),)
    with lock_table(table.pk) as transaction:
        controls.new_shoe(transaction, "test")
    table.until("shoe")
    assert listing(table).big == ()
    for control, paused in ((controls.pause, True), (controls.resume, False)):
        with lock_table(table.pk) as transaction:
            control(transaction, "test")
        assert listing(table).paused is paused
    casino.time.now += 60_000  # the process that counted them has died
    assert (listing(table).players, listing(table).spectators) == (0, 0)
    with lock_table(table.pk) as transaction:
        controls.close(transaction, "test")
    assert listing(table) is None


def test_a_shared_reading_shows_each_player_only_their_own(casino, django_assert_num_queries):
    ann, bob, cy = casino.join("Ann", "Bob", "Cy")
    party = invitations.host_table(ann, name="Party", starting_stack=50)
    invitations.enrol(party.pk, cy)
    Member.objects.filter(player=cy).update(admission="removed")
    everyone = [ann.pk, bob.pk, cy.pk]
    listings.read(everyone, ["en"])
    with django_assert_num_queries(2):
        reading = listings.read(everyone, ["en"])
    lobbies = [reading.lobby_of(player, "en") for player in (*everyone, None)]
    assert [[table.name for table in shown.tables if table.private] for shown in lobbies] == [["Party"], [], [], []]
    assert [shown.balance for shown in lobbies] == [100_000, 100_000, 100_000, None]
    assert (Watch.objects.count(), Table.objects.filter(awake=True, invitation=None).count()) == (0, 0)


def test_the_words_are_in_the_language_asked_for(casino):
    assert lobby(language="zh-hans").tables[0].about.startswith("迷你百家乐")
    assert lobby().tables[0].about.startswith("Mini baccarat")


@pytest.mark.parametrize("state", ['{"version": 999}', '{"shoe": 7}', "{"])
def test_a_table_whose_state_cannot_be_read_loses_only_its_road(casino, caplog, state):
    """The lobby is read on the pulse, so an error here would show every table as stopped, and hold back bans."""
    table = casino.table()
    Table.objects.filter(pk=table.pk).update(state_json=state)
    assert [listing(table).big for _ in range(2)] == [(), ()]
    assert [f"table {table.pk}" in message for message in caplog.messages] == [True]
