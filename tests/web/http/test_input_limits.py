"""No text, number or body is worked on before it has been measured."""

import socket
import unicodedata
from urllib.parse import urlencode

import pytest
from django.contrib.auth.models import Group, User

from table.models import Player
from table.services.common import text
from tests.support.clients import Visitor
from tests.support.processes import PATIENCE

MARKS = "\u0301" * 62_500 + "\u0316" * 62_500
HUGE = "9" * 30
FORM = "application/x-www-form-urlencoded"


def multipart(value, name='name="nickname"'):
    return f"--b\r\nContent-Disposition: form-data; {name}\r\n\r\n{value}\r\n--b--\r\n".encode()


@pytest.fixture
def normalised(monkeypatch):
    """The length of each text that is normalised."""
    lengths, real = [0], unicodedata.normalize
    monkeypatch.setattr(
        unicodedata, "normalize", lambda form, typed: lengths.append(len(typed)) or real(form, typed[:3000])
    )
    return lengths


@pytest.mark.parametrize("work", [text.tidy, text.fold, text.whole_number])
def test_a_long_run_of_marks_is_never_normalised(normalised, work):
    work("a" + MARKS)
    assert max(normalised) <= 31


@pytest.mark.parametrize("piece", ["\u0301\u200d\u0316", "\uff9e\u0301"])
def test_nor_is_one_that_folding_would_make(normalised, piece):
    text.fold(piece * 5000)
    assert max(normalised[-2:]) <= text.MOST_TYPED_NAME


def test_tidying_cuts_no_long_text_short():
    assert text.tidy("a" + " " * 9000 + "e\u0301" * 9000) == "a " + "é" * 9000


@pytest.mark.parametrize(
    ("path", "field"),
    [
        ("/join/", "nickname"),
        ("/sign-in/", "nickname"),
        ("/host/", "name"),
        ("/code/", "code"),
        ("/admin/login/", "username"),
        ("/admin/announce/", "text"),
        ("/admin/auth/user/add/", "username"),
        ("/admin/table/table/add/", "minimum"),
    ],
)
def test_every_form_refuses_a_long_text_before_any_work(casino, admin_client, normalised, path, field):
    answer = admin_client.post(path, {field: MARKS})
    assert (answer.status_code, "more than 2000 characters" in answer.text, max(normalised)) == (400, True, 0)


def test_a_long_nickname_is_told_the_nicknames_limit(casino, client):
    assert "24 characters at most" in client.post("/join/", {"nickname": "x" * 201}).text


@pytest.mark.parametrize(
    ("content_type", "body", "status"),
    [
        (f"{FORM}; charset=utf-7", b"nickname=Ann", 415),
        (f"{FORM}; charset=hex", b"nickname=Ann", 415),
        ("multipart/form-data; boundary=b; charset=utf-7", multipart("+2AA-"), 415),  # a lone surrogate
        ("multipart/form-data; boundary=b", multipart("Ann", "name*=nope''%41"), 200),  # as if the field were missing
        ("multipart/form-data; boundary=b", multipart("Ann", 'name="nickname"; filename="a"'), 400),
        ("multipart/form-data", b"x", 400),
        (FORM, b"nickname=A%00", 400),
        (FORM, b"a=b&" * 2000, 400),
        (FORM, b"a" * 300_000, 413),
        (f"{FORM}; charset=UTF8", b"nickname=Ann", 302),
    ],
    ids=range(10),
)
def test_a_form_is_read_as_utf8_or_refused(casino, client, content_type, body, status):
    assert client.generic("POST", "/join/", body, content_type).status_code == status
    assert Player.objects.count() == (status == 302)


@pytest.mark.parametrize(
    ("path", "status"),
    [
        ("/admin/table/player/%00/change/", 400),
        ("/admin/table/chatline/?q=%00", 400),
        ("/?" + "a&" * 1500, 400),
        ("/?" + "a" * 4000, 414),
        (f"/admin/table/player/{HUGE}/do/ban/", 404),
        (f"/admin/autocomplete/?app_label=table&model_name=bet&field_name=player&page={HUGE}", 404),
        ("/admin/auth/user/?username__regex=(", 400),
    ],
    ids=range(7),
)
def test_an_address_that_cannot_be_used_is_refused(casino, admin_client, path, status):
    assert admin_client.get(path).status_code == status


@pytest.mark.parametrize(
    ("page", "query", "words"),
    [
        ("table/bet", {"round": HUGE}, "18 characters"),
        ("table/action", {"player": "9_" * 20 + "9"}, "18 characters"),
        ("table/round", {"p": HUGE}, "18 characters"),
        ("auth/user", {"groups__id__exact": HUGE}, "18 characters"),
        ("table/table", {"q": "a " * 900}, "200 characters"),
        ("auth/group", {"q": "a " * 900}, "200 characters"),
        ("auth/user", {"q": "z " * 100, "groups__id__exact": "9" * 18}, "0 users"),
    ],
)
def test_a_list_in_the_panel_names_its_limits(casino, admin_client, page, query, words):
    assert words in admin_client.get(f"/admin/{page}/?{urlencode(query)}", follow=True).text


def test_rows_are_chosen_by_numbers_that_could_exist(casino, admin_client):
    for row in (HUGE, "x"):
        deletion = {"action": "delete_selected", "_selected_action": row}
        assert "Choose rows" in admin_client.post("/admin/auth/user/", deletion, follow=True).text
        assert "Choose rows" in admin_client.post("/admin/auth/group/add/", {"name": "a", "permissions": row}).text
    admin_client.post("/admin/auth/group/add/", {"name": "a", "permissions": 1})
    assert (User.objects.count(), Group.objects.get(name="a").permissions.get().pk) == (1, 1)


def test_a_cookie_with_a_null_is_no_session(casino, client):
    answer = client.get("/", headers={"Cookie": r'sessionid="aaaaaaaa\000"'})
    assert (answer.status_code, answer.wsgi_request.session.session_key) == (200, None)


def answer_to(server, headers, body=b""):
    with socket.create_connection(("127.0.0.1", server.port), PATIENCE) as link:
        link.sendall(b"POST /healthz HTTP/1.1\r\nHost: localhost\r\n" + headers + b"\r\n\r\n" + body)
        return link.recv(4096)


def test_a_large_body_is_refused_before_it_has_all_come(server):
    chunk = b"1000\r\n" + b"a" * 4096 + b"\r\n"
    for headers, body in [
        (b"Content-Length: 100000000", b""),
        (b"Content-Length: 100000000\r\nExpect: 100-continue", b""),
        (b"Transfer-Encoding: chunked", chunk * 70),
    ]:
        assert answer_to(server, headers, body).startswith(b"HTTP/1.1 413")
    assert answer_to(server, b"Transfer-Encoding: chunked", chunk * 60 + b"0\r\n\r\n").startswith(b"HTTP/1.1 200")
    refusal = Visitor(server).get("/join/", b"a" * 20_000_000)  # this client reads nothing until it has sent all
    assert (refusal.status, refusal.text) == (413, "A request can have 256 kB at most.\n")


def test_headers_that_the_servers_own_parsers_fail_on(server):
    for content_type in ("a/b; charset*=nope''%41", "a/b; charset*=utf-8''%00", "a/b; x*=idna''%41", "a/b" + ";" * 999):
        assert Visitor(server).get("/join/", b"a=b", Content_Type=content_type).status == 400
    assert Visitor(server).get("/?" + "a&" * 1500, Content_Type="a/b; charset=utf-8").status == 400
    assert Visitor(server).get("/", Daphne_Root_Path="\xff").status == 200
