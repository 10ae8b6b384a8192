"""A report's sentences and moments, in the reader's language."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from django.utils.html import escape, format_html
from django.utils.safestring import mark_safe
from django.utils.translation import gettext as _

from table.game.formats import registry
from table.game.frames import parts
from table.models import Tournament
from table.rules.bets import CHIP
from table.services.common.formats import chips_text, ordinal
from table.services.tournaments.game_rounds import FINAL
from table.services.tournaments.story.shape import Race, Win
from table.web.reports.report import Report
from table.web.shared import filters


class Sentence(NamedTuple):
    text: str
    values: dict[str, object]

    @property
    def plain(self) -> str:
        return self.text % self.values

    @property
    def html(self) -> str:
        isolated = {key: format_html('<bdi translate="no">{}</bdi>', value) for key, value in self.values.items()}
        return mark_safe(escape(self.text) % isolated)


class Moment(NamedTuple):
    title: str
    who: parts.Named | None
    figure: str
    detail: str
    number: float  # the figure, for a spreadsheet
    round: int | None = None
    side: str = ""  # if it is nobody's

    @property
    def name(self) -> str:
        return self.who.nickname if self.who else filters.spot_name(self.side)


def format_title(result: Tournament) -> str:
    return _(registry.stored_as(result.format, result.hands).title)


def game_name(number: int) -> str:
    return _("Game %(number)s") % {"number": number}


def heat_name(heat: int) -> str:
    return _("The final") if heat == FINAL else _("Heat %(number)s") % {"number": heat}


def hand_name(win: Win) -> str:
    if win.heat is None:
        return _("Hand %(hand)d") % {"hand": win.hand}
    return _("%(heat)s, hand %(hand)d") % {"heat": heat_name(win.heat), "hand": win.hand}


def winners_sentence(winners: Sequence[parts.Named], count: int) -> Sentence:
    if not count:
        return Sentence(_("Nobody made a bet of their own, so nobody took a place."), {})
    if count == 1:
        return Sentence(_("%(name)s won."), {"name": winners[0].nickname})
    if count == 2:
        names: dict[str, object] = {"one": winners[0].nickname, "other": winners[1].nickname}
        return Sentence(_("%(one)s and %(other)s shared first place."), names)
    return Sentence(_("%(count)s players shared first place."), {"count": count})


def _how_it_was_won(report: Report) -> Sentence:
    if len(report.winners) != 1:
        return winners_sentence(report.winners, len(report.winners))
    first, *others = report.rows
    values: dict[str, object] = {"name": first.nickname, "chips": chips_text(first.chips)}
    if not others:
        return Sentence(_("%(name)s was the only player, and finished with %(chips)s chips."), values)
    if not 0 < (report.chips_of(others[0]) or 0) < first.chips:  # then chips did not decide it
        return winners_sentence([first], 1)
    values |= {"margin": chips_text(first.chips - others[0].chips), "second": others[0].nickname}
    if report.has_heats:
        return Sentence(_("%(name)s won the final with %(chips)s chips, %(margin)s more than %(second)s."), values)
    return Sentence(_("%(name)s won with %(chips)s chips, %(margin)s more than %(second)s."), values)


def lead(report: Report) -> list[Sentence]:
    sentences, teams = [_how_it_was_won(report)], report.winning_teams
    if len(teams) > 1:
        sentences.append(Sentence(_("%(count)s teams shared first place."), {"count": len(teams)}))
    elif teams:
        sentences.append(Sentence(_("The best team was %(team)s."), {"team": teams[0].name}))
    return sentences


def race_titles(report: Report) -> list[tuple[Race, str, str]]:
    """Each race, with its heading and what it measures."""
    by_chips = _("Chips after each hand")
    titled = (
        (
            report.story.race,
            _("The race for first place"),
            _("Points after each heat") if report.has_heats else by_chips,
        ),
        (report.story.final, _("The final"), by_chips),
    )
    return [(race, title, measure) for race, title, measure in titled if race]


def moments(report: Report) -> Iterator[Moment]:
    story, placed = report.story, report.placed
    if story.best_wins:
        player, win = max(story.best_wins.items(), key=lambda best: (best[1].net, -best[1].round))
        figure = filters.signed_chips(win.net)
        yield Moment(_("Biggest win"), placed[player], figure, hand_name(win), win.net / CHIP, win.round)
    if climb := story.comeback:
        figure = _("%(lowest)s to %(place)s") % {"lowest": ordinal(climb.lowest), "place": ordinal(climb.place)}
        since = _("Since heat %(step)d") if report.has_heats else _("Since hand %(step)d")
        detail = since % {"step": climb.after}
        yield Moment(_("Best comeback"), placed[climb.player], figure, detail, climb.lowest - climb.place)
    if (lead := report.longest_lead()) and story.race and lead[1] > 1 and len(placed) > 1:
        figure = _("%(count)d of %(all)d") % {"count": lead[1], "all": len(story.race.steps)}
        if len(story.race.steps) == story.race.steps[-1]:  # or only some of the hands were looked at
            detail = _("Heats ended in front") if report.has_heats else _("Hands ended in front")
            yield Moment(_("Longest in the lead"), lead[0], figure, detail, lead[1])
    if (streak := story.winning_streak) and streak.player:
        figure = _("%(count)d in a row") % {"count": streak.hands}
        yield Moment(_("Best run of bets"), placed[streak.player], figure, _("Bets won"), streak.hands)
    if (streak := story.side_streak) and streak.side:
        figure = _("%(count)d in a row") % {"count": streak.hands}
        yield Moment(_("Longest streak"), None, figure, _("Hands won"), streak.hands, side=streak.side)
