import re

import pytest

from table.assets.packs import scripts, styles
from table.assets.packs.module import Unpackable
from tests.support.processes import ROOT


def folder(root, **files):
    for name, text in files.items():
        path = root / f"{name.replace('__', '/')}.{name.partition('__')[0]}"
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text, "utf-8")
    return root


def held_by(pack):
    return re.findall(r'\["js/([\w/]+)\.js"\]\?\?=', pack)


def test_every_module_that_a_template_names_is_one_request():
    packs = scripts.packs(ROOT / "static")
    named = {
        path
        for template in (ROOT / "templates").rglob("*.html")
        for path in re.findall(r"type=\"module\" src=\"{% static '(.+?)'", template.read_text("utf-8"))
    }
    importing = {path for path in named if re.search("^import ", (ROOT / "static" / path).read_text("utf-8"), re.M)}
    assert "js/pages/table.js" in importing
    assert importing <= packs.keys()


def test_a_pack_for_later_leaves_out_only_what_every_page_that_asks_for_it_has(tmp_path):
    root = folder(
        tmp_path,
        js__one='import "./both.js"; import "./some.js"; import("./far/later.js");',
        js__two='import "./both.js"; import("./far/later.js");',
        js__far__later='import "../both.js"; import "../some.js";',
        js__both="",
        js__some="",
    )
    assert {path: held_by(pack) for path, pack in scripts.packs(root).items()} == {
        "js/one.js": ["both", "some", "one"],
        "js/two.js": ["both", "two"],
        "js/far/later.js": ["some", "far/later"],
    }


@pytest.mark.parametrize(
    ("page", "complaint"),
    [
        ('import other from "./other.js";', "line 1"),
        ('import * as other from "./other.js";', "line 1"),
        ('import { absent } from "./other.js";', "absent"),
        ('import "./absent.js";', "missing"),
        ('import "./other.js";\nexport default 1;', "line 2"),
        ('export { count } from "./other.js";', "line 1"),
        ('import "./other.js"; import(name);', "name"),
        ('import { count } from "./other.js"; (count) => count;', "count"),
        ('import { count } from "./other.js"; ({ count }) => 1;', "count"),
        ("const = 1;", "syntax error"),
    ],
)
def test_what_cannot_be_packed_faithfully_is_refused_by_name(tmp_path, page, complaint):
    with pytest.raises(Unpackable, match=f"js/page.js.*{complaint}"):
        scripts.packs(folder(tmp_path, js__page=page, js__other="export let count = 0;"))


def test_a_packed_page_behaves_as_its_modules_do(tmp_path, browser):
    root = folder(
        tmp_path,
        js__page="""import { count, raise as bump, url } from "./deep/state.js";
            bump(); // once
            export const seen = [count, { count }, await (await import("./deep/later.js")).again(), count, url];""",
        js__deep__later="""import { count, raise } from "./state.js";
            export const again = async () => [raise(), count][1];""",
        js__deep__state="""export let count = await 0;
            export const [url] = [`http://a/*b*/${"é王"}`];
            export function raise() { count++; }""",
    )
    page, results = browser.new_page(), []
    for packs in ({}, scripts.packs(root)):
        served = {
            f"js/{name}.js": (root / f"js/{name}.js").read_text("utf-8")
            for name in ("page", "deep/later", "deep/state")
        } | packs
        kind = "text/javascript; charset=utf-8"
        page.route(
            "**/js/**",
            lambda route, _, served=served, kind=kind: route.fulfill(
                body=served[route.request.url.partition("test/")[2]], content_type=kind
            ),
        )
        page.route("**/blank", lambda route: route.fulfill(body=""))
        page.goto("http://packs.test/blank")
        results.append(page.evaluate("import('/js/page.js').then((module) => module.seen)"))
    page.close()
    assert results == [[1, {"count": 1}, 2, 2, "http://a/*b*/é王"]] * 2


def test_a_sheets_imports_are_written_in_and_its_pictures_still_found(tmp_path):
    root = folder(
        tmp_path, css__page='/* all */\n@import "tv/part.css";', css__tv__part='a { background: url("b.svg"); }'
    )
    assert styles.packs(root)["css/page.css"] == 'a{background:url("tv/b.svg")}'
