"""What a host is shown of a list before it is stored."""

from string import ascii_uppercase

from django.utils.translation import gettext as _

from table.services.common import formats, text
from table.services.tables.guests import columns, naming, sheets, text_files
from table.services.tables.guests.naming import Note

ROWS_TO_BEGIN_AT = 25


def _remarks(plan: naming.Plan) -> list[tuple[naming.Guest, str]]:
    most = {"most": text.NICKNAME_CHARACTERS}
    words = {
        Note.RUDE: _("The word filter refuses this name. You can rename the guest afterwards."),
        Note.RESERVED: _("This name belongs to a computer player. You can rename the guest afterwards."),
        Note.SHORTENED: _("Shortened to %(most)d characters.") % most,
        Note.NUMBERED: _("Someone else has this name, so it gets a number."),
        Note.CONVERTED: _("The spreadsheet holds this as a number or a date. Is it what was typed?"),
        Note.GARBLED: _("Some letters seem to be lost. Choose another alphabet, or save the list as .xlsx."),
        Note.REMOVED: _("You removed this guest from the table, and they stay removed."),
    }
    return [(guest, formats.sentences(words[note] for note in guest.notes)) for guest in plan.guests if guest.notes]


def _renamed_teams(plan: naming.Plan) -> dict[str, str]:
    pairs = dict.fromkeys((guest.entry.team, guest.team) for guest in plan.guests)
    return {written: name for written, name in pairs if text.fold(written).rstrip(".") != text.fold(name).rstrip(".")}


def _letters(column: int) -> str:
    return ("", *ascii_uppercase)[column // 26] + ascii_uppercase[column % 26]


def choices(sheet: sheets.Sheet, layout: columns.Layout) -> dict[str, object]:
    near = sheet.rows[max(layout.start - 1, 0) :]
    labels = {}
    for column in range(max(len(row.cells) for row in sheet.rows)):
        if examples := [cell[:20] for row in near if (cell := row.cell(column))][:3]:
            labels[column] = f"{_letters(column)}: {', '.join(examples)}"
    separators = {
        "tab": _("Tabs"),
        "semicolon": _("Semicolons"),
        "comma": _("Commas"),
        "wide comma": "，",
        "bar": "|",
        "none": _("Nothing: each line is a name"),
    }
    return {
        "sheet": sheet,
        "layout": layout,
        "columns": labels,
        "first_rows": sheet.rows[:ROWS_TO_BEGIN_AT],
        "rows_above": sheet.rows[: layout.start],
        "encodings": text_files.ENCODINGS,
        "separators": separators,
    }


def outcome(plan: naming.Plan, left_out: list[sheets.Row]) -> dict[str, object]:
    return {"plan": plan, "remarks": _remarks(plan), "renamed_teams": _renamed_teams(plan), "left_out": left_out}


def as_json(sheet: sheets.Sheet, plan: naming.Plan, left_out: list[sheets.Row]) -> dict[str, object]:
    notes = [{"row": guest.entry.row, "read": guest.entry.name, "note": remark} for guest, remark in _remarks(plan)]
    notes += [{"row": row.number, "read": row.summary, "note": _("Left out: it has no name.")} for row in left_out]
    return {
        "guests": [{"name": guest.name, "team": guest.team or None} for guest in plan.guests],
        **({"notes": notes} if notes else {}),
        **({"sheet": sheet.title, "sheets": sheet.titles} if len(sheet.titles) > 1 else {}),
    }
