"""The scripts' translations, as a file for each language."""

import gettext
import json

from django.conf import settings
from django.http import HttpRequest
from django.utils import translation
from django.views.i18n import JSONCatalog

COUNTS = 200  # past a hundred, plural rules look only at the last two digits


def _words(language: str) -> str:
    """The plural rule is worked out here, since a page may not evaluate text as code."""
    with translation.override(language):
        words = json.loads(JSONCatalog().get(HttpRequest(), packages="table").content)
    form_of = gettext.c2py(words["plural"] or "n != 1")
    packed = {"catalog": words["catalog"], "forms": [form_of(count) for count in range(COUNTS)]}
    return json.dumps(packed, ensure_ascii=False, separators=(",", ":"))


def packs() -> dict[str, str]:
    return {f"words/{language}.json": _words(language) for language, _ in settings.LANGUAGES}
