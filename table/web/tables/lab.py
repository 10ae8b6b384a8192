"""The lab. It runs in the browser, and needs no nickname."""

import msgspec
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from table.game.styles.base import fresh_odds
from table.game.terms import Terms


def page(request: HttpRequest) -> HttpResponse:
    odds = fresh_odds(terms := Terms(side_bets=()))
    exact = {hand: {"edge": float(odds[hand].edge), "win": float(odds[hand].win)} for hand in ("player", "banker")}
    return render(request, "lab/lab.html", {"terms": msgspec.to_builtins(terms), "exact": exact})
