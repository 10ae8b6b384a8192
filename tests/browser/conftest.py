import pytest


@pytest.fixture(autouse=True, scope="module")
def orm_beside_playwright():
    """Playwright runs an event loop in this thread, which Django would mistake for asynchronous code."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("DJANGO_ALLOW_ASYNC_UNSAFE", "1")
        yield
