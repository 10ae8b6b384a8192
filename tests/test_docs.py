"""The docs' links resolve, and the pages for users do not depend on the code's layout."""

import re
from urllib.parse import unquote

import pytest

from tests.support.processes import ROOT

DOCS = ROOT / "docs"
PAGES = [ROOT / "README.md", *sorted(DOCS.rglob("*.md"))]
USER_PAGES = [page for page in PAGES if DOCS / "internals" not in page.parents]
PUBLIC_NAMES = re.compile(
    r"\btable\.rules\b(?!\.)|\btable\.asgi:application|\bdeploy/[\w.]+|\b(?:manage|bot)\.py"
    r"|\btable/locale/[\w/]+|\bdjango(?:js)?\.po"
)
PACKAGES = "|".join(path.stem for path in (ROOT / "table").iterdir() if not path.name.startswith(("_", ".")))
SOURCE_NAME = re.compile(
    rf"[\w/-]+\.(?:py|js|css|html|po)\b|\btable[./](?:{PACKAGES})\b|(?<![\w/])(?:static|templates|tests)[./]\w+"
)


def name_of(page):
    return page.relative_to(ROOT).as_posix()


def prose(page):
    return re.sub(r"^```.*?^```", "", page.read_text(encoding="utf-8"), flags=re.DOTALL | re.MULTILINE)


def anchors(page):
    headings = re.findall(r"^#+ (.+)", prose(page), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def links(page):
    """The file and anchor of each relative link and picture."""
    for target in re.findall(r'(?:\]\(|\b(?:src|href)=")([^)"\s]+)', prose(page)):
        if not re.match(r"\w+:", target):
            path, _, anchor = unquote(target).partition("#")
            yield (page.parent / path).resolve() if path else page, anchor


@pytest.mark.parametrize("page", PAGES, ids=name_of)
def test_every_link_anchor_and_picture_resolves(page):
    for file, anchor in links(page):
        assert file.exists(), file
        assert not anchor or anchor in anchors(file), f"{name_of(file)}#{anchor}"


def test_every_page_and_picture_is_linked_from_another_page():
    linked = {file for page in PAGES for file, _ in links(page) if file != page}
    assert {*DOCS.rglob("*.md"), *DOCS.glob("screenshots/*.jpg")} - linked == set()


@pytest.mark.parametrize("page", USER_PAGES, ids=name_of)
def test_a_page_for_users_names_no_source_module(page):
    assert SOURCE_NAME.findall(PUBLIC_NAMES.sub("", page.read_text(encoding="utf-8"))) == []


@pytest.mark.parametrize("name", ["table/game/frames/", "table.rules.bets", "calls.js", "python -m tests.screenshots"])
def test_a_source_module_would_be_noticed(name):
    assert SOURCE_NAME.search(PUBLIC_NAMES.sub("", f"See `{name}`."))
