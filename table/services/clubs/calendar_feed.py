"""A club's games for a calendar. Each member has an address of their own, which ends if they are removed."""

from datetime import timedelta

import icalendar
from django.utils import translation
from django.utils.crypto import constant_time_compare, salted_hmac

from table.models import Club, Member
from table.services.clubs import games, wording
from table.services.clubs.schedule import Schedule
from table.services.common import clock

GAMES_AHEAD = 26
LOOKS_BACK_MS = clock.DAY_MS  # so that tonight's game does not vanish as it starts
USUAL_MINUTES = 30


def _signature(member: int) -> str:
    return salted_hmac("calendar", str(member), algorithm="sha256").hexdigest()[:32]


def path_of(member: Member) -> str:
    return f"/calendar/{member.pk}-{_signature(member.pk)}.ics"


def find(member: int, signature: str) -> Club | None:
    if not constant_time_compare(signature, _signature(member)):
        return None
    tables = Member.objects.filter(pk=member).inside().unbanned().values("table")
    return Club.objects.filter(pk__in=tables).select_related("table").first()


def write(club: Club, link: str) -> bytes:
    """Times are in UTC, so every calendar agrees with the club about when the clocks change."""
    with translation.override(club.table.shared_language):
        kind, minutes = wording.next_game(club.table)
    feed = icalendar.Calendar(version="2.0", prodid="-//Natural Nine//Club//EN")
    feed.add("x-wr-calname", icalendar.vText(club.table.name))
    feed.refresh_interval = timedelta(hours=6)
    is_recent = not club.was_called_off and club.settled_at > clock.now() - LOOKS_BACK_MS
    played = [game for game in Schedule.of(club).games(club.settled_at - 1, is_recent) if game.at == club.settled_at]
    for game in (*played, *games.upcoming(club, GAMES_AHEAD)):
        start = clock.as_datetime(game.at)
        feed.add_component(
            icalendar.Event.new(
                uid=salted_hmac("calendar event", f"{club.pk} {game.key}").hexdigest(),
                stamp=clock.as_datetime(clock.now()),
                start=start,
                end=start + timedelta(minutes=minutes or USUAL_MINUTES),
                summary=club.table.name,
                description=f"{kind}\n{link}",
                url=link,
            )
        )
    return bytes(feed.to_ical())
