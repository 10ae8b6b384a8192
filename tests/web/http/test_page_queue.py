import asyncio
import threading
from functools import partial

from channels.testing import HttpCommunicator
from django.http import HttpResponse

from table.web.http import threads
from table.web.http.page_queue import MOST_AHEAD_OF_A_NEWCOMER, PageQueue
from table.web.http.password_queue import PasswordQueue


async def test_visitors_go_ahead_of_a_newcomer_but_not_for_ever_and_leavers_cost_no_turn():
    turns, order = PageQueue(1), []

    async def ask(name):
        async with turns.taken(newcomer=name == "n"):
            order.append(name)
            await asyncio.sleep(0)

    async with turns.taken(newcomer=True):
        waiting = [asyncio.create_task(ask(name)) for name in "nn" + "x" + "v" * (MOST_AHEAD_OF_A_NEWCOMER + 2)]
        await asyncio.sleep(0)
        waiting.pop(2).cancel()
    await asyncio.gather(*waiting)
    assert "".join(order) == "v" * (MOST_AHEAD_OF_A_NEWCOMER - 1) + "n" + "vvv" + "n"


async def test_a_request_that_never_gets_a_thread_is_refused_undone_and_one_that_began_is_answered(monkeypatch):
    monkeypatch.setattr(threads, "THREADS", 1)
    monkeypatch.setattr(threads, "LONGEST_WAIT_SECONDS", 0.1)
    pages, go_on, begun = threads.ThreadedPages(), threading.Event(), []

    def respond(scope, *_):
        begun.append(scope["path"])
        go_on.wait(30)
        return HttpResponse()

    async def status(path):
        return (await HttpCommunicator(pages, "POST", path).get_response(30))["status"]

    monkeypatch.setattr(pages, "_respond", respond)
    slow = asyncio.create_task(status("/slow"))
    assert await asyncio.create_task(status("/refused")) == 503
    go_on.set()
    assert (await slow, await status("/next"), begun) == (200, 200, ["/slow", "/next"])


async def test_a_flood_of_sign_ins_does_not_hold_up_another_senders_password():
    queue, order = PasswordQueue(60), []
    senders = [*["flood"] * 20, "admin"]
    await asyncio.gather(*(queue.run(sender, partial(order.append, sender)) for sender in senders))
    assert order.index("admin") == 2
