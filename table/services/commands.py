"""Carries out a batch of players' commands at one table, each at most once, in one transaction."""

from collections.abc import Sequence
from typing import NamedTuple

from django.conf import settings

from table import protocol
from table.game import flow, seeds
from table.game.refusals import Refusal
from table.game.state import Frame
from table.models import Receipt, Table
from table.services import betting, chat, clock, db, hosting
from table.services.access import Standing, standings_at
from table.services.sitting import Sitting, at_table


class Request(NamedTuple):
    player: int
    command: protocol.Command
    socket: str = ""


def carry_out(table_id: int, requests: Sequence[Request]) -> list[Frame]:
    """The answers, in order. They exist only once the transaction has been committed."""
    players = {request.player for request in requests}
    with at_table(table_id, players) as sitting:
        known = standings_at(sitting.table, players)
        receipts = find_receipts(requests)  # after the account locks, which a twin on another table also needs
        new_receipts: list[db.Row] = []
        answers = []
        last_acks: dict[int, tuple[str, Frame]] = {}
        for player, command, socket in requests:
            fingerprint = command.fingerprint()
            try:
                if player not in sitting.books.ledger.players:
                    raise Refusal("not_joined")
                if (player, command.id) not in receipts:
                    sitting.books.set_cause(cause_of(player, command))
                    _carry_out(sitting, known.get(player), command)
                    receipts[player, command.id] = fingerprint
                    new_receipts.append(_receipt(player, command, fingerprint))
                elif receipts[player, command.id] != fingerprint:
                    raise Refusal("id_reused")
            except Refusal as refusal:
                answers.append(protocol.refused(command.id, refusal))
            else:
                last_acks[player] = (socket, position := sitting.position(player))
                answers.append({"type": "ack", "id": command.id, **position})
        store_receipts(new_receipts)
        # Someone else's banco, later in the batch, can make an ack out of date.
        sitting.bulletin.answered = {
            player: socket for player, (socket, told) in last_acks.items() if told == sitting.position(player)
        }
    return answers


def cause_of(player: int, command: protocol.Command) -> str:
    return f"command:{player}:{command.id}"


def find_receipts(requests: Sequence[Request]) -> dict[tuple[int, str], str]:
    found = db.matching(
        Receipt, [{"player_id": player, "command_id": command.id} for player, command, _ in requests], "fingerprint"
    )
    return {(player, command_id): fingerprint for player, command_id, fingerprint in found}


def store_receipts(receipts: list[db.Row]) -> None:
    db.insert(Receipt, receipts)


def _receipt(player: int, command: protocol.Command, fingerprint: str) -> db.Row:
    expires_at = None if command.moves_chips else clock.now() + settings.KEEP_DAYS * clock.DAY_MS
    return {"player_id": player, "command_id": command.id, "fingerprint": fingerprint, "expires_at": expires_at}


def _carry_out(sitting: Sitting, who: Standing | None, command: protocol.Command) -> None:
    if not who:
        raise Refusal("not_joined")
    desk, player = sitting.desk, who.person.id
    match command:
        case protocol.Bet() | protocol.Undo() | protocol.Clear() | protocol.Ready():
            betting.change_stakes(sitting, player, command)
        case protocol.Refill():
            betting.refill(sitting, player)
        case protocol.Pledge():
            play = flow.taking_bets(desk, command.round)
            if not sitting.style.may_pledge(sitting.state, player):
                raise Refusal("not_seated")
            seeds.pledge(play, player, command.pledge)
        case protocol.Reveal():
            seeds.reveal(desk, player, command.round, command.seed)
        case protocol.Choice():
            flow.answer(desk, player, command.round, command.name, getattr(command, "amount", None))
        case protocol.Sit():
            if sitting.table.status in (Table.Status.CLOSED, Table.Status.FINISHED) or not who.playing:
                raise Refusal("not_allowed")
            sitting.style.sit(desk, who.person, sitting.terms)
            sitting.poke()
        case protocol.Leave():
            sitting.style.leave(desk, player)
        case protocol.Chat():
            chat.say(sitting.table.pk, who, command.text)
        case protocol.Host():
            hosting.carry_out(sitting, who.person, command)
