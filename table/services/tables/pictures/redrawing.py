"""Makes a small new picture from the pixels of an upload. None of the upload's own bytes is ever stored or served."""

import io
import re
import warnings

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _
from PIL import Image, ImageOps, ImageStat, UnidentifiedImageError

from table.config import uploads
from table.services.common import file_turns

FORMATS = ("JPEG", "PNG", "WEBP", "GIF")
CONTENT_TYPE = "image/webp"
MOST_MEGAPIXELS = 9
MOST_PROGRESSIVE_MEGAPIXELS = 17
MOST_PHOTO_MEGAPIXELS = 65  # an ordinary JPEG is shrunk as it is decoded
MOST_SIDE = 16_000
PALEST_INK, DARK_PAGE = 225, "#1c1512"
MOST_STORED_BYTES = 80 * 1024
# The longer side and the quality, tried in turn. The last fits even if every pixel is noise.
_ATTEMPTS = ((960, 88), (960, 70), (720, 65), (480, 60), (180, 50))

warnings.filterwarnings("error", category=Image.DecompressionBombWarning)


def _too_large() -> ValidationError:
    words = _("A photo can have %(photo)d megapixels at most, and any other picture %(other)d. Make it smaller.")
    return ValidationError(words % {"photo": MOST_PHOTO_MEGAPIXELS, "other": MOST_MEGAPIXELS})


def _unknown(content: bytes) -> ValidationError:
    if re.match(rb"....ftyp(hei|hev|mif1|msf1)", content, re.DOTALL):
        return ValidationError(_("This is a HEIC photo. Save it as a JPEG, or take a screenshot of it."))
    if b"<svg" in content[:4096].lower():
        return ValidationError(_("This is an SVG drawing. Save it as a PNG, which keeps its transparency."))
    return ValidationError(_("This file is not a JPEG, PNG, WebP or GIF picture."))


def _decoded(content: bytes) -> Image.Image:
    side = _ATTEMPTS[0][0]
    picture: Image.Image = Image.open(io.BytesIO(content), formats=FORMATS)
    most = MOST_MEGAPIXELS
    if picture.format in ("JPEG", "MPO"):
        most = MOST_PROGRESSIVE_MEGAPIXELS if picture.info.get("progressive") else MOST_PHOTO_MEGAPIXELS
    if picture.width * picture.height > most * 1_000_000 or max(picture.size) > MOST_SIDE:
        raise _too_large()
    picture.draft(None, (side, side))
    ImageOps.exif_transpose(picture, in_place=True)
    if picture.mode.startswith("I"):  # 16 bits of grey, which converting would clip to white
        picture = picture.point(lambda level: level / 256)
    mode = "RGBA" if picture.has_transparency_data else "RGB"
    picture = picture if picture.mode == mode else picture.convert(mode)
    picture.thumbnail((side, side))
    return Image.frombytes(mode, picture.size, picture.tobytes())  # without the camera's notes, such as where it was


def _backed(picture: Image.Image) -> Image.Image:
    """Pictures are shown on white, where a logo that was drawn for a dark page would vanish."""
    if picture.mode != "RGBA" or not (ink := picture.getchannel("A")).getbbox() or ink.getextrema()[0] == 255:
        return picture
    if ImageStat.Stat(picture.convert("L"), ink).mean[0] < PALEST_INK:
        return picture
    return Image.alpha_composite(Image.new("RGBA", picture.size, DARK_PAGE), picture)


def _encoded(picture: Image.Image) -> bytes:
    for side, quality in _ATTEMPTS:
        picture.thumbnail((side, side))
        picture.save(result := io.BytesIO(), "WEBP", quality=quality)
        if result.tell() <= MOST_STORED_BYTES:
            break
    return result.getvalue()


def redraw(content: bytes) -> bytes:
    if len(content) > uploads.MOST_FILE_BYTES:
        most = uploads.MOST_FILE_BYTES // uploads.MEGABYTE
        raise ValidationError(_("A file can have %(most)d MB at most.") % {"most": most})
    with file_turns.taken():
        try:
            picture = _decoded(content)
        except UnidentifiedImageError:
            raise _unknown(content) from None
        except (Image.DecompressionBombError, Image.DecompressionBombWarning):
            raise _too_large() from None
        except ValidationError:
            raise
        except Exception as error:  # Pillow's decoders raise many kinds for a damaged file
            raise ValidationError(_("This picture is damaged, or was cut off. Save it again.")) from error
        return _encoded(_backed(picture))
