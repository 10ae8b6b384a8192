"""The short codes that people read off a screen and type: a table's, and a TV's."""

import re
import secrets
import unicodedata

from table.services.identity import word_filter

CODE_LETTERS = "0123456789ABCDEFGHJKMNPQRSTVWXYZ"  # no I, L, O or U, so nothing can be misread
CODE_LENGTH = 6
_LOOK_ALIKES = str.maketrans("OILUАВЕКМНОРСТХ", "011VABEKMH0PCTX")  # the last eleven are Cyrillic


def random_code() -> str:
    words = word_filter.current()
    while words.is_spelt_by(code := "".join(secrets.choice(CODE_LETTERS) for _ in range(CODE_LENGTH))):
        pass
    return code


def read_code(typed: str) -> str:
    """Case, spaces, dashes, width and look-alike letters make no difference. ー is a kana keyboard's dash."""
    return re.sub(r"[\W_ー]", "", unicodedata.normalize("NFKC", typed).upper()).translate(_LOOK_ALIKES)
