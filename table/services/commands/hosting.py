"""How a host's action is declared and carried out. The actions themselves are in `host_actions`."""

import inspect
from collections.abc import Callable
from dataclasses import dataclass
from enum import Enum, auto
from typing import Annotated, Concatenate, ParamSpec

import msgspec

from table import protocol
from table.game.refusals import Refusal
from table.game.state import Person
from table.models import Member, Table
from table.services.common import audit_log
from table.services.play.transactions import TableTransaction
from table.services.tables.hosts import attendance, roles

# Stored receipts' fingerprints count these whatever the action: the first even if they were not sent.
ALWAYS_FINGERPRINTED = ("player", "amount", "pace", "minimum", "maximum")
FINGERPRINTED_IF_SENT = ("text", "line", "on")

Text = Annotated[str, msgspec.Meta(max_length=2000)]


class MaySend(Enum):
    HOST = auto()
    HOST_OR_COHOST = auto()
    ANYONE_IF_UNATTENDED = auto()  # as HOST_OR_COHOST while one of them is there


@dataclass(frozen=True)
class Order:
    """Who asked for an action, and where."""

    transaction: TableTransaction
    sender: Person
    command_id: str
    actor: str  # as the audit log names the sender

    @property
    def table(self) -> Table:
        return self.transaction.table

    def member(self, player: int | None, *, self_too: bool = False, outside_too: bool = False) -> Member:
        """Someone here whom the sender outranks. Outside are those who wait at the door, and those who were removed."""
        return roles.member_for(self.table, self.sender.id, player, self_too=self_too, outside_too=outside_too)


Fields = ParamSpec("Fields")
Handler = Callable[Concatenate[Order, Fields], None]


@dataclass(frozen=True)
class HostAction:
    may_send: MaySend
    fields: type[msgspec.Struct]
    handler: Handler[...]


ACTIONS: dict[str, HostAction] = {}


def host_action(may_send: MaySend = MaySend.HOST_OR_COHOST) -> Callable[[Handler[Fields]], Handler[Fields]]:
    """The function's name is the `action` on the wire, and its parameters after the order are the frame's fields."""

    def declare(handler: Handler[Fields]) -> Handler[Fields]:
        _, *parameters = inspect.signature(handler).parameters.values()
        declared = [
            (each.name, each.annotation, msgspec.NODEFAULT if each.default is each.empty else each.default)
            for each in parameters
        ]
        fields = msgspec.defstruct("Fields", declared)
        ACTIONS[handler.__name__] = HostAction(may_send, fields, handler)
        return handler

    return declare


def fingerprint(command: protocol.Host) -> str:
    sent = command.arguments
    declared = ACTIONS[command.action].fields.__struct_fields__ if command.action in ACTIONS else ()
    fields = {
        name: sent.get(name) for name in (*ALWAYS_FINGERPRINTED, *sent.keys() & {*FINGERPRINTED_IF_SENT, *declared})
    }
    return protocol.digest({"type": "host", "id": command.id, "action": command.action, **fields})


def carry_out(transaction: TableTransaction, who: Person, command: protocol.Host) -> None:
    table, action = transaction.table, ACTIONS.get(command.action)
    fields = _read_fields(action, command) if action else {}
    hosts = roles.runs(table, who.id)
    if not hosts and not (table.unattended and action and action.may_send is MaySend.ANYONE_IF_UNATTENDED):
        raise Refusal("not_host")
    if not action:
        raise Refusal("bad_request", f"A host's actions are: {', '.join(ACTIONS)}.")
    if action.may_send is MaySend.HOST and who.id != table.host_id:
        raise Refusal("not_host", "A co-host cannot do that.", reason="host_only")
    if table.status == Table.Status.CLOSED:
        raise Refusal("not_allowed", "The table is closed.", reason="closed")
    actor = audit_log.host(who) if hosts else f"player {who.nickname} (player {who.id}), with no host there"
    action.handler(Order(transaction, who, command.id, actor), **fields)
    if hosts:
        attendance.note_host(transaction)


def _read_fields(action: HostAction, command: protocol.Host) -> dict[str, object]:
    try:
        return msgspec.structs.asdict(msgspec.convert(command.arguments, action.fields))
    except msgspec.ValidationError as error:
        raise Refusal("bad_request", str(error)[:200]) from None
