"""The dealer's calls, as codes that the browser puts into words. They are worked out from shown cards only."""

from typing import Any

from table.game.state import DealtCard, Frame, Person, RoundState
from table.rules.cards import total
from table.rules.coup import Hand, banker_draws, has_natural, player_draws, third_value


def call(code: str, **arguments: Any) -> Frame:
    return {"code": code, **arguments}


def naming(person: Person) -> Frame:
    return {"nickname": person.nickname, "who": person.id}


def after_card(play: RoundState, dealt: DealtCard) -> Frame:
    """Name the card just shown and, once the first four are up, say what follows and why."""
    player, banker = play.shown(Hand.PLAYER), play.shown(Hand.BANKER)
    said = name_card(play, dealt)
    if len(player) < 2 or len(banker) < 2 or len(banker) == 3:
        return said
    player_total, banker_total = total(player[:2]), total(banker)
    if has_natural(player, banker):
        why = call("natural", player=player_total, banker=banker_total)
    elif len(player) == 2 and player_draws(player_total):
        why = call("player_draws", player=player_total, banker=banker_total)
    else:
        third = third_value(player)
        code = "banker_draws" if banker_draws(banker_total, third) else "banker_stands"
        why = call(code, player=player_total, banker=banker_total, third=third)
    return said | {"why": why}


def name_card(play: RoundState, dealt: DealtCard) -> Frame:
    shown = play.shown(dealt.hand)
    hand_total = total(shown) if len(shown) > 1 and not play.face_down(dealt.hand) else None
    return call("card", hand=dealt.hand, rank=dealt.card[0], third=dealt.index == 2, total=hand_total)
