"""A table's teams, and who is in which. A member's team is an index into the table's list of names."""

import random
import re
from collections import Counter
from collections.abc import Iterable, Sequence

from django.core.exceptions import ValidationError
from django.db.models import Count
from django.utils.translation import gettext as _

from table.game.gate import MOST_TEAMS
from table.game.refusals import Refusal
from table.game.state import EveningStage
from table.models import Member, Table
from table.services.common import audit_log, db, events, text
from table.services.identity import word_filter
from table.services.play.transactions import TableTransaction
from table.services.tables import controls

NAME_CHARACTERS = 24
_BETWEEN_NAMES = re.compile(r"[\n\t,;，；、]")


def clean_names(typed: Iterable[str], *, filtered: bool) -> list[str]:
    """In order, without empty ones. Two that differ only in case are one team."""
    names: dict[str, str] = {}
    for name in filter(text.is_visible, (text.tidy(each[: text.MOST_TYPED_NAME]) for each in typed)):
        if len(name) > NAME_CHARACTERS:
            raise ValidationError(
                _("A team's name can have %(most)d characters at most.") % {"most": NAME_CHARACTERS}, code="long"
            )
        if filtered and text.fold(name) not in names:
            word_filter.check_name(name)
        names.setdefault(text.fold(name), name)
    if len(names) > MOST_TEAMS:
        raise ValidationError(_("A table can have %(most)d teams at most.") % {"most": MOST_TEAMS}, code="many")
    return list(names.values())


def read_names(typed: str, *, filtered: bool, known: Sequence[str] = ()) -> list[str]:
    """One on each line, or else with commas between. A guest list may have brought a name that has a comma."""
    lines = typed.strip().splitlines()
    is_whole = len(lines) > 1 or typed.strip() in known
    return clean_names(lines if is_whole else _BETWEEN_NAMES.split(typed), filtered=filtered)


def number_of(table: Table, name: str) -> int | None:
    return next((number for number, each in enumerate(table.teams) if text.fold(each) == text.fold(name)), None)


def add(transaction: TableTransaction, actor: str, names: Sequence[str]) -> None:
    """Those that the table lacks. It raises ValidationError before it changes anything."""
    table = transaction.table
    new = clean_names((name for name in names if number_of(table, name) is None), filtered=table.filters_words)
    controls.change(transaction, actor, "add teams", teams=clean_names([*table.teams, *new], filtered=False))


def _is_under_way(table: Table) -> bool:
    return table.status in (Table.Status.OPEN, Table.Status.PAUSED) and table.game_format.traits.has_field


def replace_all(transaction: TableTransaction, actor: str, names: list[str], rule: str) -> None:
    """Members keep a team whose name stays. During a game, whose scores go by number, teams can only be added."""
    table, before = transaction.table, list(transaction.table.teams)
    if _is_under_way(table) and list(map(text.fold, names[: len(before)])) != list(map(text.fold, before)):
        raise Refusal("not_allowed", "During a game, teams can only be added at the end.", reason="teams_in_play")
    controls.change(transaction, actor, "set teams", teams=names, team_rule=rule)
    kept: dict[int | None, int | None] = {number: number_of(table, name) for number, name in enumerate(before)}
    members = table.members.exclude(team=None).values_list("pk", "team")
    db.update(Member, [{"id": pk, "team": kept[team]} for pk, team in members if kept[team] != team])
    if rule == Table.TeamRule.DEALT:
        deal_out(transaction)
    events.recheck(table=table.pk)


def _sizes(table: Table) -> Counter[int]:
    found = table.members.inside().filter(sits_out=False).exclude(team=None).values_list("team").annotate(Count("pk"))
    return Counter(dict.fromkeys(range(len(table.teams)), 0) | dict(found))


def deal_out(transaction: TableTransaction) -> None:
    """Each member with no team goes into the smallest, in a random order."""
    table = transaction.table
    if not table.teams or not (
        waiting := list(table.members.inside().filter(team=None, sits_out=False).values_list("pk", flat=True))
    ):
        return
    sizes, rows = _sizes(table), []
    random.SystemRandom().shuffle(waiting)
    for member in waiting:
        sizes[smallest := min(sizes, key=sizes.__getitem__)] += 1
        rows.append({"id": member, "team": smallest})
    db.update(Member, rows)


def deal_in_newcomers(transaction: TableTransaction) -> None:
    if transaction.table.team_rule == Table.TeamRule.DEALT:
        deal_out(transaction)


def move(transaction: TableTransaction, member: Member, name: str) -> None:
    """An empty name is no team."""
    number = number_of(transaction.table, name)
    if number is None and name:
        raise Refusal("bad_request", "This table has no such team.", reason="no_such_team")
    Member.objects.filter(pk=member.pk).update(team=number)
    events.recheck(table=transaction.table.pk, player=member.player_id)


def move_by_host(transaction: TableTransaction, actor: str, member: Member, name: str) -> None:
    move(transaction, member, name)
    audit_log.log(actor, "set team", {}, {"team": name}, table=transaction.table, player=member.player_id)


def pick(transaction: TableTransaction, member: Member, name: str) -> None:
    """Someone who has played waits for the end of the heat or party, or they could take a bad stack to a rival."""
    table, evening = transaction.table, transaction.state.evening
    is_in_break = evening is not None and evening.stage is EveningStage.BREAK
    if member.team != number_of(table, name):
        if member.team is not None and table.team_rule != Table.TeamRule.CHOICE:
            raise Refusal("not_allowed", "The host chooses the teams.", reason="teams_are_set")
        if (
            _is_under_way(table)
            and not is_in_break
            and transaction.format.has_played(transaction.state, member.player_id)
        ):
            raise Refusal("not_allowed", "You can change teams between heats, or between games.", reason="team_in_play")
    move(transaction, member, name)
