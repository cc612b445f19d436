"""What the parts of the reader share: word lists as patterns, and seeing past Markdown and brackets."""

import re

from bot.rules.text import Typed
from bot.vocabulary import words

_EMPHASIS = re.compile(
    r"(\*\*\*?|__|`)(?P<strong>[^ *`][^*`]{0,400}?)\1"
    r"|(?<![\w*])([*_])(?P<light>[^ *_][^*_]{0,100})\3(?![a-z])"
)
_PARENTHESES = re.compile(r"\([^()]*\)")


def any_of(*lists: str) -> str:
    """A pattern for the words of these lists, the longest first."""
    listed = sorted({word for name in lists for word in words(name)}, key=lambda word: (-len(word), word))
    return f"(?:{'|'.join(map(re.escape, listed))})"


def without_emphasis(line: Typed) -> Typed:
    kept, start = [], 0
    for found in _EMPHASIS.finditer(line.shape):
        kept += [
            line[start : found.start()],
            line[slice(*found.span("strong" if found["strong"] else "light"))],
        ]
        start = found.end()
    kept.append(line[start:])
    return Typed("".join(part.text for part in kept), "".join(part.shape for part in kept))


def without_bullet(line: Typed) -> Typed:
    return next(line.lines(), line[:0])


def with_parentheses_whole(line: Typed) -> Typed:
    """The same line, in which a comma between parentheses separates nothing."""
    return Typed(line.text, _PARENTHESES.sub(lambda found: re.sub("[,;]", "‚", found[0]), line.shape))
