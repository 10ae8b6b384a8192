"""What any nickname must be, which may be taken for the whole site, and whom a typed one means."""

import secrets

from django.contrib.auth.hashers import UNUSABLE_PASSWORD_PREFIX
from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from table.game import computer
from table.models import FormerName, Player
from table.services.common import clock, db, text
from table.services.identity import look_alikes, word_filter


def clean(typed: str) -> str:
    nickname = text.tidy(typed) if len(typed) <= text.MOST_TYPED_NAME else None
    if nickname is not None and not text.is_visible(nickname):
        raise ValidationError(_("Choose a nickname that others can see."), code="empty")
    if nickname is None or len(nickname) > text.NICKNAME_CHARACTERS:
        most = text.NICKNAME_CHARACTERS
        raise ValidationError(_("A nickname can have %(most)d characters at most.") % {"most": most}, code="long")
    if any(map(computer.is_reserved, (text.fold(nickname), *look_alikes.of(nickname)))):
        raise ValidationError(_("That name belongs to a computer player. Try another."), code="reserved")
    return nickname


def taken() -> ValidationError:
    return ValidationError(_("That nickname is taken. Try another."), code="taken")


def claim(nickname: str, player: Player | None = None) -> dict[str, object]:
    """The columns to store. Their unique constraints settle a race between two who both pass this check."""
    key, looks = text.fold(nickname), look_alikes.of(nickname)
    twin = player.look_twin if player and player.nickname_key == key else 0
    sql = "SELECT nickname_key FROM table_player WHERE (look = %s OR caseless_look = %s) AND id <> %s"
    keeps_its_name = player is not None and player.nickname_key == key and player.caseless_look == looks.in_any_case
    if not keeps_its_name:
        word_filter.check_name(nickname)
    if not keeps_its_name and (others := db.run(sql, *looks, player.pk if player else 0)):
        if (key,) in others:
            raise taken()
        raise ValidationError(_("That nickname is taken, or one that looks just like it. Try another."), code="taken")
    return {
        "nickname": nickname,
        "nickname_key": key,
        "look": looks.as_written,
        "caseless_look": looks.in_any_case,
        "look_twin": twin,
    }


def unclaimed(nickname: str) -> dict[str, object]:
    """The columns of a player who has this name at private tables only. No typed name folds to capitals."""
    return {"nickname": nickname, "nickname_key": f"GUEST {secrets.token_hex(8)}"}


def is_free(nickname: str) -> bool:
    return not db.run("SELECT 1 FROM table_player WHERE look = %s OR caseless_look = %s", *look_alikes.of(nickname))


def owner(typed: str) -> Player | None:
    """The very name comes first. Failing that, `irem` means İrem, whose capital has no one lower case."""
    alike = Player.objects.filter(caseless_look=look_alikes.of(typed).in_any_case).order_by("pk")
    return Player.objects.filter(nickname_key=text.fold(typed)).first() or alike.first()


def note_former(player: Player, *, taken_away: bool) -> None:
    """Of the name that the player is about to lose."""
    name = {"nickname": player.nickname, "nickname_key": player.nickname_key, "taken_away": taken_away}
    db.insert(FormerName, [{"player_id": player.pk, **name, "at": clock.now()}], ("player_id", "nickname_key"))


def claimants(typed: str) -> list[Player]:
    """Whom a sign-in may mean: the name's owner, and the last player with a password whom the operator renamed."""
    taken = FormerName.objects.filter(nickname_key=text.fold(typed), taken_away=True).select_related("player")
    renamed = taken.exclude(player__password__startswith=UNUSABLE_PASSWORD_PREFIX).order_by("-at").first()
    return list(dict.fromkeys(filter(None, (owner(typed), renamed.player if renamed else None))))
