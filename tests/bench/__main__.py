"""make bench. To run some of them: make bench ARGS="cards bursts" """

import argparse
import os
import platform
import resource

from tests.bench import (
    alone,
    betting,
    broadcasts,
    clubs,
    door,
    endurance,
    full_tables,
    growth,
    limits,
    lobby,
    page,
    storage,
)
from tests.bench.rig import BETTORS, DATABASES, Rig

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
        full_tables.evening,
        full_tables.computer_tables,
        betting.bursts,
        betting.card_during_burst,
        betting.settling,
        broadcasts.reconnect_storm,
        broadcasts.idle_memory,
        broadcasts.spectator_bytes,
        broadcasts.many_tables,
        betting.million,
        growth.downloads,
        growth.pruning,
        storage.storage,
        limits.rude_guest,
        limits.rebuys,
        limits.closed_tables,
        clubs.sleeping_clubs,
        clubs.clubs_starting,
        clubs.old_club,
        alone.lab,
        alone.long_history,
        lobby.lobby_tabs,
        lobby.odds_panels,
        broadcasts.two_processes,
        endurance.recovery,
        endurance.odds,
        page.page_speed,
        page.page_memory,
        endurance.soak,
    )
}
ONLY_BY_NAME = ("soak",)  # it alone takes 20 minutes


def main(arguments=None):
    usual = [name for name in BENCHMARKS if name not in ONLY_BY_NAME]
    parser = argparse.ArgumentParser(epilog=f"Only by name: {', '.join(ONLY_BY_NAME)}")
    parser.add_argument("names", nargs="*", help=f"default: {', '.join(usual)}")
    parser.add_argument("--smoke", action="store_true", help="tiny sizes, whose figures mean nothing")
    parser.add_argument("--database", choices=DATABASES, help="only this one, where a benchmark compares them")
    parser.add_argument("--bettors", type=int, default=BETTORS, help="how many play in `bettors`")
    options = parser.parse_args(arguments)
    if unknown := set(options.names) - BENCHMARKS.keys():
        parser.error(f"there is no benchmark {unknown.pop()}")
    if options.bettors < 1:
        parser.error("--bettors is at least 1")
    print(f"{os.cpu_count()} cores, {platform.machine()}, Python {platform.python_version()}")
    for name in options.names or usual:
        print(f"\n{name}: {BENCHMARKS[name].__doc__}", flush=True)
        with Rig(options.smoke, [options.database] if options.database else DATABASES, options.bettors) as rig:
            BENCHMARKS[name](rig)


if __name__ == "__main__":
    most_files = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(most_files, 65536), most_files))
    main()
