"""What the parts of the reader share: seeing past Markdown and brackets."""

import re

from bot.reading.text import Typed

_EMPHASIS = re.compile(
    r"(\*\*\*?|__|`)(?P<strong>[^ *`][^*`]{0,400}?)\1"
    r"|(?<![\w*])([*_])(?P<light>[^ *_][^*_]{0,100})\3(?![a-z])"
)
_PARENTHESES = re.compile(r"\([^()]*\)")


def without_emphasis(line: Typed) -> Typed:
    kept, start = [], 0
    for found in _EMPHASIS.finditer(line.shape):
        kept += [line[start : found.start()], line.group(found, "strong" if found["strong"] else "light")]
        start = found.end()
    kept.append(line[start:])
    return Typed.joined(kept)


def without_bullet(line: Typed) -> Typed:
    return next(line.lines(), line[:0])


def with_parentheses_whole(line: Typed) -> Typed:
    """The same line, in which a comma between parentheses separates nothing."""
    return Typed(line.text, _PARENTHESES.sub(lambda found: re.sub("[,;]", "‚", found[0]), line.shape))
