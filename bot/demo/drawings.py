"""The practice table's faces and its map, drawn here so that it ships no art."""

import io
import random

from PIL import Image, ImageDraw

_BACKGROUNDS = ("#5b8bb2", "#b2715b", "#6fa37a", "#8d75b0", "#c2a14e", "#56a3a3")
_SKINS = ("#f3d2b3", "#e0b48c", "#b98258", "#8a5a3b")
_HAIR = ("#26201d", "#5b3a24", "#a5512b", "#d9d4cc", "#33415c")
_INK, _PAPER, _RIVER, _RED = "#3b2f26", "#eadbb8", "#8fb4c4", "#b3261e"


def face(name: str) -> bytes:
    """A PNG, which is always the same for one name."""
    chance = random.Random(name)
    image = Image.new("RGB", (512, 512), chance.choice(_BACKGROUNDS))
    draw, hair = ImageDraw.Draw(image), chance.choice(_HAIR)
    draw.ellipse((56, 400, 456, 700), _INK)  # Shoulders
    draw.ellipse((106, 60, 406, chance.choice((320, 440))), hair)
    draw.ellipse((130, 110, 382, 420), chance.choice(_SKINS))
    draw.chord((120, 80, 392, 340), chance.randint(175, 205), chance.randint(335, 365), hair)
    for eye in (206, 306):
        draw.circle((eye, 272), 14, _INK)
    draw.arc((206, 300, 306, chance.randint(350, 380)), 30, 150, _INK, 10)
    return _png(image)


def sketch_map() -> bytes:
    """A PNG: from a house, over a river, to a cross."""
    image = Image.new("RGB", (1200, 600), _PAPER)
    draw = ImageDraw.Draw(image)
    draw.line([(640, -20), (570, 160), (630, 340), (540, 620)], _RIVER, 70, joint="curve")
    draw.polygon([(110, 500), (110, 410), (180, 340), (250, 410), (250, 500)], None, _INK, 10)
    for x, y in ((330, 130), (430, 180), (820, 480), (930, 440), (1040, 490)):
        draw.regular_polygon((x, y, 52), 3, outline=_INK, width=8)
    for step in range(14):
        draw.circle((300 + step * 50, 440 - step * 20), 9, _INK)
    for slope in (40, -40):
        draw.line((980, 150 - slope, 1060, 150 + slope), _RED, 18)
    return _png(image)


def _png(image: Image.Image) -> bytes:
    png = io.BytesIO()
    image.save(png, "PNG")
    return png.getvalue()
