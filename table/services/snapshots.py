"""Lets a batch of sockets in at one table, and reads what each must be told first."""

from collections.abc import Sequence
from typing import NamedTuple

from django.contrib.sessions.backends.db import SessionStore
from django.contrib.sessions.models import Session
from django.db.models import OuterRef, Subquery
from django.utils import timezone
from msgspec.structs import asdict

from table.game import frames, gate
from table.game.desk import Step
from table.game.frames import WireFrame, parts
from table.game.state import Frame
from table.models import Account, Player, Table, Wager
from table.services import access, betting, chat, clock, db, holdings, news
from table.services.sitting import describe
from table.services.stakes import stakes_frame as stakes_frame

MOST_MISSED_STEPS = 200


class Entry(NamedTuple):
    admitted: bool
    player: int | None = None
    you: Frame | None = None
    peeks: Sequence[WireFrame] = ()


class Admission(NamedTuple):
    public: Frame
    missed: list[Step]
    entries: list[Entry]


def admit(table_id: int, session_keys: Sequence[str | None], since: int) -> Admission:
    """A few queries, however many sockets. `missed` are the steps after `since`, up to the snapshot."""
    with db.reading():
        table = Table.objects.get(pk=table_id)
        game = table.public_state()
        public = {
            "type": "snapshot",
            "seq": table.seq,
            "now": clock.now(),
            "table": describe(table),
            **frames.plain(game),
            "chat": chat.recent(table_id),
        }
        holdings.use_todays_names([public[name] for name in ("round", "call", "circle")])
        missed = news.steps_after(table_id, since, MOST_MISSED_STEPS) if table.seq > since else []
        return Admission(public, missed, _entries(table, game.round, session_keys))


def _entries(table: Table, play: parts.Round | None, session_keys: Sequence[str | None]) -> list[Entry]:
    stored = Session.objects.filter(pk__in=[key for key in session_keys if key], expire_date__gt=timezone.now())
    decode = SessionStore().decode
    sessions = {key: decode(data) for key, data in stored.values_list("pk", "session_data")}
    players = Player.objects.in_bulk([data[access.PLAYER] for data in sessions.values() if access.PLAYER in data])
    members = {m.player_id: m for m in table.members.filter(player__in=players)} if table.is_private else {}
    yous = _yous(table, play, list(players)) if players else {}
    peeks = table.peeks()
    entries = []
    for key in session_keys:
        session = sessions.get(key or "", {})
        player = players.get(session.get(access.PLAYER))
        if player and not (player.may_play and access.is_signed_in(session, player)):
            player = None
        if not access.may_watch(table, session, members.get(player.pk) if player else None):
            entries.append(Entry(admitted=False))
        elif player and player.pk in yous:
            own = [frames.wire(peek) for peek in peeks.get(player.pk, ())]
            entries.append(Entry(True, player.pk, yous[player.pk], own))
        else:
            entries.append(Entry(admitted=True))
    return entries


def _yous(table: Table, play: parts.Round | None, players: list[int]) -> dict[int, Frame]:
    standings = access.standings_at(table, players)
    settled = Wager.objects.filter(player=OuterRef("player"), table=table, returned__isnull=False).order_by("-round")
    accounts = Account.objects.filter(house=table.house_id, player__in=standings)
    purses = list(accounts.values_list("player", "balance", "version", Subquery(settled.values("pk")[:1])))
    last_wagers = Wager.objects.filter(pk__in=[wager for *_, wager in purses if wager])
    columns = last_wagers.values_list("player", "round", "stakes", "returns", "staked", "returned")
    last = {
        player: parts.Settlement(number, stakes, returns or {}, staked, returned or 0)
        for player, number, stakes, returns, staked, returned in columns
    }
    wagers = Wager.objects.filter(round=play.id, player__in=standings) if play else Wager.objects.none()
    current = {player: (stakes, ready) for player, stakes, ready in wagers.values_list("player", "stakes", "ready")}
    refill_below = betting.refill_below(table)
    party, automatic = table.party(), table.automatic_stakes()
    places = gate.own_places(party) if party else {}
    yous = {}
    for player, balance, version, _ in purses:
        stakes, ready = current.get(player, ({}, False))
        standing = standings[player]
        you = parts.Self(
            *gate.person(standing.person),
            balance=balance,
            version=version,
            stakes=stakes,
            ready=ready,
            last=last.get(player),
            muted=standing.muted,
            playing=standing.playing,
            refill_below=refill_below,
            place=parts.Place(**asdict(places[player])) if player in places else None,
            backing=party.backing.get(player) if party else None,
            automatic=player in automatic,
        )
        yous[player] = frames.plain(you)
    return yous
