"""Checks a saved or served record. It uses no database and no settings."""

import json
from argparse import ArgumentParser
from collections import Counter
from http.client import HTTPException
from pathlib import Path
from typing import Any
from urllib.error import HTTPError
from urllib.parse import urlsplit
from urllib.request import urlopen

from django.core.management.base import BaseCommand, CommandError

from table.rules import proof

MOST_BYTES = 20 * 1024 * 1024
FETCH_SECONDS = 20


class Command(BaseCommand):
    help = "Check the record of a round or a shoe."
    requires_system_checks: list[str] = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("source", metavar="FILE|URL", help="a record, or the address of a round or a shoe")

    def handle(self, *_: Any, source: str, **__: Any) -> None:
        record = _parse(_read(source.strip()))
        if flaws := proof.check(record):
            self.stdout.write("\n".join(f"FAILED ({code}): {message}" for code, message in flaws))
            raise CommandError(f"The record does not verify: {flaws[0].message}")
        rounds = record["rounds"] if proof.is_shoe_record(record) else [record]
        seeds = [entry["seed"] for played in rounds for entry in played["pledges"]]
        if proof.is_shoe_record(record):
            what = f"shoe {record['shoe']}, its burn and {len(rounds)} rounds"
        else:
            outcome = f"{' '.join(record['cards'])}, {record['winner']}" if record["cards"] else "cancelled"
            what = f"{_named(record)} ({outcome})"
        self.stdout.write(f"Verified {what}. Bettors' seeds: {len(seeds)} pledged, {seeds.count(None)} missing.")
        if imposed := [spot for played in rounds for entry in played.get("automatic", ()) for spot in entry["stakes"]]:
            forfeits = imposed.count("forfeit")
            self.stdout.write(
                f"Automatic bets: {len(imposed) - forfeits}. Forfeits: {forfeits}. Each is within the rules."
            )


def _named(record: dict[str, Any]) -> str:
    """A round's own number is the one that pages show. The proof covers only its place in the shoe."""
    place = f"hand {record['number']} of shoe {record['shoe']}"
    return f"round {record['round']}, {place}" if type(record.get("round")) is int else place


def _read(source: str) -> bytes:
    try:
        if source.lower().startswith(("http://", "https://")):
            url = urlsplit(source)
            if url.path.startswith(("/rounds/", "/shoes/")):  # a page's address stands for its record
                url = url._replace(path=f"/api{url.path}")
            stream = urlopen(url.geturl(), timeout=FETCH_SECONDS)
        else:
            stream = Path(source).expanduser().open("rb")
        with stream:
            data: bytes = stream.read(MOST_BYTES + 1)
    except HTTPError as error:
        hint = " The round may be unfinished, or private: save its record from its page." if error.code == 404 else ""
        raise CommandError(f"{source} answered {error.code}.{hint}") from None
    except (OSError, RuntimeError, ValueError, HTTPException) as error:
        raise CommandError(f"Cannot read {source}: {getattr(error, 'strerror', None) or error}") from None
    if len(data) > MOST_BYTES:
        raise CommandError(f"This is too large to be a record: the limit is {MOST_BYTES // 2**20} MB.")
    return data


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    """With a key twice, the value that a person reads might not be the one that was checked."""
    for key, times in Counter(key for key, _ in pairs).items():
        if times > 1:
            raise CommandError(f"This is not a record: the key {key!r} appears twice.")
    return dict(pairs)


def _number(text: str) -> float:
    """Some tools write 8 back as 8.0."""
    return int(number) if (number := float(text)).is_integer() else number


class _RecordDecoder(json.JSONDecoder):
    def decode(self, s: str, *_: Any, **__: Any) -> Any:
        text = s.strip("\ufeff\x1a\x00 \t\r\n")
        text = text.removeprefix("```json").strip("`")  # as it comes when copied from a chat
        if not text:
            raise CommandError("This is not a record: it is empty.")
        if text.startswith("<"):
            raise CommandError("This is a web page, not a record. Use the download link on the round's page.")
        return super().decode(text)


def _parse(data: bytes) -> dict[str, Any]:
    try:
        record = json.loads(data, cls=_RecordDecoder, object_pairs_hook=_without_repeats, parse_float=_number)
    except UnicodeDecodeError as error:
        raise CommandError(
            f"This is not a record: it is not valid JSON (byte {error.start} is not {error.encoding}). "
            "If you edited it, save it as UTF-8."
        ) from None
    except (ValueError, RecursionError) as error:
        raise CommandError(f"This is not a record: it is not valid JSON ({error}).") from None
    if not isinstance(record, dict) or not record.keys() & {"commitment", "rounds", "burn"}:
        raise CommandError("This is JSON, but not the record of a round or a shoe.")
    return record
