"""Fills a benchmark's database. These run inside `manage.py shell`."""

import secrets
from datetime import timedelta
from itertools import cycle

from django.contrib.auth.models import User
from django.contrib.sessions.backends.db import SessionStore
from django.contrib.sessions.models import Session
from django.db import connection, transaction
from django.test import Client
from django.utils import timezone

from table.models import Account, Bet, Player, Receipt, Round, Shoe, Table, Transfer, Wager
from table.services.common import clock, db
from table.services.computers import practice
from table.services.identity import access
from table.services.money.ledger import public_house
from table.services.tables import controls, invitations
from tests.support.operators import log_in
from tests.support.records import make_record


@transaction.atomic
def players(number):
    """Prints each one's session key."""
    now, house, names = clock.now(), public_house(), [f"Bot {secrets.token_hex(5)}" for _ in range(number)]
    made = Player.objects.bulk_create(
        Player(nickname=n, nickname_key=n.lower(), look=n, caseless_look=n, password="!", joined_at=now, seen_at=now)
        for n in names
    )
    accounts = Account.objects.bulk_create(
        Account(kind="player", house_id=house, player=p, balance=10**7, version=1) for p in made
    )
    Transfer.objects.bulk_create(
        Transfer(key=f"welcome:{a.pk}", source_id=house, target=a, amount=a.balance, reason="welcome", at=now)
        for a in accounts
    )
    encode, expiry = SessionStore().encode, timezone.now() + timedelta(days=1)
    data = [encode({access.PLAYER: p.pk, access.PLAYER_HASH: p.get_session_auth_hash()}) for p in made]
    print(
        *(
            session.pk
            for session in Session.objects.bulk_create(Session(secrets.token_hex(16), text, expiry) for text in data)
        )
    )


@transaction.atomic
def tables(number):
    for index in range(number):
        controls.create_table("bench", Table(slug=f"many-{index}", name=f"Table {index}"))


def _newest(number):
    return list(Player.objects.order_by("-pk")[:number])[::-1]


@transaction.atomic
def party(entrants, hands, betting, step, rebuys=False):
    """Of the newest players, the first of whom is its host. Prints its slug."""
    host, *guests = _newest(entrants)
    pace = {"betting_seconds": betting, "step_seconds": step, "rebuys": rebuys}
    table = invitations.host_table(host, name="Party", format="party", tournament_rounds=hands, **pace)
    for guest in guests:
        invitations.enrol(table.pk, guest)
    print(table.slug)


@db.unhurried()
@transaction.atomic
def evening(guests, teams, betting, step):
    """As `party`, for an hour, with the guests dealt out evenly into teams."""
    host, *others = _newest(guests)
    made = {"betting_seconds": betting, "step_seconds": step, "teams": [f"Team {n}" for n in range(teams)]}
    table = invitations.host_table(host, name="Evening", format="evening", minutes=60, team_rule="dealt", **made)
    for guest in others:
        invitations.enrol(table.pk, guest)
    print(table.slug)


@transaction.atomic
def practice_tables(number):
    """One for each of the newest players. Prints their slugs."""
    for player, game in zip(_newest(number), cycle(practice.GAMES)):
        print(practice.start(player, game).slug)


@db.unhurried()
@transaction.atomic
def closed_tables(number):
    banks = Account.objects.bulk_create(Account(kind="bank") for _ in range(number))
    names = [{"slug": f"old-{bank.pk}", "invitation": bank.pk, "bank": bank, "house": bank} for bank in banks]
    Table.objects.bulk_create(Table(status="closed", state_json="{}" + " " * 2000, **fields) for fields in names)


def operator():
    [cookie] = log_in(Client(), User.objects.create_superuser("bench")).cookies.values()
    print(f"{cookie.key}={cookie.value}")


def past(rounds, bettors):
    """Settled rounds of the newest `bettors` players: each bet has two transfers, a wager and a receipt."""
    table, record, house = Table.objects.get(slug="main"), make_record(1), public_house()
    accounts = list(Account.objects.filter(kind="player").order_by("-pk").values_list("pk", "player")[:bettors])
    shoe = Shoe.objects.create(id=secrets.token_hex(16), table=table, serial=0, decks=8, burn={}, at=0)
    at, stakes = clock.now() - 2 * clock.DAY_MS, {"player": 100}
    for start in range(0, rounds, 100):
        with transaction.atomic():
            numbers = range(start, min(start + 100, rounds))
            made = Round.objects.bulk_create(
                Round(table=table, shoe=shoe, number=n, opened_at=at, ended_at=at, record=record) for n in numbers
            )
            cases = [
                (played.pk, account, player, secrets.token_hex(12)) for played in made for account, player in accounts
            ]
            db.insert(
                Bet,
                [
                    {"round_id": r, "player_id": p, "stakes": stakes, "at": at, "taken_back": False}
                    for r, _, p, _ in cases
                ],
            )
            db.insert(Receipt, [{"player_id": p, "command_id": key, "fingerprint": key} for _, _, p, key in cases])
            wager = {
                "table_id": table.pk,
                "stakes": stakes,
                "staked": 100,
                "ready": False,
                "returns": stakes,
                "returned": 100,
                "balance": 10**7,
            }
            db.insert(Wager, [{"round_id": r, "player_id": p, **wager} for r, _, p, _ in cases])
            db.insert(
                Transfer,
                [
                    {
                        "key": key,
                        "source_id": source,
                        "target_id": target,
                        "amount": 100,
                        "reason": reason,
                        "round_id": r,
                        "at": at,
                    }
                    for r, a, p, name in cases
                    for key, source, target, reason in (
                        (f"command:{p}:{name}:0", a, house, "bet"),
                        (f"payout:{r}:{p}", house, a, "payout"),
                    )
                ],
            )
    if not db.is_sqlite():
        connection.cursor().execute("ANALYZE")
