"""A round's cards and seeds: a face once it is turned, a held card to its holder, and the seeds when it is over."""

import msgspec
from msgspec.structs import asdict

from table.game import frames
from table.game.frames import parts
from table.game.gate import names, scoreboard
from table.game.state import DealtCard, Frame, Phase, RoundState, Shoe, Turn
from table.rules.coup import Hand
from table.rules.fairness import RECORD_FORMAT


def opening(play: RoundState) -> parts.Opening:
    return parts.Opening(
        play.ends_at, play.commitment, play.shoe, play.number, play.remaining, play.last_hand, play.terms
    )


def current_round(play: RoundState) -> parts.Round:
    shown = sorted((dealt for dealt in play.dealt if dealt.shown_as is not None), key=lambda d: d.shown_as or 0)
    return parts.Round(
        **asdict(opening(play)),
        id=play.id,
        phase=play.phase,
        pledges=None if play.phase in (Phase.BETTING, Phase.CANCELLED) else pledges(play),
        cards=[parts.FaceUp(dealt.hand, dealt.index, dealt.card) for dealt in shown],
        face_down=[parts.FaceDown(dealt.hand, dealt.index) for dealt in play.dealt if dealt.shown_as is None],
        turn=turn(play.turn) if play.turn else None,
        result=_outcome(play.result) if play.result else None,
        open_bets=msgspec.convert(play.open_bets, parts.OpenBets) if play.open_bets else None,
    )


def _outcome(stored: Frame) -> parts.Outcome:
    bettors = [{"colour": 0, "computer": False, **bettor} for bettor in stored["bettors"]]  # version 1 had neither
    return msgspec.convert(stored | {"bettors": bettors}, parts.Outcome)


def pledges(play: RoundState) -> list[str]:
    return [entry.pledge for entry in play.pledges]


def locked_step(play: RoundState) -> frames.Locked:
    return frames.Locked(play.id, pledges(play), current_round(play).open_bets or msgspec.UNSET)


def turn(waiting: Turn) -> parts.Turn:
    person = names.person(waiting.person)
    return parts.Turn(*person, waiting.number, list(waiting.options), waiting.ends_at, waiting.span_ms, waiting.hand)


def card_step(play: RoundState, dealt: DealtCard) -> frames.CardShown:
    assert dealt.shown_as is not None
    return frames.CardShown(play.id, dealt.hand, dealt.index, dealt.card)


def peek(play: RoundState, player: int, hand: Hand) -> frames.Peek | None:
    held = [dealt for dealt in play.face_down(hand) if dealt.held_by == player]
    return frames.Peek(play.id, hand, held[0].index, [dealt.card for dealt in held]) if held else None


def peeks(play: RoundState | None) -> dict[int, list[frames.Peek]]:
    """By the one player who may see them."""
    found: dict[int, list[frames.Peek]] = {}
    for hand, holder in play.holders.items() if play else ():
        if play and (held := peek(play, holder.id, hand)):
            found.setdefault(holder.id, []).append(held)
    return found


def result_step(play: RoundState, dealt_from: Shoe, seeds: parts.SeedCounts) -> frames.Result:
    assert play.result
    return frames.Result(
        round=play.id,
        **asdict(_outcome(play.result)),
        proof=parts.Proof(play.house_seed, [entry.seed for entry in play.pledges]),
        road_ends=scoreboard.road_ends(dealt_from),
        shoe_info=scoreboard.shoe(dealt_from),
        seeds=seeds,
    )


def record(play: RoundState, slug: str) -> Frame:
    """The proof of a round, and the only source of cards for pages and downloads. It exists once the round is over."""
    assert play.is_over
    automatic = [{"player": player, "stakes": stakes} for player, stakes in play.automatic.items()]
    return {
        "format": RECORD_FORMAT,
        "round": play.id,
        "table": slug,
        "style": play.terms.style,
        "terms": msgspec.to_builtins(play.terms),
        "shoe": play.shoe,
        "number": play.number,
        "decks": play.terms.decks,
        "remaining": play.remaining,
        "commitment": play.commitment,
        "house_seed": play.house_seed,
        "pledges": [{"pledge": entry.pledge, "seed": entry.seed} for entry in play.pledges],
        "cards": [dealt.card for dealt in play.dealt],
        "player": [str(card) for card in play.cards(Hand.PLAYER)],
        "banker": [str(card) for card in play.cards(Hand.BANKER)],
        "winner": play.result and play.result["winner"],
        **({"automatic": automatic} if play.terms.compulsory else {}),
    }
