"""Turns an uploaded picture into one that is fit to keep and to show."""

import io
import warnings
from typing import TYPE_CHECKING

from bot import limits
from bot.errors import Refusal

if TYPE_CHECKING:
    from PIL.Image import Image

PORTRAIT_SIDE, FULL_SIDE = 256, 1600
EXTENSION, MEDIA_TYPE = "webp", "image/webp"
_FORMATS = ("PNG", "JPEG", "WEBP", "GIF")
_QUALITY = 85


def file_name(id: int) -> str:
    return f"picture-{id}.{EXTENSION}"


def shrunk(data: bytes, side: int) -> bytes:
    """As WebP: upright, at most `side` pixels either way, and with no metadata. Of an animation it keeps
    the first frame. It raises a `Refusal` for what it cannot use. It is slow, so keep it off the loop."""
    from PIL import Image, ImageOps  # 6 MB that most tables never need

    too_large = Refusal("picture-too-many-pixels", limit=limits.PICTURE_PIXELS // 1_000_000)
    try:
        with warnings.catch_warnings(action="ignore"):  # Of its size and its metadata.
            original = Image.open(io.BytesIO(data), formats=_FORMATS)  # Only its header, so far.
            if original.width * original.height > limits.PICTURE_PIXELS:
                raise too_large
            original.draft(None, (side, side))
            picture = ImageOps.exif_transpose(original).convert("RGBA")
    except (Image.DecompressionBombError, MemoryError):
        raise too_large from None
    except (OSError, ValueError, SyntaxError, EOFError):
        raise Refusal("picture-unreadable") from None
    picture.thumbnail((side, side))
    return _encoded(picture)


def _encoded(picture: "Image") -> bytes:
    picture.info.clear()
    webp = io.BytesIO()
    picture.save(webp, "WEBP", quality=_QUALITY)
    return webp.getvalue()
