"""One transaction at one table. Holding the table's row puts bets, steps and controls in a single order."""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from itertools import chain

import msgspec

from table.game import frames, gate
from table.game.context import GameContext
from table.game.formats import registry
from table.game.frames import WireFrame, parts
from table.game.gate.table import REPLAYED
from table.game.state import Person, Phase, RoundState, encode_state
from table.game.styles import STYLES
from table.game.styles.base import Style
from table.game.terms import Terms
from table.models import Round, Table
from table.rules.bets import CHIP
from table.services.common import clock, db, events, locks, paging
from table.services.play.books import TableBooks

# How long a step is kept to repair gaps. Those that a replay shows are then packed, and the others deleted.
PASSING_STEP_MS = clock.HOUR_MS
STEPS_AT_ONCE = 1000  # within both databases' limits on parameters
GAME_SETTINGS = parts.Game.__struct_fields__


def next_game_of(table: Table) -> parts.Game:
    chosen = {name: table.next_game.get(name, getattr(table, name)) for name in GAME_SETTINGS}
    chosen["format"] = registry.full_name(chosen["format"], chosen["tournament_rounds"])
    return parts.Game(**chosen)


def table_info(table: Table) -> parts.TableInfo:
    terms, game_format = table.terms(), table.game_format
    return parts.TableInfo(
        slug=table.slug,
        name=table.name,
        style=table.style,
        status=table.status,
        terms=terms,
        pace=table.pace,
        private=table.is_private,
        host=table.host_id,
        door=table.door,
        door_locked=table.door == Table.Door.MEMBERS,
        filters_words=table.filters_words,
        pinned=table.pinned,
        ending=table.ending or None,
        next_game=next_game_of(table),
        tournament_rounds=table.tournament_rounds,
        paused_by_operator=table.paused_by_operator,
        format=table.format,
        format_traits=game_format.traits,
        starting_stack=table.starting_stack * CHIP,
        rebuys=table.rebuys,
        tournament_number=table.tournament_number,
        minutes=game_format.minutes(terms),
        heats=game_format.heats(terms),
        teams=[parts.Team(*gate.team(number, name)) for number, name in enumerate(table.teams)],
        team_rule=table.team_rule,
        logo=table.logo_url,
        sponsors=[table.picture_url(name) for name in table.sponsors],
        cohosts=table.cohosts,
        unattended=table.unattended,
        screens=len(table.screens),
        has_tv_address=bool(table.stream_key),
        cloth=table.cloth,
        language=table.language,
        hide_invitation=table.hide_invitation,
        practice=table.practice,
        requires_sign_in=table.requires_sign_in,
        club=table.is_club,
        next_start=table.next_start,
    )


class TableTransaction:
    def __init__(self, table: Table, players: Iterable[int]) -> None:
        self.table = table
        self.state = table.read_state()
        self.books = TableBooks(table, self.state)
        self.format = table.game_format
        self.context = GameContext(self.state, self.format, self.books, clock.now())
        self.bulletin = events.Bulletin(table.pk, table.house_id)
        self._was_due = self.state.due
        self._was_live = self.state.live_play
        play = self._was_live
        self._was_sealed = play if play and play.terms.sealed and play.phase is Phase.BETTING else None
        self._changed_fields: set[str] = set()
        self._renamed: dict[int, str] = {}
        self.books.load({*players, *self.style.seated_players(self.state)})

    @property
    def terms(self) -> Terms:
        """Those on which the next round of this shoe would open."""
        return self.table.terms(self.state)

    @property
    def style(self) -> Style:
        return STYLES[self.state.shoe.style if self.state.shoe else self.table.style]

    def set(self, **fields: object) -> None:
        for name, value in fields.items():
            if getattr(self.table, name) != value:
                setattr(self.table, name, value)
                self._changed_fields.add(name)
                if name in ("format", "tournament_rounds"):
                    self.format = self.context.format = self.table.game_format
                self.format.plan = self.table.plan

    def rename(self, person: Person, *, imposed: bool = False, by_host: bool = False) -> None:
        """Tells the room, and keeps the old name out of every later step."""
        self._renamed[person.id] = person.nickname
        if person.id in self.style.seated_players(self.state):
            self.style.rename(self.context, person)
        events.notify(frames.wire(frames.Renamed(*gate.person(person), imposed, by_host)), table=self.table.pk)
        events.recheck(table=self.table.pk, player=person.id)

    def announce_table(self) -> None:
        self.context.emit(frames.TableChanged(table_info(self.table)))
        self.poke()

    def poke(self) -> None:
        """Have the dealer look at the table now."""
        self.bulletin.poked = True

    def you(self, player: int) -> frames.You:
        """A player's balance, and their stakes on the round that is showing."""
        purse, position = self.books.ledger.players[player].purse, self.books.positions[player]
        automatic = self.state.play is not None and player in self.state.play.automatic
        return gate.position(purse, self.books.round_id, position.stakes, position.ready, automatic)

    def flush_books(self) -> None:
        self.bulletin.purses.update(self.books.flush())

    def save(self, *, by_dealer: bool) -> None:
        books, bulletin, table = self.books, self.bulletin, self.table
        self.flush_books()
        bulletin.stakes_changed = bool(books.changed)
        bulletin.positions = {
            player: frames.wire(self.you(player)) for player in books.changed if books.positions[player].returns is None
        }
        if early := self.context.placed_early:
            bulletin.places = {who: frames.wire(own) for who, own in self.format.own_places(self.state, early).items()}
        if self._was_live and self._was_live.is_over:
            self._close_round(self._was_live)
        if self._was_sealed and self._was_sealed.locked_at:  # a cancelled hand is played again, so it stays sealed
            db.update(Round, [{"id": self._was_sealed.id, "sealed": False}])
        bulletin.steps = self.context.steps
        for step in bulletin.steps:
            self.set(seq=table.seq + 1)
            step.frame["seq"] = table.seq
            if step.frame["type"] == "locked":
                step.private = self._final_stakes()
        self._store_steps()
        if self.state.due != self._was_due:
            self.state.due_set_at = max(self.state.due_set_at, self.context.now)  # only the dealer follows a clock back
        has_new_time = self.context.calls_dealer or self.state.due != self._was_due
        bulletin.poked = not by_dealer and (bulletin.poked or has_new_time)
        stored = encode_state(self.state)
        self.set(
            state_json=_with_names(stored, self._renamed) if self._renamed else stored,
            pokes=table.pokes + bulletin.poked,
        )
        if self._changed_fields:
            db.update(Table, [{name: getattr(table, name) for name in ("id", *sorted(self._changed_fields))}])
        if bulletin.steps or bulletin.purses or bulletin.stakes_changed or bulletin.places or bulletin.poked:
            events.publish(bulletin)

    def _store_steps(self) -> None:
        """Not by `db.insert`, which would have the database parse a crowd's private frames for each column."""
        round_id = self._was_live.id if self._was_live else self.books.round_id
        rows = []
        for step in self.context.steps:
            frame, private = (msgspec.json.encode(part).decode() for part in (gate.nameless(step.frame), step.private))
            expires_at = None if step.frame["type"] in REPLAYED else self.context.now + PASSING_STEP_MS
            rows.append((self.table.pk, step.frame["seq"], round_id, frame, private, expires_at))
        for batch in paging.batches(rows, STEPS_AT_ONCE):
            columns, marks = "table_id, seq, round_id, frame, private, expires_at", ["(%s, %s, %s, %s, %s, %s)"]
            db.run(f"INSERT INTO table_step ({columns}) VALUES {', '.join(marks * len(batch))}", *chain(*batch))

    def _final_stakes(self) -> dict[int, WireFrame]:
        """Stored with the lock for pledgers and automatic bets, so no lost event can make a payout look wrong."""
        players = {entry.player for entry in self.context.play.pledges} | self.context.play.automatic.keys()
        self.books.load(players)
        return {player: frames.wire(self.you(player)) for player in players & self.books.ledger.players.keys()}

    def _close_round(self, play: RoundState) -> None:
        totals: Counter[str] = Counter()
        returned = 0
        for position in self.books.positions.values():
            if position.returns is not None:
                totals.update(position.stakes)
                returned += sum(position.returns.values())
        Round.objects.filter(pk=play.id).update(
            ended_at=self.context.now,
            record=gate.record(play, self.table.slug),
            has_winner=bool(play.result),
            staked=totals.total(),
            returned=returned,
            expected_take=round(STYLES[play.terms.style].expected_take(play, totals)) if totals else 0,
        )
        self.books.drop_empty_wagers(play.id)
        self.set(rounds_played=self.table.rounds_played + bool(play.result))


@contextmanager
def lock_table(
    table_id: int, players: Iterable[int] = (), *, changing: Collection[int] = (), by_dealer: bool = False
) -> Iterator[TableTransaction]:
    """Lock the table, the rows of the players it is `changing`, and then the accounts of `players`.

    What happened is published once it is committed.
    """
    with db.writing():
        [table] = db.load(Table, "id = %s", table_id, lock=True)
        if changing:
            locks.players(changing)
        transaction = TableTransaction(table, players)
        yield transaction
        transaction.save(by_dealer=by_dealer)


def _with_names(stored: str, names: Mapping[int, str]) -> str:
    state = msgspec.json.decode(stored)
    gate.set_names(state, names)
    return msgspec.json.encode(state).decode()


def forget_name(table_id: int, player: int) -> None:
    """The caller holds the table's lock."""
    [table] = db.load(Table, "id = %s", table_id)
    with suppress(msgspec.DecodeError):  # a damaged state stops its own table only, whose dealer reports it
        db.update(Table, [{"id": table_id, "state_json": _with_names(table.state_json, {player: gate.FORMER_PLAYER})}])
