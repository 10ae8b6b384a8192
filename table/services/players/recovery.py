"""One-time links for another browser. A player's own and an operator's open an account; a host's opens one place."""

import hashlib
import secrets

from django.contrib.auth.hashers import make_password
from django.db.models import Q, QuerySet
from django.utils.crypto import constant_time_compare, salted_hmac

from table.game import frames, gate
from table.models import Member, Player, RecoveryLink, Round, Table
from table.services.common import audit_log, clock, db, events, locks, throttle
from table.services.identity import people
from table.services.play.transactions import lock_table
from table.services.players import players
from table.services.tables.hosts import roles
from table.services.tables.members import places

LINK_MS = 10 * 60_000
OWN_LINKS = 20  # by one player in LINK_MS
TOKEN_CHARACTERS = 32


def path_of(token: str) -> str:
    return f"/back/{token}/"


def token_for(host: int, guest: int, command_id: str) -> str:
    """Derived, so that a command which is sent again gets the same link although no token is stored."""
    subject = f"{host} {guest} {command_id}"
    return salted_hmac("recovery link", subject, algorithm="sha256").hexdigest()[:TOKEN_CHARACTERS]


def _key(token: str) -> str:
    return hashlib.sha256(token.encode()).hexdigest()


def _store(token: str, player: Player, member: Member | None = None, **issuer: object) -> str:
    fields = {
        "player": player,
        "member": member,
        "session_hash": _mark_of(player, member),
        "expires_at": clock.now() + LINK_MS,
    }
    RecoveryLink.objects.get_or_create(key=_key(token), defaults=fields | issuer)
    return token


def _mark_of(player: Player, member: Member | None) -> str:
    return places.mark_of(member) if member else player.get_session_auth_hash()


def is_lent(link: RecoveryLink) -> bool:
    """Someone other than its player may have made it, and must not end up signed in beside them."""
    return link.by_operator or link.host_id is not None


def issue_own(player: Player, table: Table | None, *, lent: bool = False) -> str | None:
    """The token, or None after too many. It leads to `table`. From a lent session, it names its player as its host."""
    with db.writing():
        if not throttle.Allowance(f"own links {player.pk}", OWN_LINKS, LINK_MS).take():
            return None
        return _store(secrets.token_hex(TOKEN_CHARACTERS // 2), player, table=table, host=player if lent else None)


def issue_for_held_place(member: Member) -> str | None:
    """By the browser that has its key, which has nothing else of that player's to pass on."""
    with db.writing():
        if not throttle.Allowance(f"place links {member.pk}", OWN_LINKS, LINK_MS).take():
            return None
        return _store(secrets.token_hex(TOKEN_CHARACTERS // 2), member.player, member, table_id=member.table_id)


def issue_as_operator(actor: str, player: Player, form: str = "") -> str:
    """`form` names one showing of the panel's form, which gets the same link however often it is sent."""
    subject = f"{actor} {player.pk} {form or secrets.token_hex(16)}"
    token = salted_hmac("operator's recovery link", subject, algorithm="sha256").hexdigest()[:TOKEN_CHARACTERS]
    with db.writing():
        locks.players([player.pk])  # the second of a double tap waits here
        if not RecoveryLink.objects.filter(key=_key(token)).exists():
            audit_log.log(actor, "issue recovery link", {}, {}, player=player.pk)
        return _store(token, player, by_operator=True)


def issue_as_host(table: Table, actor: str, host: int, member: Member, command_id: str) -> None:
    _store(token_for(host, member.player_id, command_id), member.player, member, table=table, host_id=host)
    audit_log.log(actor, "issue recovery link", {}, {}, table=table, player=member.player_id)
    events.notify(frames.wire(frames.Recovery(*gate.person(member.person), False)), table=table.pk)


def _unexpired() -> Q:
    """A link that ends later than a fresh one would was made before the clock went back."""
    return Q(expires_at__range=(clock.now() + 1, clock.now() + LINK_MS + throttle.CLOCKS_DIFFER_MS))


def lapsed() -> QuerySet[RecoveryLink]:
    return RecoveryLink.objects.exclude(_unexpired())


def find(token: str) -> RecoveryLink | None:
    """A link that would work now."""
    links = RecoveryLink.objects.filter(_unexpired(), key=_key(token), used=False)
    link = links.select_related("player", "table", "host", "member__player").first()
    if not link or not (_may_move(link, link.member) if link.member else link.player.may_play):
        return None
    return link if constant_time_compare(link.session_hash, _mark_of(link.player, link.member)) else None


def _may_move(link: RecoveryLink, member: Member) -> bool:
    """A host's link is good for as long as they could make it again."""
    table, host = member.table, link.host
    if not host:
        return member.is_inside
    outranks = host.pk == table.host_id or (roles.runs(table, host.pk) and not roles.runs(table, member.player_id))
    return member.is_inside and host.may_play and outranks and table.status != Table.Status.CLOSED


def place_key(token: str, browser: str) -> str:
    """Derived, so that a browser whose answer was lost can ask for it again while the link lasts."""
    return salted_hmac("place", f"{token} {browser}", algorithm="sha256").hexdigest()[:TOKEN_CHARACTERS]


def place_taken(token: str, browser: str) -> Member | None:
    links = RecoveryLink.objects.filter(_unexpired(), key=_key(token), member__key=place_key(token, browser))
    return link.member if (link := links.select_related("member__table").first()) else None


def use_for_place(token: str, table: int, browser: str) -> None:
    """Spends the link. `place_taken` then says whether this browser got the place."""
    with lock_table(table) as transaction:
        if (link := find(token)) and link.member:
            RecoveryLink.objects.filter(pk=link.pk).update(used=True)
            issuer = (
                audit_log.host(people.at(table, [link.host_id])[link.host_id]) if link.host_id else "the place's holder"
            )
            places.move(
                transaction, f"link from {issuer}", "use recovery link", link.member, key=place_key(token, browser)
            )


def use_for_account(token: str) -> RecoveryLink | None:
    """Spends the link. The caller signs its browser in as `link.player`."""
    with db.writing():
        if link := find(token):
            locks.player_and_tables(link.player_id)
            link = find(token)  # it may have been used, or have lapsed, during that wait
        if not link or link.member:
            return None
        RecoveryLink.objects.filter(pk=link.pk).update(used=True)
        if not is_lent(link):
            return link
        player = link.player
        if not player.has_usable_password():
            players.store_password(player, make_password(None))
        issuer = "an operator" if link.by_operator else "a recovered session"
        audit_log.log(f"link from {issuer}", "use recovery link", {}, {}, table=link.table, player=player.pk)
        take_back_sealed_stakes(player)
    return link


def take_back_sealed_stakes(account: Player) -> None:
    """Before someone else who can now sign in as this player sees them. The caller holds the player's tables."""
    sealed = Round.objects.filter(sealed=True, ended_at=None).values("table")
    for member in Member.objects.filter(owner=account, key=None, table__in=sealed).order_by("table"):
        with lock_table(member.table_id) as transaction:
            places.take_back_sealed_stake(transaction, member.player_id)
