"""Lets a batch of sockets in at one table, and reads what each must be told first."""

from collections.abc import Sequence
from typing import NamedTuple

from table.game import frames, gate
from table.game.books import Purse
from table.game.context import OutgoingStep
from table.game.frames import WireFrame, parts
from table.game.readout import Readout
from table.game.state import Frame
from table.models import Step, Table, Wager
from table.services.common import db
from table.services.identity import access, signed_in
from table.services.play import betting, chat
from table.services.play.transactions import table_info
from table.services.status import holdings

MOST_MISSED_STEPS = 200


class Greeting(NamedTuple):
    admitted: bool
    player: int | None = None
    you: Frame | None = None
    peeks: Sequence[WireFrame] = ()
    barred: int | None = None  # the player who can only watch: under a ban, or with no name for a public table
    hears_talk: bool = True


class Batch(NamedTuple):
    public: Frame
    missed: list[OutgoingStep]
    greetings: list[Greeting]


def admit(table_id: int, session_keys: Sequence[str | None], since: int) -> Batch:
    """A few queries, however many sockets. `missed` are the steps after `since`, up to the snapshot."""
    with db.reading():
        table, game = holdings.game_at(table_id)
        public = gate.stored_snapshot(table.seq, table_info(table), game.public, chat.recent(table_id))
        holdings.use_todays_names(table_id, [public[name] for name in ("round", "call", "circle")])
        missed = steps_after(table_id, since, MOST_MISSED_STEPS) if table.seq > since else []
        return Batch(public, missed, _greetings(table, game, session_keys))


def _greetings(table: Table, game: Readout, session_keys: Sequence[str | None]) -> list[Greeting]:
    sessions = signed_in.sessions(session_keys)
    accounts = signed_in.accounts(sessions)
    browsers = [access.Browser(sessions.get(key or "", {}), accounts.get(key or "")) for key in session_keys]
    places = access.places_at(table, browsers)
    if table.is_private:
        players = [place.player_id if place else 0 for place in places]
    else:
        players = [browser.account.pk if browser.account else 0 for browser in browsers]
    participants = access.participants_at(table, set(players)) if any(players) else {}
    selves, peeks = _selves(table, game, participants) if participants else {}, game.peeks()
    greetings = []
    for browser, place, player in zip(browsers, places, players, strict=True):
        if not access.may_watch(table, browser.session, place):
            greetings.append(Greeting(admitted=False))
        elif player in selves:
            own = [frames.wire(peek) for peek in peeks.get(player, ())]
            greetings.append(Greeting(True, player, frames.plain(selves[player]), own))
        else:
            hears_talk = access.may_listen(table, browser.session, place)
            greetings.append(Greeting(admitted=True, barred=player or None, hears_talk=hears_talk))
    return greetings


def _selves(table: Table, game: Readout, participants: dict[int, access.Participant]) -> dict[int, parts.Self]:
    purses = db.run(
        "SELECT player_id, balance, version, (SELECT id FROM table_wager w WHERE w.player_id = a.player_id"
        " AND table_id = %s AND returned IS NOT NULL ORDER BY round_id DESC LIMIT 1)"
        " FROM table_account a WHERE house_id + 0 = %s AND player_id IN %s",
        *(table.pk, table.house_id, participants),
    )
    settled = [wager for *_, wager in purses if wager]
    last = {wager.player_id: wager.settlement for wager in db.load(Wager, "id IN %s", settled)} if settled else {}
    play = game.public.round
    wagers = db.load(Wager, "round_id = %s AND player_id IN %s", play.id, participants) if play else []
    current = {wager.player_id: (wager.stakes, wager.ready) for wager in wagers}
    refill_below, places = betting.refill_below(table), game.own_places(participants)
    points, selves = game.own_points(participants), {}
    for player, balance, version, _ in purses:
        who, (stakes, ready) = participants[player], current.get(player, ({}, False))
        selves[player] = gate.own_view(
            who.person,
            gate.position(
                Purse(balance, version), play.id if play else None, stakes, ready, game.was_staked_for(player)
            ),
            last=last.get(player),
            muted=who.muted,
            playing=who.playing,
            sits_out=who.sits_out,
            refill_below=refill_below,
            team=None if who.person.team is None else table.teams[who.person.team],
            place=places.get(player),
            points=points.get(player),
            backing=game.backed_by(player),
        )
    return selves


def steps_after(table: int, seq: int, most: int) -> list[OutgoingStep]:
    stored = Step.objects.filter(table=table, seq__gt=seq).order_by("seq").values_list("frame", "private")
    steps = [
        OutgoingStep(frame, {int(player): told for player, told in private.items()}) for frame, private in stored[:most]
    ]
    holdings.use_todays_names(table, [step.frame for step in steps])
    return steps
