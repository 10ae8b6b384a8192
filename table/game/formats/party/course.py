"""A party tournament from its start to its winner: entries, rebuys, the cut and play-offs."""

from collections.abc import Collection, Mapping, Sequence
from heapq import nlargest

from table.game import frames, gate
from table.game.calls import call
from table.game.context import GameContext
from table.game.formats.party import places, schedule
from table.game.refusals import Refusal
from table.game.state import Entrant, Exit, Frame, Party, PartyStage, Person, Phase, TableState, Withdrawal

ANNOUNCEMENT_STEPS = 4
GATHERING_MS_PER_25 = 100


def announce(context: GameContext, party: Party, said: Frame | None = None) -> None:
    """Every entrant is told their own place with it, and the room who has come in since the last."""
    context.emit(gate.tournament_step(context.state, party), said, gate.own_places(party))
    party.places_told_at, party.untold, party.first_untold = context.now, 0, []


def entries_due(party: Party | None) -> int | None:
    """Each entry moves everyone's place, so the larger the field, the longer entries are gathered first."""
    if not party or not party.untold:
        return None
    return party.places_told_at + len(party.entrants) // 25 * GATHERING_MS_PER_25


def announce_entries(context: GameContext) -> None:
    """If it is time. Beside the dealer's call, which may be about the cards just now."""
    party = context.state.party
    if party and (due := entries_due(party)) is not None and not party.places_told_at <= context.now < due:
        announce(context, party)


def give_stacks(context: GameContext, stacks: Mapping[int, int]) -> None:
    context.books.load(stacks)
    for player, chips in stacks.items():
        context.books.give_stack(player, chips)


def start(context: GameContext, players: Sequence[int], hands: int, stack: int, *, rebuys: bool) -> None:
    if len(players) < 2:
        raise Refusal("too_few_players")
    give_stacks(context, dict.fromkeys(players, stack))
    context.state.party = party = Party(
        hands, stack, rebuys, {player: Entrant(stack, has_bet=False) for player in players}
    )
    announce(context, party, call("tournament_starts", count=len(players)))


def rebuy(context: GameContext, party: Party, who: Person, *, granted: bool = False) -> None:
    entrant = party.entrants.get(who.id)
    if not entrant or entrant.exit is not Exit.BROKE:
        raise Refusal("not_allowed", "A rebuy is for a player who has run out of chips.", reason="not_broke")
    if not party.takes_rebuys or not (granted or places.may_rebuy(party, entrant)):
        raise Refusal("not_allowed", "There is no rebuy left to take.", reason="no_rebuy")
    context.books.give_stack(who.id, party.stack)
    party.entrants[who.id] = Entrant(party.stack, rebuys=entrant.rebuys + 1, has_bet=entrant.has_bet)
    party.backing.pop(who.id, None)
    _note_entry(context, party, who, "rebuy")


def latecomers_stack(state: TableState, party: Party) -> int:
    """Zero once it is too late. A hand whose bets are locked has been missed."""
    play = state.live_play
    missed = party.played + bool(play and play.phase is not Phase.BETTING)
    return max(schedule.latecomers_stack(party.stack, party.hands, missed), 0) if party.takes_latecomers else 0


def admit(context: GameContext, party: Party, who: Person) -> None:
    if who.id in party.entrants:
        raise Refusal("not_allowed", "They are already in the tournament.", reason="already_in")
    if who.id in party.withdrawn or not (stack := latecomers_stack(context.state, party)):
        raise Refusal("not_allowed", "It is too late to join this tournament.", reason="too_late")
    context.books.give_stack(who.id, stack)
    party.entrants[who.id] = Entrant(stack, has_bet=False)
    party.backing.pop(who.id, None)
    _note_entry(context, party, who, "latecomer")


def _note_entry(context: GameContext, party: Party, who: Person, how: str) -> None:
    party.untold += 1
    if party.untold <= gate.NAMED_BETTORS:
        party.first_untold.append(frames.plain(gate.entry(who, how, party.entrants[who.id].chips)))
    announce_entries(context)
    if party.untold:
        context.placed_early.add(who.id)
        context.calls_dealer |= party.untold == 1  # who now has a time to keep


def back(party: Party, backer: int, player: int) -> None:
    if backer in party.still_in or player not in party.still_in or party.stage is PartyStage.OVER:
        raise Refusal("not_allowed", "Someone who is not playing can back someone who still is.")
    party.backing[backer] = player


def withdraw(context: GameContext, party: Party, gone: Collection[int]) -> None:
    """They take no place. A stake of theirs on the hand in play is still paid."""
    if party.stage is not PartyStage.OVER and (leaving := party.entrants.keys() & gone):
        for player in leaving:
            party.withdrawn[player] = Withdrawal(party.entrants.pop(player), party.played, party.stage)
        party.backing = {backer: backed for backer, backed in party.backing.items() if backed not in leaving}
        announce(context, party)


def restore(context: GameContext, party: Party, player: int) -> None:
    """With their chips, less the minimums that they missed. After the cut, only a top-six stack plays on."""
    if party.stage is PartyStage.OVER or not (left := party.withdrawn.pop(player, None)):
        return
    party.entrants[player] = entrant = left.entrant
    party.backing.pop(player, None)
    if not entrant.exit and party.played > left.played:
        context.books.load([player])
        missed = sum(schedule.minimum(party.stack, party.hands, hand) for hand in range(left.played + 1, party.played))
        entrant.chips = max(context.books.balance_of(player) - missed, 0)
        context.books.give_stack(player, entrant.chips)
    larger = sum(other.chips > entrant.chips for other in party.contenders.values())
    has_missed_the_cut = party.stage is not left.stage and (
        larger >= schedule.FINALISTS or party.stage is PartyStage.PLAY_OFF
    )
    if not entrant.exit and (has_missed_the_cut or not entrant.chips):
        entrant.exit, entrant.out_after = Exit.CUT if entrant.chips else Exit.BROKE, left.played
    announce(context, party)


def end_early(context: GameContext, party: Party) -> None:
    """Between hands. The chips decide as they lie, with no play-off."""
    if party.stage is not PartyStage.OVER:
        _keep_largest(party, 1, Exit.BEATEN)
        party.stage = PartyStage.OVER
        announce(context, party, call("tournament_over", count=len(party.still_in)))


def move_on(context: GameContext, party: Party, step_ms: int) -> bool:
    """Between hands. True if the room has been given something to read, and the next hand must wait."""
    rebuy_open = any(places.may_rebuy(party, entrant) for entrant in party.entrants.values())
    if party.stage is PartyStage.OVER or party.announced_at == party.played:
        return False
    if len(party.still_in) <= 1 and not rebuy_open:
        party.stage = PartyStage.OVER
    elif party.played >= party.hands:
        _keep_largest(party, 1, Exit.BEATEN)
        level = len(party.still_in) > 1 and party.played < party.hands + schedule.MOST_PLAY_OFFS
        party.stage = PartyStage.PLAY_OFF if level else PartyStage.OVER
    elif party.stage is PartyStage.OPENING and party.played >= party.final_from:
        if len(party.still_in) > schedule.FINALISTS:
            _keep_largest(party, schedule.FINALISTS, Exit.CUT)
        party.stage = PartyStage.FINAL if len(party.still_in) > 1 else PartyStage.OVER
    else:
        return False
    party.announced_at = party.played
    announce(context, party, call(f"tournament_{party.stage}", count=len(party.still_in)))
    if party.stage is not PartyStage.OVER:
        context.state.due = context.now + ANNOUNCEMENT_STEPS * step_ms
    return party.stage is not PartyStage.OVER


def _keep_largest(party: Party, stacks: int, otherwise: Exit) -> None:
    """That many of the contenders, and any who are level with the last of them."""
    least = min(nlargest(stacks, (entrant.chips for entrant in party.contenders.values())), default=0)
    for player, entrant in party.still_in.items():
        if entrant.chips < least or not entrant.has_bet:
            party.put_out(player, otherwise)
