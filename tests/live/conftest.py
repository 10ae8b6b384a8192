import pytest


@pytest.fixture
def site(site):
    return site.past_first_start()
