"""The roll lines inside a post: those that start with `.r`, and those in `[[double brackets]]`."""

import re
from dataclasses import dataclass, replace

from bot.reading.lines import after_prefix, asks_for_secrecy
from bot.reading.text import SPOILER
from bot.reading.vocabulary import words

MOST_LINES = 5

_PIECE = re.compile(
    r"""```.*?``` | ``[^\n]+?`` | `[^`]+` | \\.                   # code and escapes are talk
      | (?P<quoted>^[ ]*(?:>>>[ ].* | >[ ][^\n]*))                # and so are block quotes
      | ^[ \t\u3000]*(?P<prefixed>[.。．｡][rRｒＲ](?![a-zA-Z])[^\n]*)
      | [\[［]{2}(?P<bracketed>(?:[^\[\]［］\n]|[\[［][^\[\]［］\n]*+[\]］])++)[\]］]{2}""",
    re.VERBOSE | re.MULTILINE | re.DOTALL,
)


@dataclass(frozen=True)
class PostedLine:
    text: str
    has_prefix: bool  # Brackets alone do not say that it is a roll: wikis write links so.


def lines_in(post: str) -> list[PostedLine]:
    """One that stands in a spoiler is secret, since its card would show what the post hides."""
    spoilers = [range(*spoiler.span()) for spoiler in SPOILER.finditer(post)]
    found = [(piece.start(), line) for piece in _PIECE.finditer(post) if (line := _line_of(piece))]
    return [_in_secret(line) if any(start in each for each in spoilers) else line for start, line in found]


def _in_secret(line: PostedLine) -> PostedLine:
    if asks_for_secrecy(line.text):
        return line
    return replace(line, text=f"{words('line-secret')[0]} {line.text}")


def without_quotes(post: str) -> str:
    return _PIECE.sub(lambda piece: "" if piece["quoted"] else piece[0], post)


def narration(post: str) -> str:
    """The post with a die in place of each of its lines, or nothing if it says no more than they do."""
    if not _with_lines_as("", post).strip():
        return ""
    return _with_lines_as("🎲", post)


def _with_lines_as(stand_in: str, post: str) -> str:
    return _PIECE.sub(lambda piece: stand_in if _line_of(piece) else piece[0], post)


def _line_of(piece: re.Match[str]) -> PostedLine | None:
    written = (piece["prefixed"] or piece["bracketed"] or "").strip()
    if prefixed := after_prefix(written):
        return PostedLine(prefixed, has_prefix=True)
    return PostedLine(written, has_prefix=False) if written and piece["bracketed"] else None
