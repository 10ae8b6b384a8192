"""The product with a dishonest operator. How a table cheats is its slug or, for a private one, its name."""

# ruff: noqa: E402 - the later imports need Django to be set up

import os
import sys
from pathlib import Path

import django

sys.path[0] = str(Path(__file__).resolve().parents[2])
os.environ["DJANGO_SETTINGS_MODULE"] = "table.settings"
django.setup()

from table.cli import main
from table.game import ending, flow, seeds
from table.game.formats.party import hand
from table.game.refusals import Refusal
from table.game.state import Phase, Pledge
from table.models import Round
from table.rules import fairness
from table.services.play.books import TableBooks

honest_pledge, honest_reveal = seeds.pledge, seeds.reveal
honest_fix, honest_settle, honest_deal = seeds.fix, TableBooks.settle, flow._deal
honest_close = hand.close_betting
HONEST_RESULT_STEPS = ending.RESULT_STEPS


def cheat_of(play):
    table = Round.objects.get(pk=play.id).table
    return table.name if table.is_private else table.slug


def fix(play):
    """Each cheat leaves a record that agrees with the cards, as far as it can."""
    cheat = cheat_of(play)
    if cheat == "house-seed":
        play.house_seed = "e" * 64
        play.commitment = fairness.commitment_of(play.shoe, play.number, play.house_seed)
    elif cheat == "pledges":
        play.pledges.append(Pledge(0, "f" * 64))
    elif cheat == "remaining":
        play.remaining = [0, *play.remaining[1:]]
    elif cheat == "discard":
        play.pledges[0].seed = None
    honest_fix(play)
    if cheat == "card":
        play.undealt[0] = "9s" if play.undealt[0] != "9s" else "9h"


def pledge(play, *arguments):
    if cheat_of(play) == "moved-unpledged":
        raise Refusal("pledges_full")
    honest_pledge(play, *arguments)


def reveal(context, *arguments):
    if cheat_of(context.play) == "calls-seeds-late":
        raise Refusal("reveal_late")
    honest_reveal(context, *arguments)


def settle(books, returns):
    ending.RESULT_STEPS = 10**6 if books.table.slug == "payout-lingers" else HONEST_RESULT_STEPS
    if books.table.slug.startswith("payout"):
        for by_spot in returns.values():
            by_spot["player"] += 1
    return honest_settle(books, returns)


def deal(context):
    cheat, books = cheat_of(context.play), context.books
    if cheat.startswith("moved-") and not context.play.dealt:
        [(person, stakes)] = books.backings()
        books.return_stakes([person.id])
        books.stake(person.id, {"tie": stakes["player"]})
    if cheat == "late-cancel":
        context.play.phase = Phase.BETTING
        ending.cancel(context, "operator")
    else:
        honest_deal(context)


def close_betting(context, party):
    cheat, play, books = cheat_of(context.play), context.play, context.books
    for person, _ in list(books.backings()) if cheat == "replaced bet" else ():
        books.return_stakes([person.id])
        books.ledger.players[person.id].version -= 1
    for entrant in party.still_in.values() if cheat == "early forfeit" else ():
        entrant.missed = 5
    honest_close(context, party)
    for player, stakes in play.automatic.items() if cheat == "small automatic bet" else ():
        books.return_stakes([player])
        stakes["banker"] = 100
        books.stake(player, stakes)


hand.close_betting, seeds.pledge = close_betting, pledge
TableBooks.settle, seeds.fix, seeds.reveal, flow._deal = settle, fix, reveal, deal
main()
