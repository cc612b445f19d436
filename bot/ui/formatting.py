"""The lines that every game's cards are made of: dice, changes and chances."""

from collections.abc import Sequence
from fractions import Fraction

from bot.phrases import Markup, Text, phrase


def dice_line(faces: Sequence[int], counted: Sequence[bool], struck: Sequence[bool] = ()) -> Markup:
    """Each die in the order thrown: boxed if it counts, and struck out if it was canceled.

    The brackets are for where the styling is lost, and because a struck 4 looks like any other.
    """
    struck = struck or [False] * len(faces)
    marks = zip(faces, counted, struck, strict=True)
    return Markup(
        "\u2002".join(
            f"~~({f})~~" if gone else f"**`[{f}]`**" if counts else str(f) for f, counts, gone in marks
        )
    )


def moved(what: Text, before: Text, after: Text) -> Text:
    return phrase("change", what=what, before=before, after=after)


def percent(chance: Fraction) -> str:
    """One decimal. What is not certain never shows as certain."""
    if chance in (0, 1):
        return f"{chance * 100}%"
    tenths = int(chance * 1000 + Fraction(1, 2))
    return {0: "<0.1%", 1000: ">99.9%"}.get(tenths, f"{tenths // 10}.{tenths % 10}%")
