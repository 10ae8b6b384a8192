"""Lets a batch of sockets in at one table, and reads what each must be told first."""

from collections.abc import Sequence
from typing import NamedTuple

from msgspec.structs import asdict

from table.game import frames, gate
from table.game.context import OutgoingStep
from table.game.frames import WireFrame, parts
from table.game.state import Frame
from table.models import Table, Wager
from table.services.common import clock, db, events
from table.services.identity import access, signed_in
from table.services.play import betting, chat
from table.services.play.transactions import describe
from table.services.status import holdings
from table.services.status.stakes import stakes_frame as stakes_frame

MOST_MISSED_STEPS = 200


class Greeting(NamedTuple):
    admitted: bool
    player: int | None = None
    you: Frame | None = None
    peeks: Sequence[WireFrame] = ()
    banned: int | None = None  # the player who watches under a ban


class Batch(NamedTuple):
    public: Frame
    missed: list[OutgoingStep]
    entries: list[Greeting]


def admit(table_id: int, session_keys: Sequence[str | None], since: int) -> Batch:
    """A few queries, however many sockets. `missed` are the steps after `since`, up to the snapshot."""
    with db.reading():
        table, game = holdings.game_at(table_id)
        public = {
            "type": "snapshot",
            "seq": table.seq,
            "now": clock.now(),
            "table": describe(table),
            **frames.plain(game),
            "chat": chat.recent(table_id),
        }
        holdings.use_todays_names([public[name] for name in ("round", "call", "circle")])
        missed = events.steps_after(table_id, since, MOST_MISSED_STEPS) if table.seq > since else []
        return Batch(public, missed, _entries(table, game.round, session_keys))


def _entries(table: Table, play: parts.Round | None, session_keys: Sequence[str | None]) -> list[Greeting]:
    sessions = signed_in.sessions(session_keys)
    accounts = signed_in.accounts(sessions)
    by_key = {key: account.pk for key, account in accounts.items() if account.may_play}
    banned = {key: account.pk for key, account in accounts.items() if account.banned}
    players = set(by_key.values())
    members = access.members_at(table, [*players, *banned.values()]) if accounts and table.is_private else {}
    yous = _yous(table, play, list(players)) if players else {}
    peeks = table.peeks()
    entries = []
    for key in session_keys:
        session, player = sessions.get(key or "", {}), by_key.get(key or "")
        if not access.may_watch(table, session, members.get(player or banned.get(key or "", 0))):
            entries.append(Greeting(admitted=False))
        elif player and player in yous:
            own = [frames.wire(peek) for peek in peeks.get(player, ())]
            entries.append(Greeting(True, player, yous[player], own))
        else:
            entries.append(Greeting(admitted=True, banned=banned.get(key or "")))
    return entries


def _yous(table: Table, play: parts.Round | None, players: list[int]) -> dict[int, Frame]:
    standings = access.participants_at(table, players)
    purses = db.run(
        "SELECT player_id, balance, version, (SELECT id FROM table_wager w WHERE w.player_id = a.player_id"
        " AND table_id = %s AND returned IS NOT NULL ORDER BY round_id DESC LIMIT 1)"
        " FROM table_account a WHERE house_id + 0 = %s AND player_id IN %s",
        table.pk,
        table.house_id,
        standings,
    )
    settled = [wager for *_, wager in purses if wager]
    last = {w.player_id: w.settlement for w in db.load(Wager, "id IN %s", settled)} if settled else {}
    wagers = db.load(Wager, "round_id = %s AND player_id IN %s", play.id, standings) if play else []
    current = {wager.player_id: (wager.stakes, wager.ready) for wager in wagers}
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
