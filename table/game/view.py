"""The one filter between a table's state and its viewers. Nothing else may build a frame or page from that state."""

from collections import Counter
from functools import lru_cache

import msgspec

from table.game.state import Frame, Person, Phase, Play, Score, Shoe, TableState, Turn
from table.rules import shoe as shoe_rules
from table.rules.coup import Hand, Winner
from table.rules.fairness import RECORD_FORMAT
from table.rules.roads import draw_roads

ROADS = ("beads", "big", "big_eye", "small", "cockroach")
NAMED_BETTORS = 20


def public(state: TableState) -> Frame:
    return {
        "round": current_round(state.play) if state.play else None,
        "call": state.call,
        "shoe_info": shoe(state.shoe) if state.shoe else None,
        "roads": roads(state.shoe),
        "circle": circle(state),
        "seeds": seeds(state),
    }


def opening(play: Play) -> Frame:
    """What is known of a round before any bet."""
    return {
        "ends_at": play.ends_at,
        "commitment": play.commitment,
        "shoe": play.shoe,
        "number": play.number,
        "remaining": play.remaining,
        "last_hand": play.last_hand,
        "terms": msgspec.to_builtins(play.terms),
    }


def current_round(play: Play) -> Frame:
    shown = sorted((dealt for dealt in play.dealt if dealt.shown_as is not None), key=lambda d: d.shown_as or 0)
    return {
        "id": play.id,
        "phase": play.phase,
        **opening(play),
        "pledges": None if play.phase in (Phase.BETTING, Phase.CANCELLED) else pledges(play),
        "cards": [{"hand": dealt.hand, "index": dealt.index, "card": dealt.card} for dealt in shown],
        "face_down": [{"hand": dealt.hand, "index": dealt.index} for dealt in play.dealt if dealt.shown_as is None],
        "turn": turn(play.turn) if play.turn else None,
        "result": play.result,
    }


def pledges(play: Play) -> list[str]:
    return [entry.pledge for entry in play.pledges]


def turn(waiting: Turn) -> Frame:
    return {
        **person(waiting.person),
        "options": list(waiting.options),
        "ends_at": waiting.ends_at,
        "span_ms": waiting.span_ms,
        "hand": waiting.hand,
    }


def person(who: Person) -> Frame:
    return {"player": who.id, "nickname": who.nickname}


def peek(play: Play, player: int, hand: Hand) -> Frame | None:
    held = [dealt for dealt in play.face_down(hand) if dealt.held_by == player]
    if not held:
        return None
    return {"type": "peek", "round": play.id, "hand": hand, "index": held[0].index, "cards": [d.card for d in held]}


def shoe(current: Shoe) -> Frame:
    """As it stood after the last finished round."""
    return {
        "id": current.id,
        "serial": current.serial,
        "style": current.style,
        "decks": current.decks,
        "burn_card": current.burn_card,
        "burned": current.burned,
        "cards_left": shoe_rules.cards_left(current.remaining, current.burned),
    }


def seeds(state: TableState) -> Frame:
    return {"pledged": state.pledged_seeds, "missing": state.missing_seeds}


def roads(current: Shoe | None) -> Frame:
    return roads_of(tuple(current.scores) if current else ())


@lru_cache(maxsize=256)
def roads_of(scores: tuple[Score, ...]) -> Frame:
    drawn = draw_roads(score.winner for score in scores)
    wins = Counter(score.winner for score in scores)
    return {
        **{name: [list(mark) for mark in getattr(drawn, name)] for name in ROADS},
        "beads": [[*bead, s.player_pair, s.banker_pair] for bead, s in zip(drawn.beads, scores, strict=True)],
        "opening_ties": drawn.opening_ties,
        "ask": {winner.value: list(marks) for winner, marks in drawn.ask.items()},
        "counts": {
            **{winner.value: wins[winner] for winner in Winner},
            "player_pair": sum(score.player_pair for score in scores),
            "banker_pair": sum(score.banker_pair for score in scores),
        },
    }


def road_ends(current: Shoe) -> Frame:
    """A result changes only the end of each road, so only the end is sent: its length and its last mark."""
    whole = roads(current)
    return whole | {name: {"length": len(whole[name]), "last": whole[name][-1:]} for name in ROADS}


def circle(state: TableState) -> Frame | None:
    ring = state.circle
    if not ring:
        return None
    punter = state.play.holders.get(Hand.PLAYER) if state.play else None
    return {
        "seats": [seat and {**person(seat.person), "leaving": seat.leaving} for seat in ring.seats],
        "waiting": [person(who) for who in ring.waiting],
        "shoe_at": ring.shoe_at,
        "banker": ring.banker and ring.banker.id,
        "punter": punter and punter.id,
        "bank": ring.bank,
        "given_up": ring.given_up,
        "stage": ring.stage,
        "covers": [{"player": player, "amount": amount} for player, amount in ring.covers],
    }


def record(play: Play, slug: str) -> Frame:
    """The proof of a round. It reveals the house seed, so it exists only once the round is over."""
    assert play.is_over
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
    }
