"""A small bar chart of chances. It holds only figures, so it needs no font for any language."""

import io
from collections.abc import Sequence
from fractions import Fraction

from bot.phrases import Text
from bot.ui.cards import File
from bot.ui.formatting import percent

_WIDTH, _HEIGHT, _MARGIN = 720, 340, 44
_MOST_BARS = 7
_PAPER, _INK, _BAR, _MARKED = "#2b2d31", "#f2f3f5", "#6d7580", "#f0b232"


def bar_chart(bars: Sequence[tuple[str, Fraction]], alt: Text, marked: int | None = None) -> File:
    """Of many bars it draws those around the marked one, or around the tallest."""
    from PIL import Image, ImageDraw, ImageFont  # 6 MB that most tables never need

    center = max(range(len(bars)), key=lambda index: bars[index][1]) if marked is None else marked
    first = max(0, min(center - _MOST_BARS // 2, len(bars) - _MOST_BARS))
    shown = bars[first : first + _MOST_BARS]
    tallest = max(chance for _, chance in shown) or 1
    image = Image.new("RGB", (_WIDTH, _HEIGHT), _PAPER)
    draw, font = ImageDraw.Draw(image), ImageFont.load_default(29)
    slot, floor = _WIDTH / len(shown), _HEIGHT - _MARGIN
    for index, (label, chance) in enumerate(shown):
        middle, half = slot * (index + 0.5), min(slot * 0.36, 60)
        top = floor - float(chance / tallest) * (floor - _MARGIN)
        draw.rectangle(
            (middle - half, top, middle + half, floor), _MARKED if first + index == marked else _BAR
        )
        draw.text((middle, top - 8), percent(chance), _INK, font, anchor="ms")
        draw.text((middle, floor + 10), label, _INK, font, anchor="mt")
    png = io.BytesIO()
    image.save(png, "PNG", compress_level=3)
    return File("odds.png", png.getvalue(), alt)
