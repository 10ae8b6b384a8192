import gettext
import re

import pytest

from tests import catalogs
from tests.catalogs import forms_of

MARKS = re.compile(r"\{\w+\}|%\(\w+\)\w|</?\w+[^>]*>")


def keys_of(catalog):
    return {(message.context, *forms_of(message.id)) for message in catalog if message.id}


@pytest.mark.parametrize("folder", catalogs.folders(), ids=lambda folder: folder.parent.name)
@pytest.mark.parametrize("domain", catalogs.SOURCES)
def test_every_message_is_translated_and_compiled_with_its_placeholders_and_tags(domain, folder):
    with (folder / f"{domain}.mo").open("rb") as file:
        compiled = gettext.GNUTranslations(file)
    written = catalogs.stored(domain, folder)
    assert keys_of(written) == keys_of(catalogs.messages_in_source(domain)), "run `make messages`"
    for message in list(written)[1:]:
        english, translated = forms_of(message.id), forms_of(message.string)
        assert all(translated), english
        if message.pluralizable:
            found = {compiled.ngettext(*english, count) for count in range(200)}
        else:
            found = {compiled.pgettext(message.context, *english) if message.context else compiled.gettext(*english)}
        assert found == set(translated), "run `make messages`"
        wanted = set(MARKS.findall(english[-1]))
        assert set(MARKS.findall(translated[-1])) == wanted
        assert set(MARKS.findall(" ".join(translated))) == wanted
        if "%(" in english[-1]:
            assert "%" not in MARKS.sub("", "".join(translated)).replace("%%", ""), english
