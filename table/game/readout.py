"""A table's stored state, decoded once, for code that may see only what the gate lets through."""

from collections.abc import Collection, Container, Mapping, Sequence
from functools import cached_property

from table.game import frames, gate
from table.game.formats.base import Format
from table.game.frames import parts
from table.game.state import TableState


class Readout:
    def __init__(self, state: TableState, game_format: Format) -> None:
        self._state, self._format = state, game_format

    @cached_property
    def public(self) -> parts.PublicState:
        return gate.public(self._state)

    @property
    def due(self) -> int | None:
        """When the next step of the round in play should come."""
        return self._state.due if self._state.live_play else None

    def peeks(self) -> dict[int, list[frames.Peek]]:
        return gate.peeks(self._state.play)

    def was_staked_for(self, player: int) -> bool:
        return self._state.play is not None and player in self._state.play.automatic

    def must_bet(self) -> Collection[int]:
        return self._format.must_bet(self._state)

    def may_admit(self, player: int) -> bool:
        return self._format.may_admit(self._state, player)

    def may_be_granted_rebuy(self, player: int) -> bool:
        return self._format.may_be_granted_rebuy(self._state, player)

    def own_places(self, players: Container[int]) -> dict[int, frames.Place]:
        return self._format.own_places(self._state, players)

    def own_points(self, players: Container[int]) -> dict[int, frames.Points]:
        return self._format.own_points(self._state, players)

    def team_placings(self, names: Sequence[str], teams: Mapping[int, int | None]) -> list[parts.TeamPlacing]:
        if not names or not self._format.traits.has_field:
            return []
        return gate.team_placings(names, teams, *self._format.team_scores(self._state, teams))

    def backed_by(self, backer: int) -> int | None:
        return self._format.backed_by(self._state, backer)

    def standings(self, members: Sequence[gate.Membership]) -> frames.Standings:
        return self._format.standings(self._state, self.public, members)
