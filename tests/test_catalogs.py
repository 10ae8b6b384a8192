import gettext
import re

import pytest

from tests import catalogs


@pytest.mark.parametrize("folder", catalogs.folders(), ids=lambda folder: folder.parent.name)
@pytest.mark.parametrize("domain", catalogs.SOURCES)
def test_every_message_is_translated_and_compiled_with_its_placeholders(domain, folder):
    with (folder / f"{domain}.mo").open("rb") as file:
        compiled = gettext.GNUTranslations(file)
    written = {message.id: message.string for message in catalogs.stored(domain, folder) if message.id}
    assert set(written) == set(catalogs.messages_in_source(domain)), "run `make messages`"
    for english, translated in written.items():
        assert translated
        assert compiled.gettext(english) == translated, "run `make messages`"
        assert set(re.findall(r"\{\w+\}|%\(\w+\)", english)) == set(re.findall(r"\{\w+\}|%\(\w+\)", translated))
