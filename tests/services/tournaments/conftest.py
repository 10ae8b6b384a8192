import pytest

from tests.support.heats import BANKER_WINS, Heats


@pytest.fixture
def started(casino):
    def start(*guests, **settings):
        casino.stack(BANKER_WINS)
        night = Heats(casino, *guests, **settings)
        night.order("start")
        return night

    return start
