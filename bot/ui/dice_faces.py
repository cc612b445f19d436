"""The pictures of dice that cards use as emojis.

Filled counts and outlined does not; canceled is struck through; a negative die is round. So no meaning
rests on color alone. The colors are mid-tones, which show on Discord's light and dark themes alike.
"""

import io
from dataclasses import dataclass
from functools import cache
from typing import Literal

from bot.rules.dice import SIDES

Look = Literal["counted", "uncounted", "canceled", "negative", "negative_canceled"]

_SIZE, _SMOOTHING = 128, 2
_GREEN, _GRAY, _RED, _WHITE = "#1f9d63", "#8a909a", "#d8453c", "#ffffff"
# Each pip's place, in steps from the middle.
_CORNERS = ((-1, -1), (1, -1), (-1, 1), (1, 1))
PIPS = {
    1: ((0, 0),),
    2: ((1, -1), (-1, 1)),
    3: ((1, -1), (0, 0), (-1, 1)),
    4: _CORNERS,
    5: (*_CORNERS, (0, 0)),
    6: (*_CORNERS, (-1, 0), (1, 0)),
}


@dataclass(frozen=True)
class _Style:
    prefix: str  # Short, since an emoji's name counts towards a message's length.
    color: str
    filled: bool = False
    struck: bool = False
    round: bool = False


STYLES: dict[Look, _Style] = {
    "counted": _Style("hit", _GREEN, filled=True),
    "uncounted": _Style("die", _GRAY),
    "canceled": _Style("diex", _GRAY, struck=True),
    "negative": _Style("neg", _RED, filled=True, round=True),
    "negative_canceled": _Style("negx", _RED, struck=True, round=True),
}


def emoji_name(look: Look, face: int) -> str:
    return f"{STYLES[look].prefix}{face}"


EMOJIS = {emoji_name(look, face): (look, face) for look in STYLES for face in range(1, SIDES + 1)}


@cache
def picture(name: str) -> bytes:
    """The PNG of one of `EMOJIS`."""
    from PIL import Image, ImageDraw  # 6 MB that a bot whose emojis are uploaded never needs

    look, face = EMOJIS[name]
    style, size = STYLES[look], _SIZE * _SMOOTHING
    image = Image.new("RGBA", (size, size), f"{style.color}00")
    draw, margin, stroke = ImageDraw.Draw(image), size * 0.05, round(size * 0.07)
    body = (margin, margin, size - margin, size - margin)
    corner = size * (0.44 if style.round else 0.17)
    draw.rounded_rectangle(body, corner, style.color if style.filled else None, style.color, stroke)
    step = size * (0.19 if style.round else 0.22)
    pip = size * (0.14 if face == 1 else 0.077 if style.round else 0.088)
    for across, down in PIPS[face]:
        center = (size / 2 + across * step, size / 2 + down * step)
        draw.circle(center, pip, _WHITE if style.filled else style.color)
    if style.struck:  # Along the diagonal that 2 and 3 leave free.
        draw.line(body, style.color, stroke)
        image.putalpha(image.getchannel("A").point(lambda alpha: alpha * 0.7))
    png = io.BytesIO()
    image.reduce(_SMOOTHING).save(png, "PNG")
    return png.getvalue()
