"""A club's game with two dealers, on PostgreSQL and Redis, while they die and its channel hangs."""

import psycopg

from tests.support.chat_services import DISCORD, HANG, ChatServices
from tests.support.clients import guest
from tests.support.clubs import MINUTE, utc
from tests.support.moved_clock import MovedSite
from tests.support.processes import wait_for

GAME = utc("2031-03-06T20:00")
PAUSES_A_START = """
CREATE FUNCTION stall() RETURNS trigger AS
$$ BEGIN PERFORM pg_advisory_xact_lock(9); RETURN NEW; END $$ LANGUAGE plpgsql;
CREATE TRIGGER stall AFTER INSERT ON table_action FOR EACH ROW WHEN (NEW.action = 'resume') EXECUTE FUNCTION stall();
SELECT pg_advisory_lock(9)
"""


async def test_a_game_starts_once_when_its_dealer_dies_in_the_middle_of_starting_it(tmp_path, postgres, redis):
    url = postgres.new_database()
    settings = {"DATABASE_URL": url, "REDIS_URL": redis.url, "SECRET_KEY": "k" * 50}
    with (
        ChatServices() as chat,
        MovedSite(tmp_path, CHAT_MOCK=chat.url, **settings) as site,
        psycopg.connect(url, autocommit=True) as database,
    ):

        def ask(sql):
            return database.execute(sql).fetchone()[0]

        site.move_to(GAME - 30 * MINUTE)
        processes = [each.launch() for each in (site.web("--no-dealer"), site.dealer(), site.dealer())]
        web, *dealers = [each.wait_until_ready() for each in processes]
        host, ann, bo = guest(web), guest(web), guest(web)
        slug = host.post("/host/", name="Club", format="party", tournament_rounds=4).url.split("/")[4]
        host.post(f"/t/{slug}/club/", first_game="2031-03-06T20:00", time_zone="UTC", repeat="weekly")
        host.post(f"/t/{slug}/club/manage/", action="connect", address=DISCORD)
        for member in (ann, bo):
            member.get(host.json(f"/api/tables/{slug}/invitation/")["link"].removeprefix(web.url))

        chat.script = [HANG]
        site.move_to(GAME - 5 * MINUTE)
        wait_for(lambda: chat.attempts, "the notice that the table is open")
        clients = [await member.sit_at(slug) for member in (ann, bo)]
        database.execute(PAUSES_A_START)
        site.move_to(GAME)
        wait_for(lambda: ask("SELECT count(*) FROM pg_locks WHERE locktype = 'advisory' AND NOT granted"), "the start")
        starter = int(ask(f"SELECT dealer FROM table_table WHERE slug = '{slug}'").split(":")[1])
        [dying] = [dealer for dealer in dealers if dealer.popen.pid == starter]
        dying.kill()
        database.execute("SELECT pg_advisory_unlock(9)")

        for client in clients:
            opened = await client.next("betting")
            await client.do("bet", round=opened["round"], stakes={"player": 2000})
            calls = [step["call"]["code"] for step in client.of("tournament") if "call" in step]
            assert (opened["party"]["entrants"], calls) == (2, ["tournament_starts"])
        assert ask("SELECT count(*) FROM table_action WHERE action = 'resume'") == 1
        assert ann.json(f"/api/tables/{slug}/club/")["games"][0] == utc("2031-03-13T20:00")
        wait_for(lambda: chat.messages, "the notice to be tried again")
        assert ["the table is open" in text for text in chat.texts] == [True]
        assert not [each.log for each in processes if "Traceback" in each.log or "s3cret" in each.log]
