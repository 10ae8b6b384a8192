"""What a host who streams can ask for: an address that shows the TV, and the cards in their own hands."""

import secrets

from table.game.refusals import Refusal
from table.services.common import audit_log, events
from table.services.play.transactions import TableTransaction
from table.services.tables import controls


def path_of(key: str) -> str:
    return f"/stream/{key}/"


def offer_address(transaction: TableTransaction, actor: str, *, on: bool) -> None:
    """Withdrawing it shuts out every screen that came by it. The log never has the address."""
    table = transaction.table
    if on != bool(table.stream_key):
        audit_log.log(actor, "make TV address" if on else "withdraw TV address", {}, {}, table=table)
        transaction.set(stream_key=secrets.token_hex(16) if on else None)
        transaction.announce_table()
        events.recheck(table=table.pk)


def let_host_squeeze(transaction: TableTransaction, actor: str, *, on: bool) -> None:
    """From the next hand. Cards that are dealt face up cannot be squeezed, so that table becomes big baccarat."""
    table, traits = transaction.table, transaction.style.traits
    if on and table.practice and not traits.squeezed:
        raise Refusal("not_allowed", "Start big baccarat from the lobby.", reason="practice")
    if on and not traits.house_banked:
        raise Refusal("not_allowed", "In Chemin de Fer the players hold the cards.", reason="players_hold_cards")
    if on and not traits.squeezed:
        controls.change(
            transaction,
            actor,
            "edit table",
            style="big",
            next_game=table.next_game and {**table.next_game, "style": "big"},
        )
        controls.new_shoe(transaction, actor)
    transaction.state.idle_holders.discard(table.host_id or 0)
    controls.change(transaction, actor, "host squeezes", host_squeezes=on)
