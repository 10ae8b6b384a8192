"""Announcements, the cloth and the TVs."""

from table.game.refusals import Refusal
from table.models.tables import CLOTHS
from table.services.commands.hosting import Order, Text, host_action
from table.services.tables import controls
from table.services.tables.hosts import streaming, tv_pairing


@host_action()
def announce(order: Order, text: Text = "", pin: bool = False) -> None:
    said = controls.announce(order.actor, text, order.table)
    if pin:
        controls.change(order.transaction, order.actor, "pin announcement", pinned=said)


@host_action()
def unpin(order: Order) -> None:
    controls.change(order.transaction, order.actor, "unpin announcement", pinned="")


@host_action()
def filter_words(order: Order, on: bool = True) -> None:
    controls.change(order.transaction, order.actor, "filter words", filters_words=on)


@host_action()
def cloth(order: Order, text: Text = "") -> None:
    if text not in CLOTHS:
        raise Refusal("bad_request", f"The cloths are: {', '.join(CLOTHS)}.")
    controls.change(order.transaction, order.actor, "change cloth", cloth=text)


@host_action()
def language(order: Order, text: Text = "") -> None:
    controls.set_language(order.transaction, order.actor, text)


@host_action()
def pair_tv(order: Order, text: Text = "") -> None:
    tv_pairing.pair(order.transaction, order.actor, order.sender.id, text)


@host_action()
def unpair_tvs(order: Order) -> None:
    tv_pairing.unpair(order.transaction, order.actor)


@host_action()
def tv_address(order: Order, on: bool = True) -> None:
    streaming.offer_address(order.transaction, order.actor, on=on)
