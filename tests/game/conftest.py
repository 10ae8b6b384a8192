import pytest

from tests.support.memory import MemoryCasino


@pytest.fixture
def casino(monkeypatch):
    """In place of the services' one: pytest-django fails any test here that touches the database."""
    return MemoryCasino(monkeypatch)
