"""What the lobby shows, for any number of players in two statements. It writes nothing, so it wakes no table."""

import logging
from collections.abc import Collection
from functools import lru_cache
from typing import Any, NamedTuple

import msgspec
from django.utils import translation
from django.utils.translation import gettext as _

from table.game import gate
from table.game.formats import registry
from table.game.frames import parts
from table.game.frames.lobby import Listing, Lobby
from table.game.state import NewerState
from table.models import Table
from table.models.tables import PACES
from table.rules.bets import CHIP, Commission
from table.services.common import db, table_names
from table.services.common.formats import chips_text
from table.services.status import presence

logger = logging.getLogger(__name__)


class _Row(NamedTuple):
    id: int
    slug: str
    name: str
    style: str
    minimum: int
    maximum: int
    commission: str
    format: str
    practice: bool
    status: str
    betting_seconds: float
    step_seconds: float
    tournament_rounds: int
    tournament_number: int
    rounds_played: int
    # The rest are worked out.
    private: bool
    shoe: str | None
    players: int
    spectators: int


_UNSAID: dict[str, Any] = dict.fromkeys(("shoe", "rounds_played", "players", "spectators"))  # in the line of words
_WATCHING = "w.table_id = t.id AND w.expires_at BETWEEN %s AND %s"
_TABLES = f"""
SELECT {db.quoted(_Row._fields[:-4])}, invitation IS NOT NULL,
    (SELECT s.id FROM table_shoe s WHERE s.table_id = t.id ORDER BY serial DESC LIMIT 1),
    (SELECT count(DISTINCT player_id) FROM table_watch w JOIN table_visit ON watch_id = w.id WHERE {_WATCHING}),
    (SELECT coalesce(sum(spectators), 0) FROM table_watch w WHERE {_WATCHING})
FROM table_table t WHERE (invitation IS NULL OR id IN %s) AND status != %s ORDER BY t.id
"""
# A player has an account in the public pot, and one for each private table that they have been at.
_OWN = """
SELECT player_id, NULL, balance FROM table_account a WHERE player_id IN %s
    AND EXISTS (SELECT 1 FROM table_account pot WHERE pot.id = a.house_id AND pot.kind = 'public_house')
UNION ALL
SELECT owner_id, table_id, NULL FROM table_member JOIN table_table t ON t.id = table_id
    WHERE owner_id IN %s AND admission = 'inside' AND status != %s AND NOT is_club
    AND NOT (practice AND host_id = owner_id)
"""


class Listings(NamedTuple):
    listings: dict[str, dict[int, Listing]]  # by language and table; only `shown_to` says who may see which
    public: list[int]
    joined: dict[int, list[int]]
    balances: dict[int, int]

    def shown_to(self, player: int | None) -> list[int]:
        return [*self.joined.get(player or 0, ()), *self.public]

    def lobby_of(self, player: int | None, language: str) -> Lobby:
        tables = [self.listings[language][table] for table in self.shown_to(player)]
        return Lobby(tables, player, self.balances.get(player or 0))


def read(players: Collection[int], languages: Collection[str]) -> Listings:
    """Plain SQL, because an open tab has it run every few seconds, and the ORM would cost ten times as much."""
    closed = Table.Status.CLOSED.value
    own = db.run(_OWN, players, players, closed) if players else []
    private = {table for _player, table, _balance in own if table}
    unexpired = presence.unexpired()
    rows = {row[0]: _Row(*row) for row in db.run(_TABLES, *unexpired, *unexpired, private, closed)}
    joined: dict[int, list[int]] = {}
    for player, table in sorted((player, table) for player, table, _balance in own if table in rows):
        if rows[table].private:
            joined.setdefault(player, []).append(table)
    return Listings(
        {language: {table: _listing(row, language) for table, row in rows.items()} for language in languages},
        [table for table, row in rows.items() if not row.private],
        joined,
        {player: balance for player, table, balance in own if not table},
    )


@lru_cache(maxsize=2048)
def _listing(row: _Row, language: str) -> Listing:
    style, roads = _shoe(row.id, row.shoe, row.tournament_number, row.rounds_played)
    name, about = _words(row._replace(style=style or row.style, **_UNSAID), language)
    paused, road = row.status == Table.Status.PAUSED, tuple(roads.big)
    return Listing(
        row.slug, name, about, bool(row.private), paused, row.players, row.spectators, road, roads.opening_ties
    )


@lru_cache(maxsize=1024)
def _shoe(table: int, *_moment: object) -> tuple[str | None, parts.Roads]:
    """Its style and its roads. They change only with the shoe or a result, so the state is read only then."""
    [stored] = db.run("SELECT id, state_json FROM table_table WHERE id = %s", table)
    try:
        game = Table.from_db("default", ["id", "state_json"], stored).public_state()
    except (NewerState, msgspec.DecodeError) as error:  # one table must not stop the lobby, and the poller with it
        logger.error("The lobby cannot show the road of table %d: %s", table, error)
        return None, gate.roads(None)
    return game.shoe_info.style if game.shoe_info else None, game.roads


@lru_cache(maxsize=1024)
def _words(row: _Row, language: str) -> tuple[str, str]:
    kind, pace = registry.stored_as(row.format, row.tournament_rounds), PACES["speed"]
    commission, limits = kind.commission or row.commission, (row.minimum * CHIP, row.maximum * CHIP)
    with translation.override(language):
        facts = [
            _(Table(style=row.style).get_style_display()),
            _(kind.title) if kind.traits.sets_limits else "–".join(map(chips_text, limits)),
            row.practice and _("With the computer"),
            commission == Commission.EZ and "EZ",
            commission == Commission.NONE and _("No commission"),
            all(getattr(row, name) == seconds for name, seconds in pace.items()) and _("Speed"),
        ]
        return table_names.translated(row.name, is_hosted=bool(row.private and not row.practice)), " · ".join(
            fact for fact in facts if isinstance(fact, str)
        )
