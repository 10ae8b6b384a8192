"""Every language that the site offers, for tests that run in each."""

import pytest
from django.conf import settings

LANGUAGES = [code for code, _ in settings.LANGUAGES]
in_every_language = pytest.mark.parametrize("language", LANGUAGES)
in_every_translation = pytest.mark.parametrize("language", [code for code in LANGUAGES if code != "en"])
