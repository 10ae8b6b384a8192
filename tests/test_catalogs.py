import gettext
import re

import pytest

from tests import catalogs


@pytest.mark.parametrize("domain", catalogs.SOURCES)
def test_every_message_is_translated_and_compiled_with_its_placeholders(domain):
    with (catalogs.FOLDER / f"{domain}.mo").open("rb") as file:
        compiled = gettext.GNUTranslations(file)
    written = {message.id: message.string for message in catalogs.stored(domain) if message.id}
    assert set(written) == set(catalogs.messages_in_source(domain)), "run `make messages`"
    for english, chinese in written.items():
        assert chinese
        assert compiled.gettext(english) == chinese, "run `make messages`"
        assert set(re.findall(r"\{\w+\}|%\(\w+\)", english)) == set(re.findall(r"\{\w+\}|%\(\w+\)", chinese))
