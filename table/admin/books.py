"""Rounds, bets and transfers: for reading only, whoever asks."""

from typing import Any

from django.conf import settings
from django.contrib import admin
from django.db.models import Q, QuerySet, prefetch_related_objects
from django.http import HttpRequest, HttpResponse

from table.admin import refunds, searches
from table.admin.base import ReadOnly, is_row_number, label_of, spot_label, utc
from table.admin.site import site
from table.game.books import Reason
from table.models import Account, Bet, Player, Round, Transfer
from table.rules.bets import english_chips
from table.services.money import kept_bets
from table.services.money.sealed import without_sealed
from table.services.play import replays

ROWS_ON_A_ROUND = 300


def _transfers_of(players: list[int]) -> Q:
    accounts = list(Account.objects.filter(player__in=players).values_list("pk", flat=True))
    return Q(source__in=accounts) | Q(target__in=accounts)


class PlayerFilter(admin.SimpleListFilter):
    """By number, which outlives a nickname. It is offered only by a link on the player's page."""

    title = parameter_name = "player"

    def _chosen(self) -> list[int]:
        return [int(number)] if is_row_number(number := self.value() or "") else []

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
        names = {str(player.pk): label_of(player) for player in Player.objects.filter(pk__in=self._chosen())}
        return [(number, names.get(number, "Unknown"))] if (number := self.value()) else []

    def queryset(self, request: HttpRequest, queryset: QuerySet) -> QuerySet:
        return queryset.filter(_transfers_of(self._chosen())) if self.value() else queryset


class Searchable(ReadOnly):
    """Searches use only indexed columns, so they stay quick however long the books grow."""

    search_fields = ["id"]
    search_help_text = "A round's number, or a player's whole nickname."
    round_field = "round"

    def of_players(self, players: list[int]) -> Q:
        return Q(player__in=players)

    def get_search_results(self, request: HttpRequest, queryset: QuerySet, term: str) -> tuple[QuerySet, bool]:
        if not term:
            return queryset, False
        found = self.of_players(searches.players_named(term))
        if number := searches.number_in(term):
            found |= Q(**{self.round_field: number})
        return queryset.filter(found), False

    @admin.display(description="time (UTC)")
    def time(self, row: Bet | Transfer) -> str:
        return utc(row.at)


@admin.register(Round, site=site)
class RoundAdmin(Searchable):
    list_display = ["__str__", "table", "opened", "winner", "turnover", "house_result"]
    list_select_related = ["table"]
    fields = ["table", "shoe", "hand_of_the_shoe", "opened", "ended", "winner", "turnover", "house_result"]
    lookups = ("table",)
    round_field = "pk"
    change_form_template = "admin/round.html"

    def of_players(self, players: list[int]) -> Q:
        return Q(pk__in=Transfer.objects.filter(source__player__in=players, reason=Reason.BET).values("round"))

    @admin.display(description="opened (UTC)")
    def opened(self, played: Round) -> str:
        return utc(played.opened_at)

    @admin.display(description="ended (UTC)")
    def ended(self, played: Round) -> str:
        return utc(played.ended_at)

    def hand_of_the_shoe(self, played: Round) -> int:
        return played.number

    def winner(self, played: Round) -> str:
        return (played.record["winner"] or "cancelled") if played.record else "in play"

    def turnover(self, played: Round) -> str:
        return english_chips(played.staked)

    def house_result(self, played: Round) -> str:
        return english_chips(played.staked - played.returned)

    def render_change_form(
        self, request: HttpRequest, context: dict[str, Any], *args: Any, **kwargs: Any
    ) -> HttpResponse:
        played: Round = context["original"]
        named, wagers = None, without_sealed(played.wagers.filter(staked__gt=0))
        transfers = without_sealed(played.transfers.order_by("pk")).select_related("source__player", "target__player")
        if nickname := request.GET.get("nickname", "").strip():
            named = searches.players_named(nickname)
            wagers, transfers = wagers.filter(player__in=named), transfers.filter(_transfers_of(named))
        # A round is sealed from its opening or never, so no sealed bet can have come since it was read.
        listed = [] if played.sealed else kept_bets.of_rounds(played.pk, played.pk, named)[:ROWS_ON_A_ROUND]
        prefetch_related_objects(listed, "player", "round")
        causes = refunds.causes_of(listed)
        locked_at = replays.locked_at(played.pk)
        context |= {
            "nickname": nickname,
            "cancelled_by": refunds.is_cancelled(played) and (refunds.canceller(played) or "the dealer"),
            "wagers": wagers.select_related("player").order_by("pk")[:ROWS_ON_A_ROUND],
            "bets": [(utc(bet.at)[11:], bet, causes.get(bet.pk)) for bet in listed],
            "transfers": [(utc(transfer.at)[11:], transfer) for transfer in transfers[:ROWS_ON_A_ROUND]],
            "locked": locked_at and utc(locked_at)[11:],
            "most_rows": ROWS_ON_A_ROUND,
        }
        return super().render_change_form(request, context, *args, **kwargs)


@admin.register(Bet, site=site)
class BetAdmin(Searchable):
    list_display = fields = ("time", "round", "player", "placed")
    list_select_related = ()
    lookups = ("round", "player")
    search_help_text = (
        f"{Searchable.search_help_text} A bet of more than {settings.KEEP_DAYS} days ago is on its round's page."
    )

    def get_queryset(self, request: HttpRequest) -> QuerySet:
        return without_sealed(super().get_queryset(request)).prefetch_related("round", "player")

    def get_changelist_instance(self, request: HttpRequest) -> Any:
        listing = super().get_changelist_instance(request)
        causes = refunds.causes_of(listing.result_list)
        for bet in listing.result_list:
            bet.causes = causes
        return listing

    def placed(self, bet: Bet) -> str:
        stakes = ", ".join(f"{spot_label(spot)}: {english_chips(amount)}" for spot, amount in bet.stakes.items())
        if not bet.taken_back:
            return stakes
        causes = getattr(bet, "causes", None) or refunds.causes_of([bet])
        return f"{stakes} ({causes.get(bet.pk, 'returned')})"


@admin.register(Transfer, site=site)
class TransferAdmin(Searchable):
    list_display = ["time", "source", "target", "chips", "reason", "round"]
    list_filter = ["reason", PlayerFilter]
    list_select_related = ()  # joining before the page is cut makes the database sort every row
    fields = ["time", "source", "target", "chips", "reason", "round", "key"]
    lookups = ("round", "player")

    def get_queryset(self, request: HttpRequest) -> QuerySet:
        return without_sealed(super().get_queryset(request)).prefetch_related(
            "source__player", "target__player", "round"
        )

    def of_players(self, players: list[int]) -> Q:
        return _transfers_of(players)

    def chips(self, transfer: Transfer) -> str:
        return english_chips(transfer.amount)
