import asyncio

from table.web.turns import MOST_AHEAD_OF_A_NEWCOMER, Turns


async def test_visitors_go_ahead_of_a_newcomer_but_not_for_ever_and_leavers_cost_no_turn():
    turns, order = Turns(1), []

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
