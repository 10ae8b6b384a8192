"""The database is the truth. Times are milliseconds since 1970; amounts are hundredths of a chip."""

from table.models.clubs import Channel, Club, ClubGame, Post, Score, Season
from table.models.coordination import Dealer, Notice, Pairing, Throttle, Visit, Watch
from table.models.ledger import Account, Receipt, Transfer
from table.models.members import BarredIdentity, Member, PlaceRequest
from table.models.people import Action, ChatLine, FormerName, FormReceipt, Identity, Player, RecoveryLink
from table.models.pictures import Picture
from table.models.playing_alone import HistoryTotals, PracticeGame
from table.models.results import Heat, Tournament
from table.models.rounds import Bet, OldBets, Replay, Round, Shoe, Step, Wager
from table.models.tables import HouseRules, Table

__all__ = [
    "Account", "Action", "BarredIdentity", "Bet", "Channel", "ChatLine", "Club", "ClubGame", "Dealer", "FormReceipt",
    "FormerName", "Heat", "HistoryTotals", "HouseRules", "Identity", "Member", "Notice", "OldBets", "Pairing",
    "Picture", "PlaceRequest", "Player", "Post", "PracticeGame", "Receipt", "RecoveryLink", "Replay", "Round", "Score",
    "Season", "Shoe", "Step", "Table", "Throttle", "Tournament", "Transfer", "Visit", "Wager", "Watch",
]  # fmt: skip
