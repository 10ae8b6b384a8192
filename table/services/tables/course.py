"""A host changes course: finishing a game early, starting it again, and choosing the next one."""

from contextlib import suppress
from typing import Any

from msgspec.structs import asdict

from table.game import ending
from table.game.formats import registry
from table.game.formats.base import FEWEST_MINUTES, MOST_HANDS, MOST_MINUTES
from table.game.refusals import Refusal
from table.game.state import Phase
from table.models import Table
from table.rules.bets import Commission
from table.rules.traits import TRAITS
from table.services.common import audit_log, events
from table.services.play.transactions import TableTransaction, next_game_of
from table.services.tables import controls
from table.services.tournaments import entries

_IN_PLAY = (Table.Status.OPEN, Table.Status.PAUSED)


def finish(transaction: TableTransaction, actor: str, *, on: bool) -> None:
    """The dealer ends the game between hands, once there has been one. An evening goes to its final first."""
    table = transaction.table
    if table.status not in _IN_PLAY or table.ending == Table.Ending.RESTART:
        raise Refusal("not_allowed", "No game is in play.", reason="no_game")
    wanted = Table.Ending.FINAL if transaction.format.has_final_to_come(transaction.state) else Table.Ending.FINISH
    controls.change(transaction, actor, "finish", ending=wanted if on else "")


def restart(transaction: TableTransaction, actor: str) -> None:
    """Bets that are still open go back. A hand that is locked plays out first, and then the dealer carries this out."""
    if transaction.table.status == Table.Status.WAITING:
        return
    if (play := transaction.state.live_play) and play.phase is Phase.BETTING:
        ending.cancel(transaction.context, "operator")
    controls.change(transaction, actor, "restart", ending=Table.Ending.RESTART)
    carry_out_restart(transaction)


def carry_out_restart(transaction: TableTransaction) -> None:
    table = transaction.table
    if table.ending == Table.Ending.RESTART and table.status != Table.Status.CLOSED and not transaction.state.live_play:
        _clear_for_next_game(transaction)
        transaction.set(status=Table.Status.WAITING)
        transaction.announce_table()
        if table.practice and not table.paused_by_operator:  # there is nobody to wait for
            with suppress(Refusal):  # with too few players it waits after all, and the page says why
                controls.resume(transaction, audit_log.guest(table.host_id or 0))


def play_again(transaction: TableTransaction, actor: str) -> None:
    """Another kind of game waits for Start, so that the room can hear what it is."""
    if transaction.table.status != Table.Status.FINISHED:
        raise Refusal("not_allowed", "The tournament is not over.")
    if transaction.table.practice:
        restart(transaction, actor)
        return
    is_another_kind = bool(transaction.table.next_game)
    _clear_for_next_game(transaction)
    waits = is_another_kind or transaction.format.awaits_start(transaction.state)
    controls.change(transaction, actor, "play again", status=Table.Status.WAITING if waits else Table.Status.OPEN)


def choose_next_game(transaction: TableTransaction, actor: str, **choices: Any) -> None:
    """Whatever is None stays as it is. Before Start, the next game is this one."""
    table = transaction.table
    if table.practice:
        raise Refusal("not_allowed", "Start another game from the lobby.", reason="practice")
    wanted = asdict(next_game_of(table)) | {name: value for name, value in choices.items() if value is not None}
    settings = _settings_for(**wanted)
    if table.is_club and not registry.FORMATS[wanted["format"]].traits.ends:
        raise Refusal("not_allowed", "A club's game needs an end, so that it has a winner.", reason="club_needs_end")
    # All of them, so that whatever an operator changes meanwhile, they still fit together.
    changes = settings if any(getattr(table, name) != value for name, value in settings.items()) else {}
    controls.change(transaction, actor, "choose next game", next_game=changes)
    if changes and table.status == Table.Status.WAITING:
        _clear_for_next_game(transaction)
        transaction.announce_table()


def _settings_for(format: str, tournament_rounds: int, minutes: int, style: str, rebuys: bool) -> dict[str, Any]:
    if format not in registry.FORMATS or style not in TRAITS:
        raise Refusal(
            "bad_request", f"The formats are {', '.join(registry.FORMATS)}, and the styles {', '.join(TRAITS)}."
        )
    kind = registry.FORMATS[format]
    if kind.traits.needs_house_bank and not TRAITS[style].house_banked:
        raise Refusal("bad_request", "This kind of game is dealt as mini or big baccarat.", reason="needs_house_bank")
    counts_hands = kind.traits.ends and not kind.traits.has_heats
    if kind.traits.has_heats and not FEWEST_MINUTES <= minutes <= MOST_MINUTES:
        raise Refusal("bad_request", f"An evening lasts {FEWEST_MINUTES} to {MOST_MINUTES} minutes.", reason="minutes")
    if counts_hands and not kind.fewest_hands <= tournament_rounds <= MOST_HANDS:
        raise Refusal("bad_request", f"It needs {kind.fewest_hands} to {MOST_HANDS} hands.", reason="hands")
    return {
        "format": registry.stored_name(format),
        "tournament_rounds": tournament_rounds if counts_hands else 0,
        "minutes": minutes if kind.traits.has_heats else 0,
        "style": style,
        "rebuys": rebuys and kind.traits.has_field and counts_hands,
    }


def _clear_for_next_game(transaction: TableTransaction) -> None:
    table, state = transaction.table, transaction.state
    transaction.style.wind_up(transaction.context)
    entries.reset(transaction)
    transaction.flush_books()  # while they still know their round
    table.rounds.filter(sealed=True).update(sealed=False)  # any that were cancelled
    state.play = state.shoe = state.call = state.no_coup_since = None
    state.due, state.idle_holders = transaction.context.now, set()
    is_kept = table.tournaments.filter(number=table.tournament_number).exists()
    if not is_kept:
        table.heats.filter(game=table.tournament_number).delete()
    style = table.next_game.get("style", table.style)
    settings = table.next_game | (_for_style(style) if style != table.style else {})
    transaction.set(
        **settings, next_game={}, ending="", rounds_played=0, tournament_number=table.tournament_number + is_kept
    )
    events.recheck(table=table.pk)


def _for_style(style: str) -> dict[str, Any]:
    """An operator may have chosen another commission, which a table of players' banks does not have."""
    return controls.style_defaults(style) | (
        {} if TRAITS[style].house_banked else {"commission": Commission.STANDARD.value}
    )
