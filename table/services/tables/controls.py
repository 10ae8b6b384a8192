"""Running tables. Operators and hosts both come through here; each checks its own permissions first."""

from copy import copy
from typing import Any

from django.conf import settings
from django.core.exceptions import ValidationError

from table.game import ending, flow, frames
from table.game.refusals import Refusal
from table.game.state import Phase
from table.game.styles import STYLES
from table.models import Account, HouseRules, PracticeGame, Table
from table.services.common import audit_log, db, events, text
from table.services.money.ledger import public_house
from table.services.play import betting
from table.services.play.transactions import TableTransaction
from table.services.tournaments import entries

SETTINGS = (
    "name", "style", "decks", "commission", "tie_pays", "side_bets", "minimum", "maximum", "side_maximum",
    "betting_seconds", "step_seconds", "turn_seconds", "seats", "bound_banker",
)  # fmt: skip
ANNOUNCEMENT_CHARACTERS = 300
_NOT_TYPED = ["house", "bank", "host", "invitation", "code", "stream_key"]


def style_defaults(style: str) -> dict[str, float]:
    return {"decks": STYLES[style].default_decks, "turn_seconds": STYLES[style].default_turn_ms / 1000}


def with_style_defaults(**fields: Any) -> Table:
    table = Table(**style_defaults(fields.get("style", "mini")) | fields)
    if "side_maximum" not in fields:
        table.side_maximum = max(table.minimum, min(table.maximum, table.side_maximum))
    return table


def create_table(actor: str, table: Table) -> Table:
    with db.writing():
        table.full_clean(exclude=_NOT_TYPED)
        table.house_id = (
            Account.objects.create(kind=Account.Kind.PRIVATE_HOUSE).pk if table.is_private else public_house()
        )
        table.bank = Account.objects.create(kind=Account.Kind.BANK, house_id=table.house_id)
        refill_below = betting.refill_below(table)
        table.save()
        _follow_refill_limit(table, refill_below)
        audit_log.log(actor, "create table", {}, {name: getattr(table, name) for name in SETTINGS}, table=table)
    return table


def change(transaction: TableTransaction, actor: str, action: str, **fields: Any) -> None:
    table = transaction.table
    after = {name: value for name, value in fields.items() if getattr(table, name) != value}
    if after:
        audit_log.log(actor, action, {name: getattr(table, name) for name in after}, after, table=table)
        refill_below = betting.refill_below(table)
        transaction.set(**after)
        transaction.announce_table()
        _follow_refill_limit(table, refill_below)


def _follow_refill_limit(table: Table, before: int) -> None:
    """Players learn it from their snapshots, and the public tables share one."""
    if betting.refill_below(table) != before:
        events.recheck(table=table.pk if table.is_private else None)


def configure(transaction: TableTransaction, actor: str, **settings: Any) -> None:
    """From the next round; decks and style from the next shoe."""
    trial = copy(transaction.table)
    for name, value in settings.items():
        setattr(trial, name, value)
    try:
        trial.full_clean(exclude=_NOT_TYPED, validate_unique=False)
    except ValidationError as error:
        problems = (f"{name}: {messages[0]}" for name, messages in error.message_dict.items())
        raise Refusal("bad_request", " ".join(problems)) from None
    change(transaction, actor, "edit table", **settings)
    flow.clear_other_styles(
        transaction.context, transaction.style
    )  # before its first shoe, a table changes style at once


def _require_status(transaction: TableTransaction, *allowed: Table.Status) -> None:
    if transaction.table.status not in allowed:
        raise Refusal("not_allowed", f"The table is {transaction.table.status}.")


def pause(transaction: TableTransaction, actor: str, *, by_host: bool = False) -> None:
    """After the round in play."""
    _require_status(transaction, Table.Status.OPEN, Table.Status.PAUSED)
    binds_host = {"paused_by_operator": True} if transaction.table.is_private and not by_host else {}
    change(transaction, actor, "pause", status=Table.Status.PAUSED, **binds_host)


def resume(transaction: TableTransaction, actor: str) -> None:
    if transaction.table.status == Table.Status.FINISHED and transaction.table.paused_by_operator:
        change(transaction, actor, "resume", paused_by_operator=False)  # it was paused in its last round
        return
    _require_status(transaction, Table.Status.OPEN, Table.Status.PAUSED, Table.Status.WAITING)
    if transaction.table.ending == Table.Ending.RESTART:
        raise Refusal("not_allowed", "The game starts again once this hand is over.", reason="restarting")
    entries.start(transaction)
    change(transaction, actor, "resume", status=Table.Status.OPEN, paused_by_operator=False)


def reopen(transaction: TableTransaction, actor: str) -> None:
    _require_status(transaction, Table.Status.CLOSED)
    table, status = transaction.table, Table.Status.OPEN
    if table.tournaments.filter(number=table.tournament_number).exists():
        status = Table.Status.FINISHED
    elif transaction.format.awaits_start(transaction.state):
        status = Table.Status.WAITING
    PracticeGame.objects.filter(table=table).update(is_put_away=False)
    change(transaction, actor, "reopen", status=status, paused_by_operator=False)


def new_shoe(transaction: TableTransaction, actor: str) -> bool:
    """After the round in play. False if the next round would begin a shoe anyway."""
    shoe = transaction.state.shoe
    if not shoe or shoe.finished:
        return False
    shoe.finished = True
    audit_log.log(actor, "new shoe", {"shoe": shoe.serial}, {"shoe": shoe.serial + 1}, table=transaction.table)
    transaction.context.emit(frames.LastHand())
    transaction.poke()
    return True


def cancel_round(transaction: TableTransaction, actor: str, round_id: int | None = None) -> None:
    play = transaction.state.play
    if not play or play.phase is not Phase.BETTING or round_id not in (None, play.id):
        raise Refusal("betting_closed", "That round is no longer taking bets, so it plays out.")
    before = {"round": play.id, "phase": play.phase}
    ending.cancel(transaction.context, "operator")
    audit_log.log(actor, "cancel round", before, before | {"phase": play.phase}, table=transaction.table)


def close(transaction: TableTransaction, actor: str) -> None:
    """A round that is taking bets is refunded; one that is locked plays out first."""
    if (play := transaction.state.play) and play.phase is Phase.BETTING:
        cancel_round(transaction, actor)
    change(transaction, actor, "close", status=Table.Status.CLOSED)


def announce(actor: str, typed: str, table: Table | None = None) -> str:
    """Returns what was said."""
    said = text.tidy(typed) if len(typed) <= text.MOST_TYPED else ""
    if not text.is_visible(said) or len(said) > ANNOUNCEMENT_CHARACTERS:
        raise Refusal(
            "bad_request",
            f"An announcement has 1 to {ANNOUNCEMENT_CHARACTERS} characters.",
            reason="announcement_length",
        )
    with db.writing():
        audit_log.log(actor, "announce", {}, {"text": said}, table=table)
        events.notify(frames.wire(frames.Announcement(said)), table=table.pk if table else None)
    return said


def house_rules() -> HouseRules:
    return HouseRules.objects.first() or HouseRules()


def change_house_rules(actor: str, **fields: Any) -> None:
    with db.writing():
        rules = house_rules()
        after = {name: value for name, value in fields.items() if getattr(rules, name) != value}
        if after:
            audit_log.log(actor, "edit hosting rules", {name: getattr(rules, name) for name in after}, after)
        HouseRules.objects.update_or_create(pk=rules.pk or 1, defaults=after)


def set_language(transaction: TableTransaction, actor: str, language: str) -> None:
    if language and language not in (offered := dict(settings.LANGUAGES)):
        raise Refusal("bad_request", f"The languages are: {', '.join(offered)}.")
    change(transaction, actor, "change language", language=language)
