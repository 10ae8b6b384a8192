"""Finished rounds and shoes: their pages, and the records that prove them."""

from typing import Any

from django.http import HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404, render

from table.game import gate
from table.models import Round, Shoe
from table.rules import fairness
from table.services.common import db
from table.services.identity import people
from table.services.play import replays
from table.services.status import holdings
from table.services.tournaments import game_rounds
from table.web.history.wagers import remarks_on
from table.web.shared.visitor import PageRequest


def _finished_round(request: PageRequest, round_id: str) -> Round:
    played = get_object_or_404(Round.objects.select_related("table", "shoe"), pk=round_id, ended_at__isnull=False)
    request.visitor.require_entry(played.table)
    return played


def _shoe(request: PageRequest, shoe_id: str) -> tuple[Shoe, list[dict[str, Any]]]:
    shoe = get_object_or_404(Shoe.objects.select_related("table"), pk=shoe_id)
    request.visitor.require_entry(shoe.table)
    return shoe, [record for record in shoe.rounds.order_by("number").values_list("record", flat=True) if record]


def _replay(played: Round) -> list[dict[str, Any]]:
    """The steps as they were sent, with today's nicknames."""
    steps = gate.replay(replays.frames_of(played.pk))
    holdings.use_todays_names(played.table_id, steps)
    return steps


def round_record(request: PageRequest, round_id: str) -> HttpResponse:
    return JsonResponse(_finished_round(request, round_id).record)


def round_page(request: PageRequest, round_id: str) -> HttpResponse:
    played = _finished_round(request, round_id)
    record = played.record or {}
    pledges = [(entry["pledge"], entry["seed"]) for entry in record["pledges"]]
    wagers = played.wagers.order_by("-staked", "pk")
    largest, me = list(wagers[: gate.NAMED_BETTORS]), request.visitor.player_at(played.table)
    shown = largest + [wager for wager in wagers.filter(player=me) if wager not in largest]
    named = people.at(played.table_id, [wager.player_id for wager in shown])
    with db.reading():  # or the table's count of hands might not be that of its rounds
        played.table.refresh_from_db()
        stage = game_rounds.stages([(played.table, played)]).get(played.pk)
    context = {
        "round": played,
        "stage": stage,
        "record": record,
        "steps": _replay(played),
        "key": fairness.key_of(record["commitment"], record["house_seed"], pledges),
        "missing": sum(seed is None for _, seed in pledges),
        "cards_in_shoe": sum(record["remaining"]),
        "wagers": [(wager, named[wager.player_id], remarks_on(wager)) for wager in shown],
    }
    return render(request, "history/round.html", context)


def _whole_record(shoe: Shoe, records: list[dict[str, Any]]) -> dict[str, Any]:
    head = {"format": fairness.RECORD_FORMAT, "shoe": shoe.pk, "table": shoe.table.slug, "decks": shoe.decks}
    return head | {"burn": shoe.burn, "rounds": records}


def shoe_record(request: PageRequest, shoe_id: str) -> HttpResponse:
    return JsonResponse(_whole_record(*_shoe(request, shoe_id)))


def shoe_page(request: PageRequest, shoe_id: str) -> HttpResponse:
    shoe, records = _shoe(request, shoe_id)
    context = {"shoe": shoe, "records": records[::-1], "roads": gate.roads_of_records(records)}
    return render(request, "history/shoe.html", context | {"record": _whole_record(shoe, records)})
