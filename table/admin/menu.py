"""The menu on every page: whatever this operator may open."""

from typing import NamedTuple

from django.http import HttpRequest
from django.urls import reverse

TABS = 4  # the rest are under More


class MenuItem(NamedTuple):
    label: str
    url: str
    is_current: bool


# Each page's label, route and the permissions that open it.
PAGES = (
    ("Tables", "table_table_changelist", "table.view_table table.change_table"),
    ("Players", "table_player_changelist", "table.view_player"),
    ("Rounds", "table_round_changelist", "table.view_round"),
    ("Clubs", "table_club_changelist", "table.view_table"),
    ("Chat lines", "table_chatline_changelist", "table.view_chatline"),
    ("Bets", "table_bet_changelist", "table.view_bet"),
    ("Transfers", "table_transfer_changelist", "table.view_transfer"),
    ("Audit log", "table_action_changelist", "table.view_action"),
    ("Audit the books", "audit", "table.run_audit"),
    ("Hosting rules", "table_houserules_changelist", "table.view_houserules"),
    ("Operators", "auth_user_changelist", "auth.view_user auth.change_user"),
    ("Groups", "auth_group_changelist", "auth.view_group auth.change_group"),
)


def menu(request: HttpRequest) -> dict[str, list[MenuItem]]:
    floor = reverse("admin:index")
    entries = [MenuItem("Floor", floor, request.path == floor)]
    for label, route, permissions in PAGES:
        if any(map(request.user.has_perm, permissions.split())):
            url = reverse(f"admin:{route}")
            entries.append(MenuItem(label, url, request.path.startswith(url)))
    return {"tabs": entries[:TABS], "more": entries[TABS:]}
