"""Tells what kind of file a list is by its content, since its name may say anything."""

import re

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from table.config.uploads import MEGABYTE
from table.services.common import file_turns
from table.services.tables.guests import text_files
from table.services.tables.guests.sheets import Sheet

MOST_BYTES = 4 * MEGABYTE
_MARKUP = re.compile(rb"(\xef\xbb\xbf)?\s*(<(\?xml|!doctype|html|table|meta)|\{\\rtf|\[?\s*\{\s*\"|BEGIN:VCARD)", re.I)


def _other_kind(content: bytes) -> str | None:
    if content.startswith(b"\xd0\xcf\x11\xe0"):
        return _("This is an old .xls or .doc file, or a workbook with a password.")
    if content.startswith(b"%PDF"):
        return _("This is a PDF.")
    if content.startswith((b"\x89PNG", b"\xff\xd8\xff", b"GIF8")):
        return _("This is a picture.")
    if _MARKUP.match(content[:1000]):
        return _("This is a web page or a formatted document.")
    return None


def read(content: bytes, *, sheet: str = "", encoding: str = "", separator: str = "") -> Sheet:
    """What the host has not chosen is guessed."""
    if len(content) > MOST_BYTES:
        raise ValidationError(_("A list's file can have %(most)d MB at most.") % {"most": MOST_BYTES // MEGABYTE})
    if kind := _other_kind(content):
        raise text_files.wrong_kind(kind)
    with file_turns.taken():
        if content.startswith((b"PK\x03\x04", b"PK\x05\x06")):
            # Imported here because openpyxl is slow to load, and most processes never need it.
            from table.services.tables.guests import workbooks

            found = workbooks.read(content, sheet)
        else:
            found = text_files.read(content, encoding, separator)
    if not found.rows:
        raise ValidationError(_("The list is empty."))
    return found
