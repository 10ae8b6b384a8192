"""Brings the translations up to date with the source, and compiles them: make messages

The compiled files are committed, so that running the product needs no gettext.
"""

import io
import os
from itertools import product

import django
from babel.messages.catalog import Catalog
from babel.messages.extract import extract
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po, write_po
from django.conf import settings
from django.utils.translation import templatize, to_locale

from tests.support.processes import ROOT

FOLDER = ROOT / "table/locale/zh_Hans/LC_MESSAGES"
SOURCES = {"django": ["table/**/*.py", "templates/**/*.html"], "djangojs": ["static/js/**/*.js"]}
KEYWORDS = {"_": None, "gettext": None, "translatable": None}


def messages_in_source(domain):
    found = []
    for path in sorted(path for pattern in SOURCES[domain] for path in ROOT.glob(pattern)):
        text = path.read_text()
        if path.suffix == ".html":
            text = "\n".join(line.strip() for line in templatize(text).splitlines())
        method, options = ("javascript", {"parse_template_string": True}) if path.suffix == ".js" else ("python", {})
        found += [message for _, message, *_ in extract(method, io.BytesIO(text.encode()), KEYWORDS, options=options)]
    return list(dict.fromkeys(found))


def folders():
    return [ROOT / "table/locale" / to_locale(code) / "LC_MESSAGES" for code, _ in settings.LANGUAGES if code != "en"]


def stored(domain, folder=FOLDER):
    if not (folder / f"{domain}.po").exists():
        return Catalog(folder.parent.name, fuzzy=False)
    with (folder / f"{domain}.po").open("rb") as file:
        return read_po(file)


def update(domain, folder=FOLDER):
    catalog, template = stored(domain, folder), Catalog()
    folder.mkdir(parents=True, exist_ok=True)
    for message in messages_in_source(domain):
        template.add(message)
    catalog.update(template, no_fuzzy_matching=True, update_creation_date=False)
    with (folder / f"{domain}.po").open("wb") as source, (folder / f"{domain}.mo").open("wb") as compiled:
        write_po(source, catalog, width=0, ignore_obsolete=True)
        write_mo(compiled, catalog)
    print(*(f"{domain}.po lacks: {message.id}" for message in catalog if message.id and not message.string), sep="\n")


if __name__ == "__main__":
    os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
    django.setup()
    for name, language in product(SOURCES, folders()):
        update(name, language)
