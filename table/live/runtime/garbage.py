"""Makes full garbage collections rare. Each walks every socket's objects, and stops the tables meanwhile."""

import asyncio
import gc
import sys

LOOK_SECONDS = 2
GROWTH = 1.4
NEVER = 2**30


async def collect_when_grown() -> None:
    """Python goes by how many objects have outlived a few collections, as every queued bet does, freed since or not."""
    gc.freeze()  # what is loaded by now lives for ever
    gc.set_threshold(5000, 5, NEVER)
    least = sys.getallocatedblocks()
    while True:
        await asyncio.sleep(LOOK_SECONDS)
        blocks = sys.getallocatedblocks()
        if blocks > GROWTH * least:
            gc.collect()
            least = sys.getallocatedblocks()
        else:
            least = min(least, blocks)
