"""Reference figures: exact odds, road cases and fairness vectors."""

import json

from tests.support.processes import ROOT

ODDS, ROADS, FAIRNESS = (
    json.loads((ROOT / "tests/data" / f"{name}.json").read_text()) for name in ("odds", "roads", "fairness")
)
