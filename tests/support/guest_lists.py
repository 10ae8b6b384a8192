"""Guest lists and pictures as files, and a host who sends them."""

import io
import json
import zipfile
from pathlib import Path

import xlsxwriter
from django.core.files.uploadedfile import SimpleUploadedFile
from PIL import Image

from tests.support.doors import JSON
from tests.support.evening import Evening
from tests.support.forms import FormBrowser

EXAMPLES = Path(__file__).parents[1] / "data" / "guests"
EXPECTED = json.loads((EXAMPLES / "expected.json").read_bytes())


def workbook(hidden=(), **sheets):
    """Each sheet is a list of rows. A cell is a value, or a value and its number format."""
    with xlsxwriter.Workbook(saved := io.BytesIO(), {"in_memory": True, "strings_to_formulas": False}) as book:
        for title, rows in sheets.items():
            sheet = book.add_worksheet(title)
            sheet.hide() if title in hidden else sheet.activate()
            for number, row in rows.items() if isinstance(rows, dict) else enumerate(rows):
                for column, cell in row.items() if isinstance(row, dict) else enumerate(row):
                    value, *shown = cell if isinstance(cell, tuple) else (cell,)
                    sheet.write(number, column, value, *(book.add_format({"num_format": each}) for each in shown))
    return saved.getvalue()


def archive(parts, onto=None):
    """`onto` is a zip whose other parts are kept."""
    if onto:
        with zipfile.ZipFile(io.BytesIO(onto)) as old:
            parts = {name: old.read(name) for name in old.namelist()} | parts
    with zipfile.ZipFile(saved := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as new:
        for name, content in parts.items():
            new.writestr(name, content)
    return saved.getvalue()


def picture(colour="red", size=(60, 30), kind="PNG", mode="RGB", **options):
    Image.new(mode, size, colour).save(saved := io.BytesIO(), kind, **options)
    return saved.getvalue()


class Organiser:
    """An evening whose host has a browser."""

    def __init__(self, casino, joined, **settings):
        self.browser = joined("Host")
        self.night = Evening(casino, host=self.browser.player, **{"format": "evening", "door": "members"} | settings)
        self.table, self.path = self.night.table, f"/t/{self.night.table.row.slug}/"

    def send(self, page, content, headers=JSON, **fields):
        upload = SimpleUploadedFile("file", content.encode() if isinstance(content, str) else content)
        return self.browser.post(f"{self.path}{page}/", {"file": upload, **fields}, headers=headers)

    def store(self, content, **fields):
        answer = self.send("guests", content, action="store", **fields)
        assert answer.status_code == 200, answer.text
        return answer.json()

    @property
    def listed(self):
        table = self.table.row
        found = table.members.filter(on_list=True).order_by("pk").values_list("nickname", "team")
        return [(name, None if team is None else table.teams[team]) for name, team in found]

    def member(self, name):
        return self.table.row.members.get(nickname=name)

    def card(self, name):
        return f"/card/{self.member(name).card}/"

    def arrive(self, name):
        phone = FormBrowser()
        assert phone.send(self.card(name)).url == self.path
        return phone
