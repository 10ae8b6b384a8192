"""Who gets in."""

from typing import Literal

from table.models import Channel
from table.services.commands.hosting import Order, host_action
from table.services.common import audit_log, events
from table.services.tables import controls, invitations
from table.services.tables.members import door


@host_action()
def set_door(order: Order, text: Literal["anyone", "approval", "members"]) -> None:
    door.set_to(order.transaction, order.actor, text)


@host_action()
def lock(order: Order) -> None:
    set_door(order, "members")


@host_action()
def unlock(order: Order) -> None:
    set_door(order, "anyone")


@host_action()
def require_sign_in(order: Order, on: bool = True) -> None:
    door.require_sign_in(order.transaction, order.actor, on=on)


@host_action()
def admit_all(order: Order) -> None:
    door.let_all_in(order.transaction, order.actor)


@host_action()
def replace_invitation(order: Order) -> None:
    before = {"code": order.table.code}
    order.transaction.set(**invitations.fresh_invitation())
    Channel.objects.filter(club=order.table.pk).update(invites=False)  # the old one may have got out that way
    audit_log.log(order.actor, "replace invitation", before, {"code": "(a new one)"}, table=order.table)
    order.transaction.announce_table()
    events.recheck(table=order.table.pk)


@host_action()
def hide_invitation(order: Order, on: bool = True) -> None:
    controls.change(order.transaction, order.actor, "hide invitation", hide_invitation=on)
