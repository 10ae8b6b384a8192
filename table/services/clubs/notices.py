"""What a club tells its channel. Each notice is a row, written in the transaction of its cause."""

from collections.abc import Callable, Iterator

from django.utils import translation
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from table.models import Channel, Club, ClubGame, Post
from table.services.clubs import seasons, wording
from table.services.clubs.webhooks import SERVICES
from table.services.common import clock, formats
from table.services.identity import people
from table.services.tables.hosts import addresses

NEWS_MS = clock.HOUR_MS
TEST_MS = 60_000
CEREMONY_MS = 20_000  # the room hears who won before the channel does
MOST_NAMED = 3


class _Writer:
    def __init__(self, club: Club, channel: Channel) -> None:
        self.club, self._channel, self.quoted = club, channel, SERVICES[channel.service].quoted
        self.name = self.quoted(club.table.name)

    def time(self, moment: int) -> str:
        """Discord shows it in each reader's own zone."""
        return (
            f"<t:{moment // 1000}:F>" if self._channel.service == "discord" else wording.time_there(self.club, moment)
        )

    def link(self, page: str = "") -> str:
        return addresses.shareable(self._channel.origin, self.club.table.get_absolute_url() + page)

    def way_in(self, page: str = "") -> str:
        invitation = addresses.shareable(self._channel.origin, f"/i/{self.club.table.invitation}/")
        return invitation if self._channel.invites else self.link(page)

    def next_game(self) -> Iterator[str]:
        if self.club.game_at:
            yield _("Next game: %(time)s") % {"time": self.time(self.club.game_at)}


def _write(
    club: Club, kind: Post.Kind, lines: Callable[[_Writer], Iterator[str]], until: int, wait_ms: int = 0
) -> None:
    """Old news is not told, as after the server has been off."""
    channel = Channel.objects.filter(club=club, is_gone=False).first()
    if channel and until > clock.now():
        with translation.override(club.table.shared_language):
            text = "\n".join(lines(_Writer(club, channel)))
        channel.posts.create(kind=kind, text=text, send_at=clock.now() + wait_ms, expires_at=until)


def test(club: Club) -> None:
    def lines(writer: _Writer) -> Iterator[str]:
        yield _("%(club)s: this channel will hear when a game is near, when it opens, and who won.") % {
            "club": writer.name
        }
        yield from writer.next_game()

    _write(club, Post.Kind.TEST, lines, clock.now() + TEST_MS)


def near(club: Club) -> None:
    at = club.game_at or 0

    def lines(writer: _Writer) -> Iterator[str]:
        yield _("%(club)s plays soon: %(time)s") % {"club": writer.name, "time": writer.time(at)}
        if coming := club.table.members.inside().filter(coming_to=at).count():
            yield _("Coming so far: %(count)d") % {"count": coming}
        yield writer.way_in("club/")

    _write(club, Post.Kind.NEAR, lines, at)


def opened(club: Club, waits_ms: int) -> None:
    at = club.table.next_start or 0

    def lines(writer: _Writer) -> Iterator[str]:
        yield _("%(club)s: the table is open. The game starts by itself: %(time)s") % {
            "club": writer.name,
            "time": writer.time(at),
        }
        yield writer.way_in()

    _write(club, Post.Kind.OPEN, lines, at + waits_ms)


def called_off(club: Club, game_at: int) -> None:
    Post.objects.filter(channel__club=club, kind__in=(Post.Kind.NEAR, Post.Kind.OPEN), is_waiting=True).delete()

    def lines(writer: _Writer) -> Iterator[str]:
        yield _("%(club)s: there is no game on %(time)s.") % {"club": writer.name, "time": writer.time(game_at)}
        yield from writer.next_game()

    _write(club, Post.Kind.OFF, lines, game_at + NEWS_MS)


def result(club: Club, game: ClubGame) -> None:
    def lines(writer: _Writer) -> Iterator[str]:
        leaders = seasons.table_of(game.season)[:MOST_NAMED]
        named = people.at(club.pk, [*game.winners[:MOST_NAMED], *(row.player for row in leaders)])
        names = {player: writer.quoted(who.nickname) for player, who in named.items()}
        winners = [names[player] for player in game.winners[:MOST_NAMED]]
        if others := len(game.winners[MOST_NAMED:]):
            winners.append(ngettext("%(count)d other", "%(count)d others", others) % {"count": others})
        values = {"club": writer.name, "names": formats.in_sentence(winners)}
        yield (
            _("%(club)s: %(names)s won.") if len(winners) == 1 else _("%(club)s: %(names)s shared first place.")
        ) % values
        if leaders:
            yield _("The season's leaders (%(season)s):") % {"season": wording.season_name(club, game.season)}
        for row in leaders:
            yield ngettext(
                "%(place)d. %(name)s, %(points)d point", "%(place)d. %(name)s, %(points)d points", row.points
            ) % {"name": names[row.player], **row._asdict()}
        yield from writer.next_game()
        yield writer.link("club/")

    _write(club, Post.Kind.RESULT, lines, clock.now() + NEWS_MS, CEREMONY_MS)
