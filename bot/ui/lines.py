"""The lines that every game's cards are made of: dice, and changes."""

from collections.abc import Sequence

from bot.phrases import Markup, Text, say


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
    return say("change", what=what, before=before, after=after)
