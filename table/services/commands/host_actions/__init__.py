"""What a host or a co-host can do at their own table. docs/protocol.md lists the same actions and fields."""

from table.services.commands.host_actions import chips, entrance, game, people, room

__all__ = ["chips", "entrance", "game", "people", "room"]
