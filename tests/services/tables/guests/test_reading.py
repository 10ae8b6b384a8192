"""Every usual way of saving a list reads alike, or is refused with its cause."""

import datetime
import tracemalloc

import pytest
from django.core.exceptions import ValidationError
from hypothesis import given, settings
from hypothesis import strategies as st

from table.services.tables.guests import columns, files, workbook_limits
from tests.support.guest_lists import EXAMPLES, EXPECTED, archive, picture, workbook

FIVE = [(guest["name"], guest["team"]) for guest in EXPECTED]
TABBED = "Name\tTeam\n" + "".join(f"{name}\t{team}\n" for name, team in FIVE)
TWO = [("Anna Smith", "Sales"), ("Bob Li", "Legal")]
NO_TEAMS = [("Anna Smith", ""), ("Bob Li", "")]
SHEET = "xl/worksheets/sheet1.xml"
SMALL = workbook(Guests=[["Anna"]])


def read(content, **choices):
    sheet = files.read(content.encode() if isinstance(content, str) else content, **choices)
    return [(entry.name, entry.team) for entry in columns.entries(sheet, columns.guess(sheet))[0]]


def refusal(content):
    with pytest.raises(ValidationError) as raised:
        read(content)
    return raised.value.messages[0]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252", "mac-roman"])
@pytest.mark.parametrize("ending", ["\r\n", "\r"])
def test_encodings_and_line_endings(encoding, ending):
    assert read(TABBED.replace("\n", ending).encode(encoding)) == FIVE


@pytest.mark.parametrize(
    ("encoding", "typed"),
    [
        ("gbk", "姓名,部门\n王小龙,销售部\n李娜,财务部\n张伟,销售部"),
        ("big5", "姓名,部門\n王小龍,業務部\n陳美玲,財務部\n張志偉,業務部"),
        ("cp932", "氏名,部署\n山田太郎,営業部\n髙橋さくら,経理部\n佐藤花子,営業部"),
        ("cp949", "이름,부서\n김민수,영업팀\n이서연,재무팀\n박지훈,영업팀"),
        ("cp1251", "ФИО,Отдел\nИван Петров,Продажи\nАнна Смирнова,Финансы"),
    ],
)
def test_other_alphabets(encoding, typed):
    assert read(typed.encode(encoding)) == [tuple(line.split(",")) for line in typed.splitlines()[1:]]


def test_the_host_can_choose_the_alphabet():
    assert read("Łukasz Żak".encode("cp1250"), encoding="cp1250") == [("Łukasz Żak", "")]


@pytest.mark.parametrize(
    "typed",
    [
        "sep=;\nName;Team\nAnna Smith;Sales\nBob Li;Legal",
        "Name, Team\nAnna Smith, Sales\nBob Li, Legal",
        "| Name | Team |\n|---|---|\n| Anna Smith | Sales |\n| Bob Li | Legal |",
        "```csv\nAnna Smith,Sales\nBob Li,Legal\n```",
        "Anna Smith，Sales\nBob Li，Legal",
        ",,\n,Guests,\n,,\n,Name,,Team\n,Anna Smith,,Sales\n,,,\n,Bob Li,,Legal\n,Total,,2\n,,,",
        "Winter party 2027\nAnna Smith;Sales\nBob Li;Legal",
        "When;Friday\nName;Office\nAnna Smith;Sales\nBob Li;Legal",
        "E-mail,Last Name,First Name,Department,Team\na@x.org,Smith,Anna,A,Sales\nb@x.org,Li,Bob,B,Legal",
        "Name;Vorname;Abteilung\nSmith;Anna;Sales\nLi;Bob;Legal",
        "Prénom;Nom;Équipe\nAnna;Smith;Sales\nBob;Li;Legal",
        "Nombre;Apellidos;Equipo\nAnna;Smith;Sales\nBob;Li;Legal",
        "Surname,Full name,Dept.\nSmith,Anna Smith,Sales\nLi,Bob Li,Legal",
        "姓名 / Name,队伍 Team\nAnna Smith,Sales\nBob Li,Legal",
        "Kdo přijde,Team\nAnna Smith,Sales\nBob Li,Legal",
        "1\ta@x.org\tAnna Smith\tyes\tSales\n2\tb@x.org\tBob Li\tyes\tLegal",
        "Name\tTeam\nAnna\u00a0 Smith \tSales\nName\tTeam\n\u200bBob Li\tLegal",
    ],
    ids=range(17),
)
def test_ways_of_laying_out_two_guests(typed):
    assert read(typed) == TWO


@pytest.mark.parametrize(
    "typed",
    [
        "Anna Smith\nBob Li",
        "Guests\nAnna Smith\n\nBob Li\n",
        "Guests\nFriday\nName\nAnna Smith\nBob Li",
        "1. Anna Smith\n2. Bob Li",
        "Anna Smith <anna@x.org>\nBob Li <bob@x.org>",
        "Anna Smith, anna@x.org\nBob Li, bob@x.org",
        "Name,Email,Diet\nAnna Smith,a@x.org,vegan\nBob Li,b@x.org,vegan",
    ],
    ids=range(7),
)
def test_lists_without_teams(typed):
    assert read(typed) == NO_TEAMS


@pytest.mark.parametrize("heading", ["", "Name\n"])
def test_a_comma_in_a_single_column_is_part_of_the_name(heading):
    names = ["Smith, Anna", "Li, Bob", "Núñez, José", "Cher"]
    assert read(heading + "\n".join(names)) == [(name, "") for name in names]


@pytest.mark.parametrize(
    ("typed", "guests"),
    [
        ("Al, Red\nBo, Red\nCy, Blue", [("Al", "Red"), ("Bo", "Red"), ("Cy", "Blue")]),
        ("Al\nBo\tRed\nCy\tRed", [("Al", ""), ("Bo", "Red"), ("Cy", "Red")]),
        ("Red\tAl\nRed\tBo\nBlue\tCy", [("Al", "Red"), ("Bo", "Red"), ("Cy", "Blue")]),
        ("Al\tService\nBo\tService", [("Al", "Service"), ("Bo", "Service")]),
        ("Al,Ng\nBo,Li\nCy,Wu\nDi,Xu", [("Al Ng", ""), ("Bo Li", ""), ("Cy Wu", ""), ("Di Xu", "")]),
        ("Al, Bo, Cy", [("Al", ""), ("Bo", ""), ("Cy", "")]),
        ('"Big" Al\nGuest\nBo', [('"Big" Al', ""), ("Guest", ""), ("Bo", "")]),
        ("姓,名\n王,小龙", [("王小龙", "")]),
    ],
    ids=range(8),
)
def test_what_could_be_read_two_ways(typed, guests):
    assert read(typed) == guests


def test_the_visible_sheet_with_headings_is_read_unless_another_is_chosen():
    book = workbook(["Old"], Old=[["Name"], ["Gone"]], Cover=[["Welcome"]], List=[["Name", "Team"], *map(list, TWO)])
    assert (read(book), files.read(book).titles) == (TWO, ["Cover", "List"])
    assert read(book, sheet="Cover") == [("Welcome", "")]


def test_cells_that_became_numbers_or_dates_are_read_as_shown_and_marked():
    cells = ["Name", "007", (7, "000"), 42, (datetime.date(2027, 3, 5), "d-mmm"), True]
    sheet = files.read(workbook(Guests=[[cell] for cell in cells]))
    entries = columns.entries(sheet, columns.guess(sheet))[0]
    assert [entry.name for entry in entries] == ["007", "007", "42", "Mar 5", "True"]
    assert [entry.is_converted for entry in entries] == [False, True, True, True, True]


def test_a_far_off_cell_costs_nothing():
    assert read(workbook(Guests={0: ["Anna Smith"], 1: ["Bob Li"], 1_048_575: {16_383: "x"}})) == NO_TEAMS


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "empty"),
        ("Name,Team\n", "No names"),
        ("a@x.org\nb@x.org", "No names"),
        ('Name,Team\n"Anna,Sales\nBob,Legal', "quotation mark"),
        ("Name,Team\nSmith, Anna,Sales", "Row 2 has more cells"),
        (b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + bytes(600), ".xls"),
        (b"%PDF-1.7", "PDF"),
        (b"<html><table><tr><td>Anna", "web page"),
        (picture(), "picture"),
        (bytes(range(256)) * 9, "not text"),
        (archive({"mimetype": "", "content.xml": ""}), ".ods"),
        (archive({"Index/Document.iwa": ""}), "Numbers"),
        (archive({"word/document.xml": ""}), "not an .xlsx"),
        (SMALL[:2000], "cut off"),
        (archive({SHEET: "<worksheet><sheetData><row"}, SMALL), "damaged"),
        (b"a" * (files.MOST_BYTES + 1), "4 MB"),
    ],
    ids=range(16),
)
def test_a_refusal_names_its_cause(content, cause):
    assert cause in refusal(content)


def test_five_thousand_guests_and_no_more():
    names = [f"Guest {number}" for number in range(5001)]
    assert len(read("Name\n" + "\n".join(names[1:]))) == 5000
    for content in ("\n".join(names), "a\n" * 1_000_000, "a," * 1_000_000):
        assert "5,000 guests at most" in refusal(content)


@pytest.mark.parametrize(
    ("part", "start", "piece", "times"),
    [
        ("xl/sharedStrings.xml", "<sst>", " ", 40_000_000),
        (SHEET, "<worksheet><sheetData><row>", "<c/>", 1_000_000),
        ("xl/styles.xml", "<styleSheet>", "<xf/>", 1_000_000),
        (SHEET, "<worksheet a='", "a", 5_000_000),
        (SHEET, "<!DOCTYPE a [<!ENTITY b 'c'>]><a>", "&b;", 9),
    ],
)
def test_a_swollen_workbook_is_refused_in_little_memory(part, start, piece, times):
    content = archive({part: start + piece * times}, SMALL)
    read(SMALL)  # which loads the library
    tracemalloc.start()
    try:
        assert "far more than a guest list" in refusal(content)
        assert tracemalloc.get_traced_memory()[1] < 5_000_000
    finally:
        tracemalloc.stop()


def test_a_workbook_that_takes_too_long_is_given_up(monkeypatch):
    monkeypatch.setattr(workbook_limits, "MOST_SECONDS", -1)
    assert "far more than a guest list" in refusal(SMALL)


@settings(max_examples=150, deadline=None, derandomize=True)
@given(st.binary(max_size=40) | st.text('ab1 ,;\t"\n\r|@名\x1f', max_size=40).map(str.encode), st.integers(0, 99))
def test_any_bytes_are_read_or_refused(noise, at):
    example = (EXAMPLES / "windows-semicolons.csv").read_bytes()
    for content in (noise, example[:at] + noise + example[at:]):
        try:
            assert read(content)
        except ValidationError as problem:
            message = problem.messages[0]
            assert message
