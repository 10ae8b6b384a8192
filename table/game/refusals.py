"""Why a command was turned down. The codes are stable; browsers word them in the viewer's language."""

from table.rules.bets import english_chips

MESSAGES = {
    "bad_request": "That command cannot be read.",
    "not_joined": "Join with a nickname first.",
    "betting_closed": "No more bets on that round.",
    "below_minimum": "The minimum is {limit}.",
    "above_maximum": "The maximum is {limit}.",
    "insufficient_chips": "You do not have enough chips.",
    "not_your_turn": "It is not your turn.",
    "illegal_choice": "The rules do not allow that choice with your cards.",
    "rate_limited": "Too fast. Send it again in a moment with the same id.",
    "id_reused": "That id was already used for a different command.",
    "refill_refused": "You still have chips to play with.",
    "not_allowed": "That is not possible at this table now.",
    "not_host": "Only this table's host can do that.",
    "not_seated": "Take a seat first.",
    "table_full": "The seats and the waiting list are full.",
    "not_playing": "You are watching, not playing.",
    "one_hand_only": "Back Player or Banker, not both.",
    "hand_first": "First stake at least {limit} on Player or Banker.",
    "too_few_players": "A tournament needs at least two players.",
    "muted": "You have been muted.",
    "already_pledged": "You have already pledged in this round.",
    "pledge_copied": "That pledge has already been made.",
    "pledges_full": "This round has all the pledges that it can take.",
    "reveal_early": "Seeds are revealed after the lock.",
    "reveal_late": "The seeds of that round are already fixed.",
    "wrong_seed": "That seed does not match your pledge.",
    "server_error": "The server could not carry that out. Nothing was changed.",
}


class Refusal(Exception):
    """Always raised before anything has changed."""

    def __init__(self, code: str, message: str = "", *, limit: int | None = None, reason: str | None = None) -> None:
        self.code = code
        self.limit = limit
        self.reason = reason  # which of a general code's cases it is, for browsers to word
        self.message = message or MESSAGES[code].format(limit=english_chips(limit or 0))
        super().__init__(self.message)
