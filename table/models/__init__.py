"""The database is the truth. Times are milliseconds since 1970; amounts are hundredths of a chip."""

from table.models.coordination import Dealer, Notice, Throttle, Visit, Watch
from table.models.ledger import Account, Receipt, Transfer
from table.models.people import Action, ChatLine, Member, Player
from table.models.rounds import Bet, Round, Shoe, Step, Wager
from table.models.tables import HouseRules, Table

__all__ = [
    "Account", "Action", "Bet", "ChatLine", "Dealer", "HouseRules", "Member", "Notice", "Player", "Receipt", "Round",
    "Shoe", "Step", "Table", "Throttle", "Transfer", "Visit", "Wager", "Watch",
]  # fmt: skip
