"""One-time links that carry a player on in another browser: their own, a host's for a lost guest, an operator's."""

import hashlib
import secrets

from django.contrib.auth.hashers import make_password
from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils.crypto import constant_time_compare, salted_hmac

from table.game import frames, gate
from table.game.refusals import Refusal
from table.game.state import Phase
from table.models import Account, Bet, Member, Player, RecoveryLink, Round, Table, Wager
from table.services.common import audit_log, clock, db, events, locks, throttle
from table.services.play.transactions import lock_table
from table.services.players import players
from table.services.tables import controls
from table.services.tables.hosts import roles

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


def _store(token: str, player: Player, **issuer: object) -> str:
    fields = {"player": player, "session_hash": player.get_session_auth_hash(), "expires_at": clock.now() + LINK_MS}
    RecoveryLink.objects.get_or_create(key=_key(token), defaults=fields | issuer)
    return token


def is_lent(link: RecoveryLink) -> bool:
    """Someone other than its player may have made it, and must not end up signed in beside them."""
    return link.by_operator or link.host_id is not None


def _issuing_host(link: RecoveryLink) -> Player | None:
    return link.host if link.host_id != link.player_id else None


def issue_own(player: Player, table: Table | None, *, lent: bool = False) -> str | None:
    """The token, or None after too many. It leads to `table`. From a lent session, it names its player as its host."""
    with db.writing():
        if not throttle.Allowance(f"own links {player.pk}", OWN_LINKS, LINK_MS).take():
            return None
        return _store(secrets.token_hex(TOKEN_CHARACTERS // 2), player, table=table, host=player if lent else None)


def issue_as_operator(actor: str, player: Player, form: str = "") -> str:
    """`form` names one showing of the panel's form, which gets the same link however often it is sent."""
    subject = f"{actor} {player.pk} {form or secrets.token_hex(16)}"
    token = salted_hmac("operator's recovery link", subject, algorithm="sha256").hexdigest()[:TOKEN_CHARACTERS]
    with db.writing():
        locks.players([player.pk])  # the second of a double tap waits here
        if not RecoveryLink.objects.filter(key=_key(token)).exists():
            audit_log.log(actor, "issue recovery link", {}, {}, player=player.pk)
        return _store(token, player, by_operator=True)


def issue_as_host(table: Table, actor: str, host: int, player: int | None, command_id: str) -> None:
    guest = _lost_guest(table, host, player)
    _store(token_for(host, guest.pk, command_id), guest, table=table, host_id=host)
    audit_log.log(actor, "issue recovery link", {}, {}, table=table, player=guest.pk)
    events.notify(frames.wire(frames.Recovery(*gate.person(guest.person), False)), table=table.pk)


def _lost_guest(table: Table, host: int, player: int | None) -> Player:
    """The host could open the link themselves, so the guest must have nothing that is not this host's already."""
    if table.status == Table.Status.CLOSED or not roles.runs(table, host):
        raise Refusal("not_host")
    member = roles.member_for(table, host, player)
    roles.require_person(member)
    guest = member.player
    if roles.runs(table, guest.pk) or not guest.may_play:
        raise Refusal("not_allowed", "A link is not for a co-host or a banned player.", reason="not_a_guest")
    if guest.has_usable_password():
        raise Refusal("not_allowed", "They have a password, and can sign in with it.", reason="has_password")
    own = Table.objects.filter(Q(pk=table.pk) | Q(host=host) | Q(pk__in=_solitary_practice(guest)))
    elsewhere = (
        Table.objects.filter(host=guest).exclude(pk__in=own),
        Member.objects.filter(player=guest).exclude(table__in=own),
        Wager.objects.filter(player=guest).exclude(table__in=own),
        Bet.objects.filter(player=guest).exclude(round__table__in=own),
        Account.objects.filter(holder=guest).exclude(house__in=own.values("house")),
    )
    if any(rows.exists() for rows in elsewhere):
        raise Refusal("not_allowed", "They play at other tables too, so ask the operator.", reason="plays_elsewhere")
    return guest


def _solitary_practice(guest: Player) -> QuerySet[Table]:
    """Games against computers alone hold nothing of anyone's."""
    company = Member.objects.filter(table=OuterRef("pk"), player__way="").exclude(player=guest)
    return Table.objects.filter(host=guest, practice=True).exclude(Exists(company))


def _unexpired() -> Q:
    """A link that ends later than a fresh one would was made before the clock went back."""
    return Q(expires_at__range=(clock.now() + 1, clock.now() + LINK_MS + throttle.CLOCKS_DIFFER_MS))


def lapsed() -> QuerySet[RecoveryLink]:
    return RecoveryLink.objects.exclude(_unexpired())


def find(token: str) -> RecoveryLink | None:
    """A link that would work now."""
    links = RecoveryLink.objects.filter(_unexpired(), key=_key(token), used=False)
    link = links.select_related("player", "table", "host").first()
    if not link or not link.player.may_play:
        return None
    if link.table and (host := _issuing_host(link)):
        if not host.may_play:
            return None
        try:
            _lost_guest(link.table, host.pk, link.player_id)
        except Refusal:
            return None
    return link if constant_time_compare(link.session_hash, link.player.get_session_auth_hash()) else None


def use(token: str) -> RecoveryLink | None:
    """Spends the link. The caller signs its browser in as `link.player`."""
    with db.writing():
        if link := find(token):
            locks.player_and_tables(link.player_id)
            link = find(token)  # it may have been used, or have lapsed, during that wait
        if not link:
            return None
        RecoveryLink.objects.filter(pk=link.pk).update(used=True)
        if not is_lent(link):
            return link
        player, host = link.player, _issuing_host(link)
        if not player.has_usable_password():
            players.store_password(player, make_password(None))
        issuer = audit_log.host(host.person) if host else "an operator" if link.by_operator else "a recovered session"
        audit_log.log(f"link from {issuer}", "use recovery link", {}, {}, table=link.table, player=player.pk)
        if host:
            events.notify(frames.wire(frames.Recovery(*gate.person(player.person), True)), table=link.table_id)
            _close_practice(player, audit_log.host(host.person))
        take_back_sealed_stakes(player)
    return link


def _close_practice(guest: Player, actor: str) -> None:
    for table in list(_solitary_practice(guest).exclude(status=Table.Status.CLOSED).values_list("pk", flat=True)):
        with lock_table(table) as transaction:
            controls.close(transaction, actor)


def take_back_sealed_stakes(player: Player) -> None:
    """Before someone else who can now sign in as this player sees them. The caller holds the player's tables."""
    sealed = Round.objects.filter(sealed=True, ended_at=None, table__members__player=player)
    for table in list(sealed.values_list("table", flat=True)):
        with lock_table(table, [player.pk]) as transaction:
            if (play := transaction.state.play) and play.terms.sealed and play.phase is Phase.BETTING:
                transaction.books.set_cause(f"recovery:{secrets.token_hex(16)}")
                transaction.books.return_stakes([player.pk])
