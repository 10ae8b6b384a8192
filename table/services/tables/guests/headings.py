"""What people write above the columns of a guest list."""

import re
import unicodedata
from collections.abc import Sequence
from enum import Enum, auto

from table.services.common import text
from table.services.tables.guests.sheets import Row

SEARCHED = 20  # rows from the top
# Unlike "Guests", which may be a title.
_SAYS_NAME = re.compile("name|nom|tên|va ten|姓名|氏名|名字|名前|이름|성명|성함", re.IGNORECASE)


class Kind(Enum):
    NAME = auto()
    GIVEN = auto()
    MIDDLE = auto()
    FAMILY = auto()
    TEAM = auto()
    OTHER = auto()


_GUESTS = ("hồ", "phong")  # names that only their accents tell from the headings Họ and Phòng
_FAMILY_FIRST = "họ, họ đệm, họ lót, họ và tên đệm, họ và tên lót, họ và chữ lót, họ tên đệm, 姓, 姓氏, 氏, 苗字, 성"

# The better heading comes first: Team wins over Department, and Name over Guest.
_WORDS = {
    Kind.NAME: (
        "full name, name, names, guest name, display name, employee name, attendee name, participant name, "
        "player name, student name, staff name, member name, your name, first and last name, name and surname, "
        "nickname, guest, guests, attendee, attendees, participant, participants, player, players, employee, "
        "person, member, invitee, student, who, nom complet, nom et prénom, nom prénom, nom, invité, invités, "
        "vollständiger name, vor und nachname, gast, gäste, teilnehmer, mitarbeiter, nombre completo, "
        "nombre y apellidos, nombre y apellido, nombres y apellidos, apellidos y nombre, apellidos y nombres, "
        "apellido y nombre, nombre del invitado, nombre del empleado, nombre, nombres, invitado, invitados, "
        "asistente, asistentes, participante, participantes, empleado, jugador, apodo, nome completo, nome, "
        "convidado, naam, namn, navn, nimi, imię i nazwisko, ad soyad, họ và tên, họ tên, tên đầy đủ, "
        "họ và tên nhân viên, họ tên nhân viên, tên nhân viên, tên khách mời, tên khách, khách mời, người chơi, "
        "nama, фио, 姓名, 中文姓名, 名字, 员工姓名, 員工姓名, 来宾姓名, 來賓姓名, 宾客姓名, 賓客姓名, 嘉宾, 嘉賓, "
        "来宾, 來賓, 宾客, 賓客, 參加者, 昵称, 暱稱, 氏名, ご氏名, 名前, お名前, 社員名, 従業員名, 参加者名, "
        "参加者氏名, 参加者, 出席者, ニックネーム, 이름, 성명, 성함, 사원명, 직원명, 참석자명, 참가자명, 참가자, "
        "참석자, 닉네임, الاسم"
    ),
    Kind.GIVEN: (
        "first name, given name, forename, first, prénom, vorname, voornaam, förnamn, fornavn, imię, tên, имя, 名"
    ),
    Kind.MIDDLE: "tên đệm, tên lót, chữ lót",  # which a Vietnamese name is seldom written without
    Kind.FAMILY: (
        "last name, surname, family name, last, nom de famille, nachname, familienname, apellido, apellidos, "
        "primer apellido, apellido paterno, apellido 1, cognome, sobrenome, apelido, achternaam, efternamn, "
        f"etternavn, nazwisko, soyad, фамилия, {_FAMILY_FIRST}"
    ),
    Kind.TEAM: (
        "team, team name, teams, équipe, mannschaft, equipo, equipa, squadra, lag, zespół, takım, đội, команда, "
        "nombre del equipo, doi, tên đội, đội nhóm, 队伍, 隊伍, 团队, 團隊, 队, 隊, 队名, 隊名, 队别, 隊別, チーム, "
        "チーム名, 팀, 팀명, 팀 이름, الفريق, group, group name, groupe, gruppe, grupo, gruppo, groep, nhóm, "
        "tên nhóm, группа, 小组, 小組, 组, 組, 组别, 組別, 分组, 分組, グループ, グループ名, 班, 조, 그룹, "
        "department, department name, "
        "dept, division, unit, business unit, département, service, abteilung, bereich, departamento, "
        "dipartimento, reparto, afdeling, avdelning, dział, phòng ban, bộ phận, отдел, 部门, 部門, 部署, 部署名, "
        "depto, dpto, área, phòng, đơn vị, 所属部门, 所屬部門, 单位, 單位, 所属部署, 所属, 부서, 부서명, 소속 부서, "
        "소속, القسم, office, house, class, table, table no, table number, tisch, mesa, bàn số, số bàn, 桌号, 桌號, "
        "桌次, テーブル, 테이블"
    ),
    Kind.OTHER: (
        "email, email address, mail, courriel, correo, correo electrónico, no, nr, number, id, employee id, phone, "
        "mobile, tel, telephone, telefon, teléfono, rsvp, notes, comments, diet, dietary requirements, job title, "
        "title, company, timestamp, 序号, 序號, 编号, 工号, 邮箱, 电话, 手机, 备注, 備註, 番号, メール, "
        "メールアドレス, 번호, 이메일, número, cargo, puesto, empresa, móvil, celular, notas, observaciones, "
        "segundo apellido, apellido materno, apellido 2, stt, số thứ tự, mã nhân viên, mã nv, chức vụ, giới tính, "
        "ngày sinh, điện thoại, số điện thoại, sđt, ghi chú, 編號, 工號, 員工編號, 電話, 手機, 信箱, 電子郵件, 性别, "
        "性別, 职位, 職稱, 社員番号, フリガナ, ふりがな, 役職, 電話番号, 出欠, 備考, 순번, 연번, 사번, 직급, 직책, "
        "성별, 연락처, 전화번호, 비고"
    ),
}


def _plain(heading: str) -> str:
    """Without case, accents, spaces, punctuation or a remark in brackets."""
    bare = re.sub(r"\(.*?\)", "", unicodedata.normalize("NFKD", heading[:60].casefold()))
    return "".join(filter(str.isalnum, bare))


_KINDS = {_plain(word): (kind, rank) for kind, words in _WORDS.items() for rank, word in enumerate(words.split(","))}
_PUT_FAMILY_FIRST = {_plain(word) for word in f"{_FAMILY_FIRST}, 名字, họ và tên, họ tên, 氏名".split(",")}


def _known(cell: str) -> str:
    """A heading may be in two languages, as in "姓名 / Name"."""
    if text.fold(cell[:60]) in _GUESTS:
        return ""
    readings = (cell, *re.split(r"[/\n]|(?<=[\u3040-\ud7af]) ?(?=[A-Za-z])", cell))
    return next((plain for plain in map(_plain, readings) if plain in _KINDS), "")


def puts_family_first(cell: str) -> bool:
    return _known(cell) in _PUT_FAMILY_FIRST


def count(cells: Sequence[str]) -> int:
    return sum(bool(_known(cell)) for cell in cells[:50] if cell)


def columns(cells: Sequence[str]) -> dict[Kind, list[int]]:
    """The columns of each kind, the likeliest first."""
    words = [_known(cell) for cell in cells]
    if "名前" in words or "名" in words:  # 名字 is a name in Chinese, but a family name in Japanese
        words = ["苗字" if word == "名字" else word for word in words]
    known = sorted((found[1], column, found[0]) for column, word in enumerate(words) if (found := _KINDS.get(word)))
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
