"""Who a request is from: `request.visitor`. It reads nothing from the database until it is asked."""

from collections.abc import Callable

from django.conf import settings
from django.contrib.sessions.backends.base import SessionBase
from django.http import Http404, HttpRequest, HttpResponse
from django.middleware.csrf import get_token
from django.utils.crypto import salted_hmac

from table.forms import known_browsers
from table.forms.idempotent_forms import Sender
from table.models import Member, Player, Table
from table.services.common import throttle
from table.services.identity import access, form_receipts
from table.services.players import players, sessions
from table.services.tables import invitations
from table.services.tables.hosts import roles
from table.web.shared import account_notices

MOST_INVITATIONS = 20
MOST_PLACE_KEYS = 50


class Visitor(Sender):
    def __init__(self, request: HttpRequest) -> None:
        super().__init__(request, request.COOKIES.get(settings.SESSION_COOKIE_NAME, ""))
        self.address = str(request.META.get("REMOTE_ADDR", ""))
        self.session: SessionBase = request.session  # the player's, even on one of the panel's error pages
        self._looked_up = False
        self._account: Player | None = None
        self._named: Player | None = None  # whom the session names, even if it no longer opens their account
        self._places: dict[int, Member | None] = {}

    @property
    def account(self) -> Player | None:
        """Includes a player who is banned."""
        if not self._looked_up:
            self._named = players.by_id(self.session[access.PLAYER]) if access.PLAYER in self.session else None
            self._account = self._named if self._named and self._opens(self._named) else None
            if self._account and self.session.session_key == self.cookie:
                form_receipts.note_delivery(self.cookie)
            if self._account and players.note_visit(self._account):
                self.session.modified = True  # renews the cookie
            self._looked_up = True
        return self._account

    @property
    def player(self) -> Player | None:
        account = self.account
        return account if account and account.may_play else None

    @property
    def notice(self) -> account_notices.AccountNotice:
        account = self.account
        return account_notices.of(account or self._named, signed_in=account is not None)

    @property
    def drawn_for(self) -> str:
        """A form carries this, since its tab may stay open while another makes the browser someone else."""
        return str(self.account.pk if self.account else 0)

    @property
    def invitations(self) -> list[str]:
        return list(self.session.get(access.INVITATIONS, []))

    @property
    def _stored(self) -> access.SessionData:
        return dict(self.session.items())

    def _opens(self, player: Player) -> bool:
        return access.is_signed_in(self._stored, player)

    def sign_in(self, player: Player, *, lent: bool | None = None) -> None:
        """Under a new session key."""
        before = self.account
        changes: dict[str, object] = {access.PLAYER: player.pk, access.PLAYER_HASH: player.get_session_auth_hash()}
        if lent is not None:
            changes[access.LENT] = lent
        signed_in = before is not None and self._opens(before)  # not if this request has changed the password
        self.session = self.request.session = sessions.replace(self.session, changes, signed_in=signed_in)
        self._account, self._places = player, {}

    def switch_to(self, player: Player, *, lent: bool = False) -> None:
        """Whoever this browser was before is signed out of it."""
        before = self.account
        self.sign_in(player, lent=lent)
        if before:
            players.signed_out(before)

    def sign_out(self) -> None:
        self._places = {}
        for key in access.SESSION_KEYS:
            self.session.pop(key, None)
        self.session.cycle_key()
        self._looked_up, self._account = True, None

    def resume(self, session_key: str) -> None:
        if session := sessions.still_signed_in(session_key):
            session.modified = True  # sends the cookie
            self.session = self.request.session = session
            self._looked_up, self._account = False, None

    @property
    def place_keys(self) -> list[str]:
        return list(self.session.get(access.PLACES, []))

    def holds_key_of(self, place: Member | None) -> bool:
        """A lasting link opens a place too, but gives no right to move it."""
        return place is not None and place.key in self.place_keys

    @property
    def browser_mark(self) -> str:
        """The same for every form that this browser sends, even if no answer has reached it."""
        get_token(self.request)
        return salted_hmac("browser", self.request.META["CSRF_COOKIE"], algorithm="sha256").hexdigest()

    def keep_place_key(self, key: str) -> None:
        """Under a new session key, unless signing in has given it one, which a lost answer must not take away."""
        keys = [*(other for other in self.place_keys if other != key), key][-MOST_PLACE_KEYS:]
        if self.account:
            self.session[access.PLACES] = keys
        else:
            self.session = self.request.session = sessions.replace(self.session, {access.PLACES: keys}, signed_in=False)
        self._places = {}

    def swap_place_key(self, old: str, new: str) -> None:
        """Stored at once, and under the same session key."""
        self.session[access.PLACES] = [new if key == old else key for key in self.place_keys]
        self.session.save()

    def place_at(self, table: Table) -> Member | None:
        """Even one that waits at the door, or was removed."""
        if not self._places.get(table.pk):
            [self._places[table.pk]] = access.places_at(table, [access.Browser(self._stored, self.account)])
        return self._places[table.pk]

    def player_at(self, table: Table) -> int | None:
        """The id under which this browser plays there."""
        if table.is_private:
            return place.player_id if (place := self.place_at(table)) and place.is_inside else None
        return self.account.pk if self.account and self.account.has_site_name else None

    def enrol_by_invitations(self, player: Player) -> None:
        invitations.enrol_by(self.invitations, player, self.place_keys)

    def keep_invitations(self, *tokens: str) -> None:
        others = [token for token in self.invitations if token not in tokens]
        self.session[access.INVITATIONS] = [*others, *tokens][-MOST_INVITATIONS:]

    def keep_invitation(self, table: Table) -> None:
        assert table.invitation
        self.keep_invitations(table.invitation)

    def holds_invitation(self, table: Table) -> bool:
        return access.holds_invitation(table, self._stored)

    def is_paired(self, table: Table) -> bool:
        return access.is_paired(table, self._stored)

    def runs(self, table: Table) -> bool:
        """As its host or as a co-host."""
        player = self.player_at(table)
        return player is not None and roles.runs(table, player) and bool(access.participants_at(table, [player]))

    def require_entry(self, table: Table) -> Table:
        """To anyone who is not invited, a private table does not exist."""
        if table.is_private and not access.may_watch(table, self._stored, self.place_at(table)):
            raise Http404
        return table

    def require_records(self, table: Table) -> Table:
        """Only a private table has any."""
        if not table.is_private or not access.may_read_records(table, self._stored, self.place_at(table)):
            raise Http404
        return table

    def guesses(self, kind: str) -> list[throttle.Allowance]:
        """Any browser that can post a form has a CSRF cookie, whether or not it has joined."""
        browser = self.request.META.get("CSRF_COOKIE")
        own = [throttle.browser_guesses(browser, kind)] if browser else []
        return [*own, throttle.guesses(self.address, kind)]

    def remember_browser(self, response: HttpResponse) -> None:
        """Only if the page has asked who this is, so that it costs no query."""
        if self._account and self._account.has_usable_password():
            known_browsers.remember(self.request, response, f"player {self._account.pk}")


class PageRequest(HttpRequest):
    """The type of a request that has been through `middleware`."""

    visitor: Visitor


def middleware(get_response: Callable[[HttpRequest], HttpResponse]) -> Callable[[PageRequest], HttpResponse]:
    def with_visitor(request: PageRequest) -> HttpResponse:
        request.visitor = Visitor(request)
        response = get_response(request)
        request.visitor.remember_browser(response)
        return response

    return with_visitor
