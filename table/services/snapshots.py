"""Lets a batch of sockets in at one table, and reads what each must be told first."""

from collections import Counter
from collections.abc import Sequence
from heapq import nlargest
from typing import NamedTuple

from django.contrib.sessions.backends.db import SessionStore
from django.contrib.sessions.models import Session
from django.db.models import OuterRef, Subquery
from django.utils import timezone

from table.game import view
from table.game.desk import Step
from table.game.state import Frame, Play
from table.models import Account, Player, Table, Wager
from table.rules.coup import Hand
from table.services import access, betting, chat, clock, db, news
from table.services.sitting import describe

MOST_MISSED_STEPS = 200


class Entry(NamedTuple):
    admitted: bool
    player: int | None = None
    you: Frame | None = None
    peeks: Sequence[Frame] = ()


class Admission(NamedTuple):
    public: Frame
    missed: list[Step]
    entries: list[Entry]


def admit(table_id: int, session_keys: Sequence[str | None], since: int) -> Admission:
    """A few queries, however many sockets. `missed` are the steps after `since`, up to the snapshot."""
    with db.reading():
        table = Table.objects.get(pk=table_id)
        state = table.read_state()
        public = {
            "type": "snapshot",
            "seq": table.seq,
            "now": clock.now(),
            "table": describe(table),
            **view.public(state),
            "chat": chat.recent(table_id),
        }
        missed = news.steps_after(table_id, since, MOST_MISSED_STEPS) if table.seq > since else []
        return Admission(public, missed, _entries(table, state.play, session_keys))


def _entries(table: Table, play: Play | None, session_keys: Sequence[str | None]) -> list[Entry]:
    stored = Session.objects.filter(pk__in=[key for key in session_keys if key], expire_date__gt=timezone.now())
    decode = SessionStore().decode
    sessions = {key: decode(data) for key, data in stored.values_list("pk", "session_data")}
    players = Player.objects.in_bulk([data[access.PLAYER] for data in sessions.values() if access.PLAYER in data])
    members = {m.player_id: m for m in table.members.filter(player__in=players)} if table.is_private else {}
    yous = _yous(table, play, list(players)) if players else {}
    entries = []
    for key in session_keys:
        session = sessions.get(key or "", {})
        player = players.get(session.get(access.PLAYER))
        if player and not (player.may_play and access.is_signed_in(session, player)):
            player = None
        if not access.may_watch(table, session, members.get(player.pk) if player else None):
            entries.append(Entry(admitted=False))
        elif player and player.pk in yous:
            peeks = [peek for hand in Hand if play and (peek := view.peek(play, player.pk, hand))]
            entries.append(Entry(True, player.pk, yous[player.pk], peeks))
        else:
            entries.append(Entry(admitted=True))
    return entries


def _yous(table: Table, play: Play | None, players: list[int]) -> dict[int, Frame]:
    standings = access.standings_at(table, players)
    settled = Wager.objects.filter(player=OuterRef("player"), table=table, returned__isnull=False).order_by("-round")
    accounts = Account.objects.filter(house=table.house_id, player__in=standings)
    purses = list(accounts.values_list("player", "balance", "version", Subquery(settled.values("pk")[:1])))
    last_wagers = Wager.objects.filter(pk__in=[wager for *_, wager in purses if wager])
    last = {
        row.pop("player"): row
        for row in map(dict, last_wagers.values("player", "round", "stakes", "returns", "staked", "returned"))
    }
    wagers = Wager.objects.filter(round=play.id, player__in=standings) if play else Wager.objects.none()
    current = {player: (stakes, ready) for player, stakes, ready in wagers.values_list("player", "stakes", "ready")}
    refill_below = betting.refill_below(table)
    yous = {}
    for player, balance, version, _ in purses:
        stakes, ready = current.get(player, ({}, False))
        yous[player] = {
            **view.person(standings[player].person),
            "balance": balance,
            "version": version,
            "stakes": stakes,
            "ready": ready,
            "last": last.get(player),
            "muted": standings[player].muted,
            "playing": standings[player].playing,
            "refill_below": refill_below,
        }
    return yous


def stakes_frame(table_id: int) -> Frame:
    """Totals per spot and the largest bettors: the same size for a hundred bettors as for ten thousand."""
    play = Table.objects.only("state_json").get(pk=table_id).read_state().play
    wagers = Wager.objects.filter(round=play.id, staked__gt=0).order_by("pk") if play else Wager.objects.none()
    rows = list(wagers.values_list("player", "staked", "stakes"))
    amounts: Counter[str] = Counter()
    bettors: Counter[str] = Counter()
    for _, _, stakes in rows:
        for spot, amount in stakes.items():
            amounts[spot] += amount
            bettors[spot] += 1
    largest = nlargest(view.NAMED_BETTORS, rows, key=lambda row: row[1])
    names = dict(Player.objects.filter(pk__in=[row[0] for row in largest]).values_list("pk", "nickname"))
    return {
        "type": "stakes",
        "round": play.id if play else None,
        "totals": {spot: {"amount": amount, "bettors": bettors[spot]} for spot, amount in amounts.items()},
        "bettors": [{"player": player, "nickname": names[player], "stakes": stakes} for player, _, stakes in largest],
    }
