"""Finished rounds and shoes: their pages, and the records that prove them."""

from typing import Any

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404, render

from table.game import view
from table.game.state import Score
from table.models import Player, Round, Shoe
from table.rules import fairness
from table.rules.bets import is_pair
from table.rules.cards import parse_cards
from table.rules.coup import Winner
from table.services.players import FORMER_PLAYER
from table.web import identity

REPLAYED = ("betting", "locked", "dealt", "card", "turn", "choice", "result", "cancelled")


def _finished_round(request: HttpRequest, round_id: str) -> Round:
    played = get_object_or_404(Round.objects.select_related("table", "shoe"), pk=round_id, ended_at__isnull=False)
    identity.require_entry(request, played.table)
    return played


def _shoe(request: HttpRequest, shoe_id: str) -> tuple[Shoe, list[dict[str, Any]]]:
    shoe = get_object_or_404(Shoe.objects.select_related("table"), pk=shoe_id)
    identity.require_entry(request, shoe.table)
    return shoe, [record for record in shoe.rounds.order_by("number").values_list("record", flat=True) if record]


def _replay(played: Round) -> list[dict[str, Any]]:
    """The steps as they were sent, but with today's nicknames: the old ones may have been changed or deleted."""
    frames = [
        frame for frame in played.steps.order_by("seq").values_list("frame", flat=True) if frame["type"] in REPLAYED
    ]
    speakers = {frame["nickname"]: frame["player"] for frame in frames if frame["type"] == "turn"}
    today = dict(Player.objects.filter(pk__in=speakers.values()).values_list("pk", "nickname"))
    for frame in frames:
        frame.update(circle=None, bettors=[])
        for part in (frame, frame.get("call", {})):
            if "nickname" in part:
                part["nickname"] = today.get(speakers.get(part["nickname"], 0), FORMER_PLAYER)
    return frames


def round_record(request: HttpRequest, round_id: str) -> HttpResponse:
    return JsonResponse(_finished_round(request, round_id).record)


def round_page(request: HttpRequest, round_id: str) -> HttpResponse:
    played = _finished_round(request, round_id)
    record = played.record or {}
    pledges = [(entry["pledge"], entry["seed"]) for entry in record["pledges"]]
    wagers = played.wagers.select_related("player").order_by("-staked", "pk")
    largest, me = list(wagers[: view.NAMED_BETTORS]), identity.player_of(request)
    context = {
        "round": played,
        "record": record,
        "steps": _replay(played),
        "key": fairness.key_of(record["commitment"], record["house_seed"], pledges),
        "missing": sum(seed is None for _, seed in pledges),
        "cards_in_shoe": sum(record["remaining"]),
        "wagers": largest + [wager for wager in wagers.filter(player=me) if wager not in largest],
    }
    return render(request, "round.html", context)


def shoe_record(request: HttpRequest, shoe_id: str) -> HttpResponse:
    shoe, records = _shoe(request, shoe_id)
    head = {"format": fairness.RECORD_FORMAT, "shoe": shoe.pk, "table": shoe.table.slug, "decks": shoe.decks}
    return JsonResponse(head | {"burn": shoe.burn, "rounds": records})


def shoe_page(request: HttpRequest, shoe_id: str) -> HttpResponse:
    shoe, records = _shoe(request, shoe_id)
    scores = tuple(
        Score(Winner(record["winner"]), is_pair(parse_cards(record["player"])), is_pair(parse_cards(record["banker"])))
        for record in records
        if record["winner"]
    )
    return render(request, "shoe.html", {"shoe": shoe, "records": records[::-1], "roads": view.roads_of(scores)})
