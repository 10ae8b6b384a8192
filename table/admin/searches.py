"""Finding players and tables by what an operator types, in any case or script, with or without accents."""

from django.db.models import Q, QuerySet

from table.models import FormerName, Member, Player, Table
from table.services.common import text
from table.services.identity import look_alikes, nicknames

MOST_FOUND = 500


def number_in(term: str) -> int | None:
    return text.whole_number(term.strip().lstrip("#"))


def players_named(term: str) -> list[int]:
    """Its owner or, if it has none, those who once had it; and whoever has it at a private table."""
    at_tables = Member.objects.filter(caseless_look=look_alikes.of(term).in_any_case).exclude(caseless_look="")
    formerly = FormerName.objects.filter(nickname_key=text.fold(term)).values_list("player", flat=True)
    player = nicknames.owner(term[: text.MOST_TYPED_NAME])
    return list(dict.fromkeys([*([player.pk] if player else formerly), *at_tables.values_list("player", flat=True)]))


def players_like(term: str) -> QuerySet[Player]:
    in_name, exact = Q(nickname_key__contains=text.fold(term)), Q(pk=number_in(term)) | Q(pk__in=players_named(term))
    at_a_table = Member.objects.filter(caseless_look__contains=look_alikes.of(term).in_any_case).values("player")
    formerly = FormerName.objects.filter(in_name).values("player")
    unaccented = text.unaccented(text.fold(term))
    accents_aside = Q(nickname_key__contains=unaccented) | Q(pk__in=_accented_like(unaccented))
    return Player.objects.filter(in_name | exact | accents_aside | Q(pk__in=formerly) | Q(pk__in=at_a_table))


def _accented_like(unaccented: str) -> list[int]:
    """The newest of them. Compared here, since the databases cannot take accents off."""
    found: set[int] = set()
    for model, player in ((Player, "pk"), (Member, "player")):
        names = model.objects.filter(nickname__regex="[^ -~]").values_list(player, "nickname")
        found |= {pk for pk, name in names.iterator() if unaccented in text.unaccented(name)}
    return sorted(found)[-MOST_FOUND:]


def tables_like(term: str) -> list[int]:
    """The newest of them. Compared here, since SQLite knows the case of ASCII letters only."""
    wanted, tables = text.fold(term), Table.objects.order_by("-pk").values_list("pk", "name", "slug", "code")
    found = [pk for pk, name, *exact in tables if wanted in text.fold(name) or wanted in map(_lower, exact)]
    return found[:MOST_FOUND]


def _lower(word: str | None) -> str:
    return (word or "").lower()
