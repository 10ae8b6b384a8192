"""Makes a public table."""

from argparse import ArgumentParser, ArgumentTypeError
from typing import Any

from django.core.exceptions import ValidationError
from django.core.management.base import BaseCommand, CommandError

from table.game.styles import STYLES
from table.models.tables import PACES
from table.rules.bets import SIDE_SPOTS, Commission
from table.services.common import audit_log, text
from table.services.site import startup
from table.services.tables import controls


def chips(typed: str) -> int:
    if (number := text.whole_number(typed)) is None:
        raise ArgumentTypeError(f"{typed!r} is not a whole number of chips")
    return number


def word(typed: str) -> str:
    return typed.strip().lower().replace("-", "_")


def side_bets(typed: str) -> list[str]:
    names = word(typed).replace(",", " ").split()
    return list(SIDE_SPOTS) if names == ["all"] else [] if names == ["none"] else names


class Command(BaseCommand):
    help = "Make a public table, also while the server runs."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("slug", help="its address is /t/SLUG/")
        parser.add_argument("--name", type=text.tidy, help="default: made from the slug")
        parser.add_argument("--style", type=word, choices=list(STYLES), help="default mini")
        parser.add_argument("--decks", type=int, help="1 to 8; default 8, or 6 for chemin")
        parser.add_argument("--commission", type=word, choices=[kind.value for kind in Commission])
        parser.add_argument("--tie-pays", type=int, choices=[8, 9], help="default 8")
        parser.add_argument("--side-bets", type=side_bets, help=f"all, none, or some of {','.join(SIDE_SPOTS)}")
        parser.add_argument("--minimum", type=chips, help="in chips; default 1")
        parser.add_argument("--maximum", type=chips, help="default 5,000")
        parser.add_argument("--side-maximum", type=chips, help="on Tie and side bets; default 1,000")
        parser.add_argument("--pace", type=word, choices=list(PACES), help="sets the next two")
        parser.add_argument("--betting-seconds", type=float, help="default 15")
        parser.add_argument("--step-seconds", type=float, help="default 1.2")
        parser.add_argument("--turn-seconds", type=float, help="default 10, or 15 for chemin")
        parser.add_argument("--seats", type=int, help="chemin: 2 to 9; default 9")
        parser.add_argument("--bound-banker", action="store_true", help="chemin: the banker follows the drawing table")

    def handle(self, *_: Any, slug: str, pace: str | None, **options: Any) -> None:
        slug = slug.strip().lower()
        given = {name: options[name] for name in controls.SETTINGS if options[name] is not None}
        fields = {"name": slug.replace("-", " ").capitalize(), **PACES.get(pace or "", {}), **given}
        startup.prepare()
        try:
            table = controls.create_table(audit_log.COMMAND_LINE, controls.with_style_defaults(slug=slug, **fields))
        except ValidationError as error:
            problems = (f"{name.replace('_', '-')}: {messages[0]}" for name, messages in error.message_dict.items())
            raise CommandError(" ".join(problems)) from None
        self.stdout.write(f"Made {table.name} at {table.get_absolute_url()}")
