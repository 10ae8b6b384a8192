"""What a hand leaves in the database."""

import json

from tests.bench.rig import say, verdict

MOST_KB = 40


def storage(rig):
    """What a hand of an evening with 40 bettors keeps for good, indexes included"""
    for database in rig.databases:
        call = f"from tests.bench import kept_hands; kept_hands.weigh({rig.size(4)}, {rig.size(6)})"
        for how, found in json.loads(rig.site(database).shell(call)).items():
            sizes = {name.removeprefix("table_"): size / 1000 for name, size in found["bytes"].items()}
            total, largest = sum(sizes.values()), sorted(sizes, key=sizes.get, reverse=True)[:7]
            say(f"{database}, {how}: {total:.1f} kB over {found['hands']} hands; {verdict(total / MOST_KB, most=1)}")
            say(" ", ", ".join(f"{name} {sizes[name]:.1f}" for name in largest))
