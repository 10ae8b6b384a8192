"""Works a game's story out when its report is first read, and keeps it."""

import threading

import msgspec

from table.game.formats.base import HeatRow
from table.models import Tournament
from table.services.common import db
from table.services.tournaments import game_rounds
from table.services.tournaments.story import hands, races
from table.services.tournaments.story.moments import Moments
from table.services.tournaments.story.shape import Line, Race, Story

MOST_FINALISTS_DRAWN = 8

# A whole room opens the report at once. One of them works it out, and the others wait for that.
_first_reader = threading.Lock()


def heats_of(result: Tournament) -> list[list[HeatRow]]:
    return [[HeatRow(*row) for row in rows] for rows in result.heats.values_list("places", flat=True)]


def line_of(result: Tournament, race: Race, heats: list[list[HeatRow]], player: int) -> Line:
    return races.chips_line(result.table_id, race, player) if race.rounds else races.points_line(heats, player)


def story_of(result: Tournament) -> Story:
    """It takes no lock on the table: nothing that it reads changes once the game is over."""
    if result.story is None:
        with _first_reader:
            result.refresh_from_db(fields=["story"])
            if result.story is None:
                result.story = msgspec.to_builtins(_work_out(result), str_keys=True)
                with db.writing():
                    Tournament.objects.filter(pk=result.pk, story__isnull=True).update(story=result.story)
    return msgspec.convert(result.story, Story, str_keys=True)


def _work_out(result: Tournament) -> Story:
    traits, rounds, heats = result.traits, game_rounds.hands_of(result), heats_of(result)
    places = {player: place for player, place, _ in result.places}
    heat_ends = list(result.heats.values_list("ended_at", flat=True)) if traits.has_heats else None
    by_chips = races.ChipCourse(places, 0 if traits.has_heats else len(rounds), knocks_out=traits.has_field)
    moments, proved = Moments(), 0
    for hand in hands.read(rounds, heat_ends, places):
        proved += hand.is_proved
        moments.note(hand)
        if hand.heat in (None, game_rounds.FINAL):
            by_chips.note_hand(hand)

    def won_after(player: int, step: int) -> bool:
        heat, hand = moments.last_wins.get(player, (None, 0))
        return hand > step if heat is None else heat == game_rounds.FINAL or heat > step

    course: races.Course = by_chips
    if traits.has_heats:
        races.run_heats(course := races.Course(places), heats, places)
    race, final = course.race(), by_chips.race(MOST_FINALISTS_DRAWN) if traits.has_heats else None
    for each in filter(None, (race, final)):
        each.lines = {player: line_of(result, each, heats, player) for player in each.lines}
    return Story(
        checked=proved == result.hands > 0,
        race=race,
        final=final,
        finalists=by_chips.field if traits.has_heats else [],
        best_wins=moments.best_wins,
        comeback=course.comeback(won_after),
        winning_streak=moments.winning_streak,
        side_streak=moments.side_streak,
    )
