"""The database is the truth. Times are milliseconds since 1970; amounts are hundredths of a chip."""

from table.models.coordination import Dealer, Notice, Pairing, Throttle, Visit, Watch
from table.models.ledger import Account, Receipt, Transfer
from table.models.members import Member, PlaceRequest
from table.models.people import Action, ChatLine, FormerName, FormReceipt, Player, RecoveryLink
from table.models.pictures import Picture
from table.models.results import Heat, Tournament
from table.models.rounds import Bet, OldBets, Replay, Round, Shoe, Step, Wager
from table.models.tables import HouseRules, Table

__all__ = [
    "Account", "Action", "Bet", "ChatLine", "Dealer", "FormReceipt", "FormerName", "Heat", "HouseRules", "Member",
    "Notice", "OldBets", "Pairing", "Picture", "PlaceRequest", "Player", "Receipt", "RecoveryLink", "Replay", "Round",
    "Shoe", "Step", "Table", "Throttle", "Tournament", "Transfer", "Visit", "Wager", "Watch",
]  # fmt: skip
