import pytest
from django.test import Client

from table.models import Player


@pytest.fixture
def joined(casino):
    """Makes a browser whose `player` has joined."""

    def join(nickname):
        browser = Client()
        assert browser.post("/join/", {"nickname": nickname}).status_code == 302
        browser.player = Player.objects.latest("pk")
        return browser

    return join
