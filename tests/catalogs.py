"""Brings the translations up to date with the source, and compiles them: make messages

The compiled files are committed, so that running the product needs no gettext.
"""

import io
import os
from functools import cache
from itertools import product

import django
from babel.messages.catalog import Catalog
from babel.messages.extract import extract
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po, write_po
from django.conf import settings
from django.utils.translation import templatize, to_locale

from tests.support.processes import ROOT

SOURCES = {"django": ["table/**/*.py", "templates/**/*.html"], "djangojs": ["static/js/**/*.js"]}
HEADER = "# Written by a language model. Run `make messages` after editing."
ABOUT = {
    "project": "Natural Nine",
    "version": "1.0",
    "msgid_bugs_address": "none",
    "last_translator": "model-written",
    "language_team": "none",
}
KEYWORDS = {"_": None, "gettext": None, "translatable": None, "ngettext": (1, 2), "pgettext": ((1, "c"), 2)}


@cache
def messages_in_source(domain):
    """As a catalog with no translations, each message with the files that use it."""
    found = Catalog()
    for path in sorted(path for pattern in SOURCES[domain] for path in ROOT.glob(pattern)):
        text = path.read_text()
        if path.suffix == ".html":
            text = "\n".join(line.strip() for line in templatize(text).splitlines())
        method, options = ("javascript", {"parse_template_string": True}) if path.suffix == ".js" else ("python", {})
        for _, message, _, context in extract(method, io.BytesIO(text.encode()), KEYWORDS, options=options):
            found.add(message, context=context, locations=[(path.relative_to(ROOT).as_posix(), None)])
    return found


def folders():
    return [ROOT / "table/locale" / to_locale(code) / "LC_MESSAGES" for code, _ in settings.LANGUAGES if code != "en"]


def stored(domain, folder):
    if not (folder / f"{domain}.po").exists():
        return Catalog(folder.parent.name, header_comment=HEADER, fuzzy=False, **ABOUT)
    with (folder / f"{domain}.po").open("rb") as file:
        return read_po(file)


def forms_of(words):
    return list(words) if isinstance(words, tuple | list) else [words]


def update(domain, folder):
    catalog = stored(domain, folder)
    folder.mkdir(parents=True, exist_ok=True)
    catalog.update(messages_in_source(domain), no_fuzzy_matching=True, update_creation_date=False)
    with (folder / f"{domain}.po").open("wb") as source, (folder / f"{domain}.mo").open("wb") as compiled:
        write_po(source, catalog, width=0, ignore_obsolete=True, no_location=True)
        write_mo(compiled, catalog)
    for message in catalog:
        if message.id and not all(forms_of(message.string)):
            print(f"{folder.parent.name}/{domain}.po lacks: {message.id}")


if __name__ == "__main__":
    os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
    django.setup()
    for name, language in product(SOURCES, folders()):
        update(name, language)
