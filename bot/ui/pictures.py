"""Turns an uploaded picture into one that is fit to keep and to show."""

from __future__ import annotations

import io
import math
from typing import TYPE_CHECKING

from bot import limits
from bot.errors import Refusal

if TYPE_CHECKING:
    from PIL.Image import Image

PORTRAIT_SIDE, FULL_SIDE = 256, 1600
EXTENSION = "webp"
_FORMATS = ("PNG", "JPEG", "WEBP", "GIF")
_QUALITY = 85
_BAND_ROWS = 32


def file_name(id: int) -> str:
    return f"picture-{id}.{EXTENSION}"


def shrunk(data: bytes, side: int) -> bytes:
    """As WebP: upright, at most `side` pixels either way, and with no metadata. Of an animation it keeps
    the first frame. It raises a `Refusal` for what it cannot use. It is slow, so keep it off the loop."""
    import PIL.Image  # 6 MB that most tables never need

    try:
        original = PIL.Image.open(io.BytesIO(data), formats=_FORMATS)  # Only its header, so far.
        if not _is_small_enough(original):
            raise _too_large()
        original.draft(None, (side, side))
        picture = _upright(_fitted(original, side), original)
    except Refusal:
        raise
    except (PIL.Image.DecompressionBombError, PIL.Image.DecompressionBombWarning, MemoryError):
        raise _too_large() from None
    except Exception:  # A damaged file can make a decoder raise almost anything.
        raise Refusal("picture-unreadable") from None
    webp = io.BytesIO()
    picture.save(webp, "WEBP", quality=_QUALITY)
    return webp.getvalue()


def _is_small_enough(picture: Image) -> bool:
    most = limits.WEBP_PIXELS if picture.format == "WEBP" else limits.PICTURE_PIXELS
    return picture.width * picture.height <= most and max(picture.size) <= limits.PICTURE_SIDE


def _too_large() -> Refusal:
    return Refusal(
        "picture-too-many-pixels",
        most=limits.PICTURE_PIXELS // 1_000_000,
        webp=limits.WEBP_PIXELS // 1_000_000,
        side=limits.PICTURE_SIDE,
    )


def _fitted(original: Image, side: int) -> Image:
    """Only its pixels. It is first reduced a band at a time, or Pillow would copy all of it twice."""
    import PIL.Image

    factor = max(1, max(original.size) // side)
    width, height = original.size
    reduced = PIL.Image.new("RGBA", (math.ceil(width / factor), math.ceil(height / factor)))
    for top in range(0, height, _BAND_ROWS * factor):
        band = original.crop((0, top, width, min(height, top + _BAND_ROWS * factor)))
        if band.mode == "I;16":  # Converting would clip it to white.
            band = band.point(lambda level: level / 256)
        reduced.paste(band.convert("RGBA").reduce(factor), (0, top // factor))
    reduced.thumbnail((side, side), PIL.Image.Resampling.LANCZOS)
    return reduced


def _upright(picture: Image, original: Image) -> Image:
    from PIL import ExifTags, ImageOps

    orientation = ExifTags.Base.Orientation
    picture.getexif()[orientation] = original.getexif().get(orientation, 1)
    return ImageOps.exif_transpose(picture)
