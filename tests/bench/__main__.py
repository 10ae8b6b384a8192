"""make bench. To run some of them: make bench ARGS="cards bursts" """

import argparse
import os
import platform
import resource

from tests.bench import betting, broadcasts, door, endurance, full_tables, page
from tests.bench.rig import Rig

BENCHMARKS = {
    benchmark.__name__: benchmark
    for benchmark in (
        door.one_guest,
        door.crowded_door,
        door.slow_link,
        broadcasts.cards,
        broadcasts.cards_against_bun,
        full_tables.bettors,
        full_tables.party,
        full_tables.computer_tables,
        betting.bursts,
        betting.card_during_burst,
        betting.settling,
        broadcasts.reconnect_storm,
        broadcasts.idle_memory,
        broadcasts.spectator_bytes,
        broadcasts.many_tables,
        betting.million,
        broadcasts.two_processes,
        endurance.recovery,
        endurance.odds,
        page.page_speed,
        page.page_memory,
        endurance.soak,
    )
}

parser = argparse.ArgumentParser()
parser.add_argument("names", nargs="*", help=f"default: all of {', '.join(BENCHMARKS)}")
parser.add_argument("--smoke", action="store_true", help="tiny sizes, whose figures mean nothing")
options = parser.parse_args()
if unknown := set(options.names) - BENCHMARKS.keys():
    parser.error(f"there is no benchmark {unknown.pop()}")
most_files = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
resource.setrlimit(resource.RLIMIT_NOFILE, (min(most_files, 65536), most_files))
print(f"{os.cpu_count()} cores, {platform.machine()}, Python {platform.python_version()}")
for name in options.names or BENCHMARKS:
    print(f"\n{name}: {BENCHMARKS[name].__doc__}", flush=True)
    with Rig(options.smoke) as rig:
        BENCHMARKS[name](rig)
