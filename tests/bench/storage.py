"""What a hand leaves in the database."""

import json
from itertools import product

from tests.bench.rig import say, verdict

MOST_KB = 40


def storage(rig):
    """What a hand of an evening with 40 bettors keeps for good, indexes included"""
    for database, compacted in product(rig.databases, (False, True)):
        call = f"weigh({rig.size(4)}, {rig.size(6)}, compacted={compacted})"
        found = json.loads(rig.site(database).shell(f"from tests.bench.kept_hands import weigh; {call}"))
        sizes = {name.removeprefix("table_"): size / 1000 for name, size in found["bytes"].items()}
        total, largest = sum(sizes.values()), sorted(sizes, key=sizes.get, reverse=True)[:7]
        label = f"{database}, {'compacted' if compacted else 'as it runs'}"
        say(f"{label}: {total:.1f} kB a hand over {found['hands']} hands; {verdict(total / MOST_KB, most=1)}")
        say(" ", ", ".join(f"{name} {sizes[name]:.1f}" for name in largest))
