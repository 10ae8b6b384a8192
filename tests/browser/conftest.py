import pytest

from table import protocol
from tests.support.chromium import CHEAP_TO_DRAW, CHEAP_TO_RUN, People, find_chromium, launch
from tests.support.link import Link


@pytest.fixture(autouse=True, scope="package")
def orm_beside_playwright():
    """Playwright runs an event loop in this thread, which Django would mistake for asynchronous code."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("DJANGO_ALLOW_ASYNC_UNSAFE", "1")
        yield


@pytest.fixture(scope="package")
def chromium():
    """Not for the whole run: no asynchronous test can run beside Playwright's loop."""
    if not find_chromium():
        pytest.skip("Chromium is not installed")
    with launch(CHEAP_TO_RUN) as running:
        yield running


@pytest.fixture(scope="module")
def browser(chromium):
    yield chromium
    for context in chromium.contexts:
        context.close()


@pytest.fixture
def people(browser, server, request):
    """They share one link, `people.link`, which is sound until a test spoils it."""
    with Link(server.port) as link:
        motion = {"reduced_motion": "no-preference"} if request.node.get_closest_marker("motion") else {}
        crowd = People(browser, link.url, **CHEAP_TO_DRAW | motion)
        crowd.link = link
        yield crowd
        errors = list(crowd.errors)
        crowd.close()
    assert errors == []


@pytest.fixture
def patchy(people):
    """People whose link will fail, which Chromium itself reports as errors."""
    yield people
    expected = ("WebSocket connection to", "Failed to load resource: net::")
    people.errors[:] = [error for error in people.errors if not error.startswith(expected)]


@pytest.fixture
def call(people):
    """Calls a function of one of the page's modules with each list of arguments."""
    page = people.open("/join/")
    base = page.get_attribute("script[type=module]", "src").removesuffix("pages/site.js")

    def run(module, function, argument_lists):
        script = "([url, name, lists]) => import(url).then((m) => JSON.parse(lists).map((list) => m[name](...list)))"
        return page.evaluate(script, [base + module, function, protocol.encode(argument_lists).decode()])

    run.page, run.base = page, base
    return run
