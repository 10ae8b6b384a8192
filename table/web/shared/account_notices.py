"""Tells a person what was done to their account while they were not looking."""

from typing import NamedTuple

from django.utils.translation import gettext as _

from table.models import Player


class AccountNotice(NamedTuple):
    text: str = ""
    banned: bool = False
    may_sign_in: bool = False

    def __bool__(self) -> bool:
        return bool(self.text)


def banned() -> str:
    return _("The operator has banned you from playing. You can still watch.")


def of(player: Player | None, *, signed_in: bool) -> AccountNotice:
    """`player` is whom the session names, even if it no longer opens their account."""
    if not player:
        return AccountNotice()
    named = {"nickname": f"\u2068{player.nickname}\u2069"}
    if player.is_deleted:
        return AccountNotice(_("Your account has been deleted."))
    if player.banned:
        return AccountNotice(banned(), banned=signed_in)
    if signed_in:
        return AccountNotice(
            _("The operator has changed your nickname to %(nickname)s.") % named if player.name_imposed else ""
        )
    if not player.has_usable_password():
        return AccountNotice(
            _("%(nickname)s has moved to another browser by a link, so this one is signed out.") % named
        )
    if player.password_imposed:
        words = _("The operator has reset the password of %(nickname)s. Ask them for the new one. Your chips are safe.")
    else:
        words = _("The password of %(nickname)s has been changed, so this browser is signed out. Your chips are safe.")
    return AccountNotice(words % named, may_sign_in=True)
