"""For avatars that the server draws. static/js/scene/avatar.js draws the others."""

import re
import unicodedata

from django import template

register = template.Library()

_FLAG = re.compile("[\U0001f1e6-\U0001f1ff]{2}")
_JOINER = "\u200d"
_SKIN_OR_TAG = re.compile("[\U0001f3fb-\U0001f3ff\U000e0020-\U000e007f]")


@register.filter
def initial(nickname: str) -> str:
    """A flag, or the first character with its marks and whatever is joined to it."""
    if flag := _FLAG.match(nickname):
        return flag[0]
    first = nickname[:1]
    for each in nickname[1:]:
        if not (_JOINER in (each, first[-1]) or unicodedata.category(each)[0] == "M" or _SKIN_OR_TAG.match(each)):
            break
        first += each
    return first.upper()
