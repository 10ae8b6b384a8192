"""Addresses as people type and paste them."""

import pytest

from table.services.players import players
from table.services.tables import invitations


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("/TV", "/tv/"),
        ("/Tv/", "/tv/"),
        ("/CODE", "/code/"),
        ("/code.", "/code/"),
        ("/T/MAIN", "/t/main/"),
        ("/t/Main/", "/t/main/"),
        ("/t/main/)", "/t/main/"),
        ("/Learn?table=main", "/learn/?table=main"),
    ],
)
def test_case_and_trailing_marks_lead_to_the_page(casino, client, typed, meant):
    answer = client.get(typed, follow=True)
    assert (answer.redirect_chain[-1][0], answer.status_code) == (meant, 200)


@pytest.mark.parametrize("ending", [")", "/)", "/。", "。快来", "/).", "/%20", ","])
def test_an_invitation_cut_out_of_a_sentence_opens(casino, client, ending):
    table = invitations.host_table(players.join("Host"), name="Friday")
    link = f"/i/{table.invitation}{ending}"
    assert client.get(link, follow=True).redirect_chain[-1][0] == table.get_absolute_url()
    assert invitations.find_by_code(f"http://localhost{link}") == table


@pytest.mark.parametrize(
    "path", ["/nothing", "/NOTHING/", "/%2Fexample.invalid/", "/t/none/", "/i/Wrong/", "/龙", "/%5Cx"]
)
def test_anything_else_is_still_not_found(casino, client, path):
    assert client.get(path, follow=True).status_code == 404
