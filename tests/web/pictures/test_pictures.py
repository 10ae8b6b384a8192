"""The logo and the sponsors: what is taken, what is stored, and who may fetch it."""

import io
import random
import threading

import pytest
from django.core.exceptions import ValidationError
from django.core.files.uploadedfile import SimpleUploadedFile
from PIL import Image

from table.models import Picture
from table.services.common import file_turns
from table.services.tables.pictures import redrawing
from tests.support.doors import Guest
from tests.support.guest_lists import Organiser, picture


@pytest.fixture
def host(casino, joined):
    return Organiser(casino, joined)


def redrawn(content):
    return Image.open(io.BytesIO(redrawing.redraw(content)), formats=["WEBP"])


def saved(image, kind, **options):
    image.save(result := io.BytesIO(), kind, **options)
    return result.getvalue()


def noise(mode, side):
    return Image.frombytes(mode, (side, side), random.Random(9).randbytes(side * side * len(mode)))


def test_a_phones_photo_is_turned_and_shrunk_and_loses_its_notes():
    photo, notes = Image.new("RGB", (4032, 3024), "blue"), Image.Exif()
    photo.paste("red", (0, 0, 2016, 3024))
    notes.update({0x0112: 6, 0x010F: "<script>"})
    result = redrawn(saved(photo, "JPEG", exif=notes) + b"<script>")
    assert (result.size, result.getpixel((700, 20))[0] > 200, dict(result.getexif())) == ((720, 960), True, {})
    assert b"<script>" not in redrawing.redraw(saved(photo, "JPEG", exif=notes) + b"<script>")


@pytest.mark.parametrize(
    ("content", "expected"),
    [
        (picture((255, 0, 0, 128), mode="RGBA"), (255, 0, 0, 128)),
        (picture((90, 128), mode="LA"), (90, 90, 90, 128)),
        (picture((0, 255, 255, 0), mode="CMYK", kind="JPEG"), (255, 0, 0, 255)),
        (picture(0x8000, mode="I;16"), (128, 128, 128, 255)),
        (picture(1, mode="1"), (255, 255, 255, 255)),
        (picture(0, mode="P", kind="GIF", transparency=0), (0, 0, 0, 0)),
        (picture(kind="WEBP", size=(9000, 1)), (255, 0, 0, 255)),
    ],
    ids=range(7),
)
def test_colours_and_transparency_are_kept(content, expected):
    assert redrawn(content).convert("RGBA").getpixel((0, 0)) == pytest.approx(expected, abs=4)


def test_even_noise_becomes_small():
    assert len(redrawing.redraw(saved(noise("RGBA", 500), "PNG"))) <= redrawing.MOST_STORED_BYTES


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "not a JPEG"),
        (b"<html><script>", "not a JPEG"),
        (picture(kind="TIFF"), "not a JPEG"),
        (b'<?xml version="1.0"?><svg xmlns="http://www.w3.org/2000/svg"/>', "SVG"),
        (b"\0\0\0\x18ftypheic\0\0\0\0", "HEIC"),
        *((saved(noise("RGB", 64), kind)[:1500], "cut off") for kind in ("JPEG", "PNG", "GIF", "WEBP")),
        (picture(0, (4200, 4200), mode="1"), "megapixels"),
        (picture(kind="GIF")[:6] + b"\xff" * 4 + picture(kind="GIF")[10:], "megapixels"),
    ],
    ids=range(11),
)
def test_a_bad_file_is_refused_with_its_cause(content, cause):
    with pytest.raises(ValidationError, match=cause):
        redrawing.redraw(content)


def test_a_file_is_refused_while_too_many_wait_their_turn(monkeypatch):
    monkeypatch.setattr(file_turns, "_line", threading.Semaphore(1))
    with file_turns.taken(), pytest.raises(ValidationError, match="at once"):
        redrawing.redraw(picture())
    assert redrawing.redraw(picture())


def test_the_logo_is_set_replaced_and_removed_and_screens_follow(host):
    first = host.send("pictures", picture(), action="logo").json()["logo"]
    assert host.table.frames("table")[-1]["table"]["logo"] == first
    served = host.browser.get(first, headers={"Accept-Encoding": "gzip"})
    assert (served["Content-Type"], served["X-Content-Type-Options"]) == ("image/webp", "nosniff")
    assert served["Cache-Control"].startswith("private, max-age=")
    assert Image.open(io.BytesIO(served.content)).size == (60, 30)
    refused = host.send("pictures", b"<svg/>", headers={}, action="logo")
    assert (refused.status_code, "SVG" in refused.text, host.table.row.logo_url) == (400, True, first)
    host.send("pictures", picture("blue"), action="logo")
    assert (host.browser.get(first).status_code, Picture.objects.count()) == (404, 1)
    host.browser.post(f"{host.path}pictures/", {"action": "remove_logo"})
    assert (host.table.row.logo, Picture.objects.count()) == ("", 0)


def test_five_sponsors_keep_their_order(host):
    host.send("pictures", picture("red"), action="logo")
    for colour in ("red", "red", "green", "blue", "white", "black"):
        assert host.send("pictures", picture(colour), action="sponsor").status_code == 200
    before = host.table.row.sponsors
    assert "room for 5" in host.send("pictures", picture("pink"), action="sponsor").json()["error"]
    for _ in range(2):
        host.send("pictures", picture("pink"), action="sponsor", name=before[2])
        host.browser.post(f"{host.path}pictures/", {"action": "remove_sponsor", "name": before[0]})
    assert [name in before for name in host.table.row.sponsors] == [True, False, True, True]
    assert (Picture.objects.count(), host.browser.get(host.table.row.logo_url).status_code) == (5, 200)


def test_who_may_fetch_a_picture(host, client):
    host.store("Anna")
    logo, anna = host.send("pictures", picture()).json()["logo"], host.arrive("Anna")
    by_card = client.get(host.card("Anna")).context["logo"]
    asked = [(anna, logo), (Guest(host.night), logo), (client, by_card), (client, logo), (client, f"{logo}?card=x")]
    assert [browser.get(path).status_code for browser, path in asked] == [200, 200, 200, 404, 404]
    host.night.order("remove", host.member("Anna").player)
    assert (anna.get(logo).status_code, client.get(by_card).status_code) == (404, 404)


def test_a_large_file_is_taken_only_from_a_host_and_only_here(host, client):
    def status(browser, path, size):
        return browser.post(path, {"file": SimpleUploadedFile("a", picture() + bytes(size))}).status_code

    here = f"{host.path}pictures/"
    assert [status(host.browser, here, size) for size in (3_000_000, 11_000_000)] == [302, 413]
    assert [status(client, here, 300_000), status(host.browser, f"{host.path}place/", 300_000)] == [404, 413]


@pytest.mark.parametrize(("ink", "corner"), [("white", 255), ("navy", 0)])
def test_a_white_logo_on_a_clear_ground_gets_a_dark_one(ink, corner):
    drawn = Image.new("RGBA", (60, 30))
    drawn.paste(ink, (10, 10, 50, 20))
    drawn.save(saved := io.BytesIO(), "PNG")
    *colour, alpha = Image.open(io.BytesIO(redrawing.redraw(saved.getvalue()))).convert("RGBA").getpixel((0, 0))
    assert alpha == corner
    assert not alpha or max(colour) < 50
