"""What people write above the columns of a guest list."""

import re
import unicodedata
from collections.abc import Sequence
from enum import Enum, auto

from table.services.tables.guests.sheets import Row

SEARCHED = 20  # rows from the top
_SAYS_NAME = re.compile("name|nom|姓名|氏名", re.IGNORECASE)  # unlike "Guests", which may be a title


class Kind(Enum):
    NAME = auto()
    GIVEN = auto()
    FAMILY = auto()
    TEAM = auto()
    OTHER = auto()


# The better heading comes first: Team wins over Department, and Name over Guest.
_WORDS = {
    Kind.NAME: (
        "full name, name, names, guest name, display name, employee name, attendee name, participant name, "
        "player name, student name, staff name, member name, your name, first and last name, name and surname, "
        "nickname, guest, guests, attendee, attendees, participant, participants, player, players, employee, "
        "person, member, invitee, student, who, nom complet, nom et prénom, nom prénom, nom, invité, invités, "
        "vollständiger name, vor und nachname, gast, gäste, teilnehmer, mitarbeiter, nombre completo, "
        "nombre y apellidos, nombre, invitado, invitados, nome completo, nome, convidado, naam, namn, navn, nimi, "
        "imię i nazwisko, ad soyad, họ và tên, họ tên, nama, фио, 姓名, 名字, 员工姓名, 員工姓名, 嘉宾, 嘉賓, "
        "来宾, 來賓, 宾客, 昵称, 暱稱, 氏名, 名前, お名前, 参加者, 이름, 성명, 참가자, الاسم"
    ),
    Kind.GIVEN: (
        "first name, given name, forename, first, prénom, vorname, voornaam, förnamn, fornavn, imię, tên, имя, 名"
    ),
    Kind.FAMILY: (
        "last name, surname, family name, last, nom de famille, nachname, familienname, apellido, apellidos, "
        "cognome, sobrenome, apelido, achternaam, efternamn, etternavn, nazwisko, soyad, họ, фамилия, 姓, 성"
    ),
    Kind.TEAM: (
        "team, team name, teams, équipe, mannschaft, equipo, equipa, squadra, lag, zespół, takım, đội, команда, "
        "队伍, 隊伍, 团队, 團隊, 队, 队名, チーム, チーム名, 팀, الفريق, group, group name, groupe, gruppe, grupo, "
        "gruppo, groep, nhóm, группа, 小组, 小組, 组, 组别, 組別, 分组, グループ, 조, department, department name, "
        "dept, division, unit, business unit, département, service, abteilung, bereich, departamento, "
        "dipartimento, reparto, afdeling, avdelning, dział, phòng ban, bộ phận, отдел, 部门, 部門, 部署, 部署名, "
        "所属, 부서, 소속, القسم, office, house, class, table, table no, table number, tisch, mesa, 桌号"
    ),
    Kind.OTHER: (
        "email, email address, mail, courriel, correo, correo electrónico, no, nr, number, id, employee id, phone, "
        "mobile, tel, telephone, telefon, teléfono, rsvp, notes, comments, diet, dietary requirements, job title, "
        "title, company, timestamp, 序号, 序號, 编号, 工号, 邮箱, 电话, 手机, 备注, 備註, 番号, メール, "
        "メールアドレス, 번호, 이메일"
    ),
}


def _plain(heading: str) -> str:
    """Without case, accents, spaces, punctuation or a remark in brackets."""
    bare = re.sub(r"\(.*?\)", "", unicodedata.normalize("NFKD", heading[:60].casefold()))
    return "".join(filter(str.isalnum, bare))


_KINDS = {_plain(word): (kind, rank) for kind, words in _WORDS.items() for rank, word in enumerate(words.split(","))}


def _look_up(cell: str) -> tuple[Kind, int] | None:
    """A heading may be in two languages, as in "姓名 / Name"."""
    readings = (cell, *re.split(r"[/\n]|(?<=[\u3040-\ud7af]) ?(?=[A-Za-z])", cell))
    return next(filter(None, (_KINDS.get(_plain(reading)) for reading in readings)), None)


def count(cells: Sequence[str]) -> int:
    return sum(_look_up(cell) is not None for cell in cells[:50] if cell)


def columns(cells: Sequence[str]) -> dict[Kind, list[int]]:
    """The columns of each kind, the likeliest first."""
    known = sorted((found[1], column, found[0]) for column, cell in enumerate(cells) if (found := _look_up(cell)))
    return {kind: [column for _, column, each in known if each is kind] for kind in Kind}


def row_of(rows: Sequence[Row]) -> int | None:
    """The index of the row of headings. One heading alone could be a guest or a team, so it must be near the top."""

    def weight(at: int) -> int:
        row = rows[at]
        found, cells = columns(row.cells), row.filled
        known, names = count(cells), [*found[Kind.NAME], *found[Kind.GIVEN]]
        is_top = all(len(above.filled) < len(cells) or above.number + 1 < row.number for above in rows[:at])
        says_name = any(_SAYS_NAME.search(row.cells[column]) for column in names)
        recurs = any(cell in cells for below in rows[at + 1 : SEARCHED] for cell in below.filled)
        heads_teams = found[Kind.TEAM] and not recurs and (len(cells) > 1 or cells[0].casefold() == "team")
        is_heading = known > 1 or says_name or (is_top and (names or heads_teams))
        return 2 * known + 2 * (len(cells) > 1) + says_name if is_heading else 0

    best = max(range(min(len(rows), SEARCHED)), key=weight, default=None)
    return best if best is not None and weight(best) else None
