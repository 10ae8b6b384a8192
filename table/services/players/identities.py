"""Accounts elsewhere with which players sign in. One is known by its provider's id alone, and accounts never merge."""

from typing import NamedTuple

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from table.models import Identity, Member, Player, Table
from table.services.common import db, locks, text, throttle
from table.services.identity import friendly_names, nicknames, word_filter
from table.services.players import players


class Claim(NamedTuple):
    issuer: str
    subject: str
    name: str

    @property
    def short_name(self) -> str:
        return text.tidy(self.name[: text.MOST_TYPED_NAME])[: text.NICKNAME_CHARACTERS].rstrip()


def owner_of(claim: Claim) -> Player | None:
    return Player.objects.filter(identities__issuer=claim.issuer, identities__subject=claim.subject).first()


def attach(player: Player, claim: Claim) -> Player:
    """Returns whose it is, which is someone else if they were quicker."""
    with db.writing():
        locks.players([player.pk])
        if player.identities.filter(issuer=claim.issuer).exclude(subject=claim.subject).exists():
            raise ValidationError(_("You already sign in with another account there. Sign out first to use this one."))
        fields = {"player": player, "name": claim.short_name}
        return Identity.objects.get_or_create(issuer=claim.issuer, subject=claim.subject, defaults=fields)[0].player


def join(claim: Claim, address: str) -> Player:
    """A new player. Their name there is shown at no public table until they choose it."""
    try:
        word_filter.check_name(nickname := nicknames.clean(claim.short_name))
    except ValidationError:
        nickname = friendly_names.suggest(nicknames.is_free)
    with db.writing():
        if not throttle.new_guests(address).take():
            raise ValidationError(_("Too many new guests have come from this network. Try again in an hour."))
        return attach(players.join(nickname, site_wide=False), claim)


def detach(player: Player, issuer: str) -> None:
    requiring = Member.objects.filter(owner=player, table__requires_sign_in=True).exclude(
        admission=Member.Admission.REMOVED
    )
    with db.writing():
        locks.player_and_tables(player.pk)
        if table := Table.objects.unclosed().filter(pk__in=requiring.values("table")).first():
            raise ValidationError(
                _("“%(table)s” requires its members to sign in, so this stays.") % {"table": table.name}
            )
        player.identities.filter(issuer=issuer).delete()
