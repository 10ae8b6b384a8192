"""The scripts' translations, as a file for each language."""

import json

from django.conf import settings
from django.http import HttpRequest
from django.utils import translation
from django.views.i18n import JSONCatalog


def _catalog(language: str) -> str:
    with translation.override(language):
        response = JSONCatalog().get(HttpRequest(), packages="table")
    return json.dumps(json.loads(response.content)["catalog"], ensure_ascii=False, separators=(",", ":"))


def packs() -> dict[str, str]:
    return {f"words/{language}.json": _catalog(language) for language, _ in settings.LANGUAGES}
