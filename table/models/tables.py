"""A table: how it is set up, and where its game stands."""

from django.conf import settings
from django.core.exceptions import NON_FIELD_ERRORS, ValidationError
from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models

from table.game import gate
from table.game.formats import registry
from table.game.formats.base import MOST_HANDS, MOST_MINUTES, Format, Plan
from table.game.frames import parts
from table.game.readout import Readout
from table.game.state import TableState, decode_state
from table.game.terms import Terms, todays_odds
from table.rules.bets import CHIP, SIDE_SPOTS, SPOTS, Commission
from table.rules.shoe import MOST_DECKS
from table.rules.traits import TRAITS

MOST_LIMIT = 1_000_000
MOST_LISTED_CHARACTERS = 10_000
MOST_HOSTED_BETTING_SECONDS = 120
HOST_SQUEEZE_MS = 30_000  # longer than a bettor's, since a host talks meanwhile
CLOTHS = ("green", "blue", "red", "purple", "charcoal")
PACES = {
    "relaxed": {"betting_seconds": 30.0, "step_seconds": 2.0},
    "standard": {"betting_seconds": 15.0, "step_seconds": 1.2},
    "speed": {"betting_seconds": 8.0, "step_seconds": 0.6},
}


def _between(least: float, most: float) -> list:
    return [MinValueValidator(least), MaxValueValidator(most)]


def pairs() -> list[str]:
    return ["player_pair", "banker_pair"]


class Tables(models.Manager["Table"]):
    def unclosed(self) -> models.QuerySet["Table"]:
        """By naming the other statuses, which an index can look up."""
        return self.filter(status__in=[status for status in Table.Status if status != Table.Status.CLOSED])


class Table(models.Model):
    class Status(models.TextChoices):
        OPEN = "open"
        WAITING = "waiting", "Waiting for the host"
        PAUSED = "paused"
        FINISHED = "finished"
        CLOSED = "closed"

    class Door(models.TextChoices):
        """Who gets in, of those who have the invitation."""

        ANYONE = "anyone"
        APPROVAL = "approval"
        MEMBERS = "members"

    class Ending(models.TextChoices):
        """What a host has asked for, once the hand in play is over."""

        FINISH = "finish"
        RESTART = "restart"
        FINAL = "final"  # after the heat in play

    class TeamRule(models.TextChoices):
        """How someone with no team gets one."""

        CHOICE = "choice"  # they pick, and may change between heats
        DEALT = "dealt"  # they are put in the smallest
        LIST = "list"  # the guest list gave most of them theirs; the others pick once

    slug = models.SlugField(unique=True, help_text="The table's address is /t/SLUG/.")
    name = models.CharField(max_length=60)
    style = models.CharField(
        max_length=8,
        default="mini",
        choices=[("mini", "Mini baccarat"), ("big", "Big baccarat"), ("chemin", "Chemin de Fer")],
    )
    decks = models.SmallIntegerField(default=8, validators=_between(1, MOST_DECKS))
    commission = models.CharField(
        "Banker pays",
        max_length=16,
        default=Commission.STANDARD.value,
        choices=[
            ("commission", "0.95:1 (commission)"),
            ("no_commission", "1:1, half on a winning 6 (no commission)"),
            ("ez", "1:1, returned on a three-card 7 (EZ)"),
        ],
    )
    tie_pays = models.SmallIntegerField(default=8, choices=[(8, "8:1"), (9, "9:1")])
    side_bets = models.JSONField(default=pairs, blank=True)
    # Limits are the one place that counts in whole chips, since people type them.
    minimum = models.IntegerField(default=1, validators=_between(1, MOST_LIMIT))
    maximum = models.IntegerField(default=5000, validators=_between(1, MOST_LIMIT))
    side_maximum = models.IntegerField("maximum on Tie and side bets", default=1000, validators=_between(1, MOST_LIMIT))
    betting_seconds = models.FloatField(default=15, validators=_between(0.02, 3600))
    step_seconds = models.FloatField(default=1.2, validators=_between(0.02, 60))
    turn_seconds = models.FloatField(default=10, validators=_between(0.02, 600))
    seats = models.SmallIntegerField(default=9, validators=_between(2, 9))
    bound_banker = models.BooleanField("banker follows the drawing table", default=False)
    status = models.CharField(max_length=10, choices=Status, default=Status.OPEN)
    paused_by_operator = models.BooleanField(default=False, db_default=False)  # then its host cannot resume it

    house = models.ForeignKey("Account", models.PROTECT, related_name="+")
    bank = models.OneToOneField("Account", models.PROTECT, related_name="+")

    invitation = models.CharField(max_length=32, unique=True, null=True)  # noqa: DJ001 - null on public tables
    code = models.CharField(max_length=8, unique=True, null=True)  # noqa: DJ001
    host = models.ForeignKey("Player", models.SET_NULL, null=True, related_name="hosted")
    starting_stack = models.IntegerField(default=1000, validators=_between(1, MOST_LIMIT))
    door = models.CharField(max_length=8, choices=Door, default=Door.ANYONE)
    requires_sign_in = models.BooleanField(default=False, db_default=False)  # of newcomers, through a provider
    filters_words = models.BooleanField(default=True)
    pinned = models.TextField(blank=True, default="")  # an announcement
    ending = models.CharField(max_length=8, choices=Ending, blank=True, default="")
    next_game = models.JSONField(default=dict, blank=True)  # the settings that change when this game is over
    host_deals = models.BooleanField(default=False)
    host_squeezes = models.BooleanField(default=False, db_default=False)
    tournament_rounds = models.IntegerField(default=0, validators=_between(0, MOST_HANDS))
    minutes = models.IntegerField(default=0, validators=_between(0, MOST_MINUTES))  # of an evening
    rounds_played = models.IntegerField(default=0)
    format = models.CharField(max_length=8, blank=True, default="", db_default="")  # see `registry.stored_name`
    rebuys = models.BooleanField(default=False, db_default=False)
    tournament_number = models.IntegerField(default=1, db_default=1)
    cohosts = models.JSONField(default=list, blank=True)  # players' ids
    teams = models.JSONField(default=list, blank=True)  # their names
    team_rule = models.CharField(max_length=8, choices=TeamRule, default=TeamRule.CHOICE)
    logo = models.CharField(max_length=32, blank=True, default="")  # the name of a picture
    sponsors = models.JSONField(default=list, blank=True)  # more of them
    screens = models.JSONField(default=list, blank=True)  # the secrets of its paired TVs
    stream_key = models.CharField(max_length=32, unique=True, null=True)  # noqa: DJ001 - in its TV address
    hosts_away_since = models.BigIntegerField(null=True, blank=True)
    unattended = models.BooleanField(default=False, db_default=False)
    cloth = models.CharField(
        max_length=8, choices=[(name, name) for name in CLOTHS], default="green", db_default="green"
    )
    language = models.CharField(max_length=16, blank=True, default="", db_default="")  # of its TVs and notices
    hide_invitation = models.BooleanField(default=False, db_default=False)
    practice = models.BooleanField(default=False, db_default=False)  # made by "Play with the computer"
    is_club = models.BooleanField(default=False, db_default=False)
    next_start = models.BigIntegerField(null=True, blank=True)  # when a club's next game starts by itself
    made_from = models.CharField(max_length=16, blank=True, default="", db_default="")  # a hash of its host's address

    seq = models.BigIntegerField(default=0)
    state_json = models.TextField(default="{}")
    awake = models.BooleanField(default=False)
    dealer = models.CharField(max_length=80, blank=True)
    pokes = models.BigIntegerField(default=0)  # counts the changes that its dealer should look at

    objects = Tables()

    class Meta:
        default_permissions = ("add", "change", "view")
        permissions = [
            ("run_table", "Can pause and resume tables, call a new shoe and announce"),
            ("stop_table", "Can cancel a round and close a table"),
            ("run_audit", "Can run the audit"),
        ]
        # Closed tables are kept for good, and no query that runs by itself may read them all.
        indexes = [
            models.Index(fields=["id"], condition=models.Q(awake=True), name="awake_tables"),
            models.Index(fields=["status", "awake"], name="tables_by_status"),
        ]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return f"/t/{self.slug}/"

    def clean(self) -> None:
        errors = {}
        for name in ("betting_seconds", "step_seconds", "turn_seconds"):
            if getattr(self, name) != getattr(self, name):
                errors[name] = "Enter a number."
        for name in ("maximum", "side_maximum"):
            if getattr(self, name) < self.minimum:
                errors[name] = "This cannot be below the minimum."
        if unknown := [spot for spot in self.side_bets if spot not in SIDE_SPOTS]:
            errors["side_bets"] = f"There is no side bet {unknown[0]}. Choose from {', '.join(SIDE_SPOTS)}."
        elif short := [spot for spot in self.side_bets if SPOTS[spot].least_decks > self.decks]:
            errors["side_bets"] = f"{short[0].replace('_', ' ').title()} needs at least two decks."
        if self.style in TRAITS and not TRAITS[self.style].house_banked and self.commission != Commission.STANDARD:
            errors["commission"] = "In Chemin de Fer the house always takes its 5% cut."
        kind = self.game_format
        if kind.traits.needs_house_bank and self.style in TRAITS and not TRAITS[self.style].house_banked:
            errors["style"] = "This kind of game is dealt as mini or big baccarat."
        if self.tournament_rounds < kind.fewest_hands:
            errors[NON_FIELD_ERRORS] = f"A {kind.title.lower()} has at least {kind.fewest_hands} hands."
        if errors:
            raise ValidationError(errors)

    @property
    def is_private(self) -> bool:
        return self.invitation is not None

    @property
    def is_in_play(self) -> bool:
        return self.awake and self.status in (self.Status.OPEN, self.Status.PAUSED)

    def picture_url(self, name: str) -> str:
        return f"/t/{self.slug}/pictures/{name}/"

    @property
    def shared_language(self) -> str:
        """The language of words that have no one reader."""
        return self.language or settings.LANGUAGE_CODE

    @property
    def logo_url(self) -> str | None:
        return self.picture_url(self.logo) if self.logo else None

    @property
    def plan(self) -> Plan:
        stack, minimum = self.starting_stack * CHIP, self.minimum * CHIP
        paused, final_called = self.status == self.Status.PAUSED, self.ending == self.Ending.FINAL
        return Plan(
            self.tournament_rounds, self.rounds_played, stack, minimum, self.rebuys, self.minutes, paused, final_called
        )

    @property
    def game_format(self) -> Format:
        return registry.stored_as(self.format, self.tournament_rounds)(self.plan)

    @property
    def takes_players(self) -> bool:
        return self.game_format.takes_players(before_start=self.status == self.Status.WAITING)

    @property
    def pace(self) -> str | None:
        return next((name for name, pace in PACES.items() if all(getattr(self, k) == v for k, v in pace.items())), None)

    def read_state(self) -> TableState:
        """Undealt cards and all, so only for the dealer's services. Everything else uses the methods below."""
        return decode_state(self.state_json)

    def readout(self) -> Readout:
        return Readout(self.read_state(), self.game_format)

    def public_state(self) -> parts.PublicState:
        return gate.public(self.read_state())

    def public_terms(self) -> Terms:
        """Those on which the next round of this shoe would open."""
        return self.terms(self.read_state())

    def terms(self, state: TableState | None = None) -> Terms:
        """The terms of the next round. Given the state, a shoe in progress keeps its style and decks."""
        shoe = state.shoe if state else None
        style, decks = (shoe.style, shoe.decks) if shoe else (self.style, self.decks)
        chosen = self.side_bets if TRAITS[style].house_banked else ()
        offered = tuple(spot for spot in SIDE_SPOTS if spot in chosen and SPOTS[spot].least_decks <= decks)
        terms = Terms(
            style=style,
            decks=decks,
            commission=Commission(self.commission),
            tie_pays=self.tie_pays,
            side_bets=offered,
            odds=todays_odds(offered),
            minimum=self.minimum * CHIP,
            maximum=self.maximum * CHIP,
            side_maximum=self.side_maximum * CHIP,
            betting_ms=round(self.betting_seconds * 1000),
            step_ms=round(self.step_seconds * 1000),
            turn_ms=round(self.turn_seconds * 1000),
            seats=self.seats,
            bound_banker=self.bound_banker,
            host_deals=self.host_deals,
            host_squeeze_ms=HOST_SQUEEZE_MS if self.host_squeezes else 0,
        )
        return self.game_format.terms(terms, state)


class HouseRules(models.Model):
    """The one row of site-wide choices. Its existence marks the first start as done."""

    hosting = models.BooleanField("players may host private tables", default=True)
    tables_per_host = models.PositiveIntegerField("open tables per host", default=3)
    hosted_tables = models.PositiveIntegerField("open private tables in all", default=200)
    clubs = models.PositiveIntegerField(
        "clubs in all", default=1000, help_text="They are counted apart from the other private tables."
    )
    refused_words = models.TextField(
        "more words to refuse",
        blank=True,
        default="",
        max_length=MOST_LISTED_CHARACTERS,
        help_text="One word or phrase on each line, or with commas between. Refused in names, and masked in chat.",
    )
    allowed_words = models.TextField(
        "words to allow",
        blank=True,
        default="",
        max_length=MOST_LISTED_CHARACTERS,
        help_text="Words or whole names that the filter should let through.",
    )

    class Meta:
        default_permissions = ("change", "view")
        verbose_name = verbose_name_plural = "hosting rules"

    def __str__(self) -> str:
        return "Hosting rules"
