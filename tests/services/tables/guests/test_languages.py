"""Lists as they are saved in Chinese, Korean, Japanese, Vietnamese and Spanish, and searches among their names."""

import re
import unicodedata

import pytest
from django.http import QueryDict

from table.services.common import text
from table.web.guests import search
from tests.services.tables.guests.test_reading import read
from tests.support.guest_lists import workbook


def saved(typed, encoding):
    """Windows-1258 has ê and ơ, but writes a tone as a mark after its letter."""
    if encoding == "cp1258":
        typed = re.sub("(\u0323)([\u0302\u0306])", r"\2\1", unicodedata.normalize("NFD", typed))
        typed = re.sub(".[\u0302\u0306\u031b]", lambda letter: unicodedata.normalize("NFC", letter[0]), typed)
    return typed.replace("\n", "\r\n").encode(encoding)


LISTS = {
    "cp950": (
        [("陳美玲", "業務部"), ("許功蓋", "財務部")],
        "姓名,隊伍\n陳美玲,業務部\n許功蓋,財務部",
        "尾牙名單\n編號,職稱,員工姓名,單位\n1,經理,陳美玲,業務部\n2,專員,許功蓋,財務部\n總計2人",
        "姓氏,名字,部門\n陳,美玲,業務部\n許,功蓋,財務部",
        "2027年春酒\n陳美玲,女,業務部\n許功蓋,男,財務部",
    ),
    "gbk": (
        [("王小龙", "销售部"), ("李娜", "财务部")],
        "序号,姓名,性别,所属部门\n1,王小龙,男,销售部\n2,李娜,女,财务部\n共2人",
        "名,姓,队伍\n小龙,王,销售部\n娜,李,财务部",
    ),
    "cp949": (
        [("김민수", "영업팀"), ("남궁서연", "재무팀")],
        "이름,팀\n김민수,영업팀\n남궁서연,재무팀",
        "송년회 명단\n연번,부서명,직급,성 명\n1,영업팀,과장,김민수\n2,재무팀,대리,남궁서연\n합계 2명",
        "성,이름,부서\n김,민수,영업팀\n남궁,서연,재무팀",
        "성함,팀명\n김민수,영업팀\n남궁서연,재무팀",
    ),
    "cp932": (
        [("山﨑太郎", "営業部"), ("佐々木さくら", "経理部")],
        "氏　名,チーム\n山﨑太郎,営業部\n佐々木さくら,経理部",
        "姓,名,部署\n山﨑,太郎,営業部\n佐々木,さくら,経理部",
        "名字,名前,所属部署\n山﨑,太郎,営業部\n佐々木,さくら,経理部",
        "苗字,名前,ﾁｰﾑ\n山﨑,太郎,営業部\n佐々木,さくら,経理部",
        "氏名,,部署\n山﨑,太郎,営業部\n佐々木,さくら,経理部",
        "フリガナ,社員名,部署\nヤマサキ,山﨑太郎,営業部\nササキ,佐々木さくら,経理部\n合計2名",
        "参加者一覧\n山﨑太郎,出席,営業部\n佐々木さくら,欠席,経理部",
    ),
    "cp1258": (
        [("Nguyễn Văn Đức", "Kế toán"), ("Hồ Thị Phong", "Kỹ thuật")],
        "Họ và tên,Đội\nNguyễn Văn Đức,Kế toán\nHồ Thị Phong,Kỹ thuật",
        "Họ,Tên,Phòng ban\nNguyễn,Văn Đức,Kế toán\nHồ,Thị Phong,Kỹ thuật",
        "STT;Họ và tên đệm;Tên;Phòng\n1;Nguyễn Văn;Đức;Kế toán\n2;Hồ Thị;Phong;Kỹ thuật\nTổng cộng: 2 người",
        "Họ,Tên đệm,Tên,Đơn vị\nNguyễn,Văn,Đức,Kế toán\nHồ,Thị,Phong,Kỹ thuật",
        "HỌ VÀ TÊN,,BỘ PHẬN\nNguyễn Văn,Đức,Kế toán\nHồ Thị,Phong,Kỹ thuật",
        "Ho,Ten,Doi\nNguyễn Văn,Đức,Kế toán\nHồ Thị,Phong,Kỹ thuật",
        "First name,Last name,Team\nVăn Đức,Nguyễn,Kế toán\nThị Phong,Hồ,Kỹ thuật",
        "Danh sách khách mời\nNguyễn Văn Đức,Nam,Kế toán\nHồ Thị Phong,Nữ,Kỹ thuật",
    ),
    "cp1252": (
        [("José Muñoz", "Dirección"), ("María Peña", "Ventas")],
        "Nombre;Apellidos;Departamento\nJosé;Muñoz;Dirección\nMaría;Peña;Ventas",
        "Apellidos;Nombres;Área\nMuñoz;José;Dirección\nPeña;María;Ventas\nTotal: 2 personas",
        "Nombre(s),Apellido paterno,Apellido materno,Depto.\nJosé,Muñoz,Gil,Dirección\nMaría,Peña,Paz,Ventas",
        "Cargo;Nombre y apellido;Nombre del equipo\nJefe;José Muñoz;Dirección\nSocia;María Peña;Ventas",
    ),
}
CASES = [
    pytest.param(encoding, typed, guests, id=f"{encoding}-{number}")
    for encoding, (guests, *ways) in LISTS.items()
    for number, typed in enumerate(ways)
]


@pytest.mark.parametrize(("encoding", "typed", "guests"), CASES)
def test_a_list_reads_alike_however_it_is_saved(encoding, typed, guests):
    assert read(typed) == guests
    assert read(saved(typed, encoding)) == guests
    assert read(workbook(Guests=[re.split("[,;]", line) for line in typed.splitlines()])) == guests


@pytest.mark.parametrize(
    ("typed", "names"),
    [
        ("姓,名\nWang,Xiaolong", ["Wang Xiaolong"]),
        ("Họ,Tên\nLe,Nam", ["Le Nam"]),
        ("First name,Last name\n民秀,金\nAnna,Smith", ["金民秀", "Anna Smith"]),
        ("First name,Last name\nAnna,Nguyễn\nBob,Li\nCy,Wu", ["Anna Nguyễn", "Bob Li", "Cy Wu"]),
        ("First name,Last name\nỌlá,Adébáyọ̀", ["Ọlá Adébáyọ̀"]),
        ("山田,太郎\n佐藤,花子\n鈴木,一郎\n田中,愛", ["山田太郎", "佐藤花子", "鈴木一郎", "田中愛"]),
        ("Trần,An\nHồ,Phong\nLê,Nam\nPhạm,Mai", ["Trần An", "Hồ Phong", "Lê Nam", "Phạm Mai"]),
        ("Họ và tên,\nLê Nam,IT\nTrần An,IT\nVũ Mai,IT", ["Lê Nam", "Trần An", "Vũ Mai"]),
        ("名字\n王小龙\n李娜", ["王小龙", "李娜"]),
        ("王小龙、李娜、张伟", ["王小龙", "李娜", "张伟"]),
        ("・山田太郎\n・佐藤花子", ["山田太郎", "佐藤花子"]),
        ("Lê Nam\nTống An\n計良", ["Lê Nam", "Tống An", "計良"]),
    ],
    ids=range(12),
)
def test_names_are_written_in_their_own_order(typed, names):
    assert [name for name, _team in read(typed)] == names


@pytest.mark.parametrize(
    ("typed", "guests"),
    [
        ("김,민수\n이,서연\n김,지훈\n이,하은\n김,도윤", "김민수/ 이서연/ 김지훈/ 이하은/ 김도윤/"),
        ("영업,김,민수\n재무,이,서연\n영업,김,지훈", "김민수/영업 이서연/재무 김지훈/영업"),
        ("小龍,陳\n美玲,陳\n志明,林", "陳小龍/ 陳美玲/ 林志明/"),
        ("Nguyễn,An,IT\nTrần,Bình,HR\nNguyễn,Mai,IT", "Nguyễn An/IT Trần Bình/HR Nguyễn Mai/IT"),
        ("Nguyễn Văn,An\nTrần Thị,Mai\nNguyễn Văn,Đức", "Nguyễn Văn An/ Trần Thị Mai/ Nguyễn Văn Đức/"),
        ("Nguyễn,Văn,An\nTrần,Thị,Mai\nNguyễn,Văn,Đức", "Nguyễn An/ Trần Mai/ Nguyễn Đức/"),
        ("紅,山田太郎\n白,佐藤花子\n紅,鈴木一郎", "山田太郎/紅 佐藤花子/白 鈴木一郎/紅"),
        ("王,销售部\n李,销售部\n张,财务部", "王/销售部 李/销售部 张/财务部"),
    ],
    ids=range(8),
)
def test_family_names_that_recur_are_no_teams(typed, guests):
    assert " ".join(f"{name}/{team}" for name, team in read(typed)) == guests


NAMES = ["Trần Đức", "Łukasz", "이수진", "임수진", "山田 太郎", "田中花子", "サトウ", "ごとう", "ことう"]


@pytest.mark.parametrize(
    ("typed", "found"),
    [
        ("duc", ["Trần Đức"]),
        ("ĐỨC tran", ["Trần Đức"]),
        ("lukasz", ["Łukasz"]),
        ("이", ["이수진"]),
        ("수진", ["이수진", "임수진"]),
        (unicodedata.normalize("NFD", "임"), ["임수진"]),
        ("山田太郎", ["山田 太郎"]),
        ("田中　花子", ["田中花子"]),
        ("さとう", ["サトウ"]),
        ("ｺﾞﾄｳ", ["ごとう"]),
        ("こ", ["ことう"]),
    ],
    ids=range(11),
)
def test_a_search_finds_what_its_writer_means(typed, found):
    guests, query = [search.Listed(0, name, "", "", "") for name in NAMES], QueryDict(mutable=True)
    query["q"] = typed
    assert [guest.name for guest in search.matching(guests, query)] == found


def test_names_are_sorted_as_their_readers_expect():
    names = ["Đức", "Em", "あべ", "カトウ", "さとう", "강민", "김민", "이민"]
    assert sorted(names, key=text.unaccented) == names
