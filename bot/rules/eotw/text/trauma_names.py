"""A trauma's name and its privacy, wherever it is typed: in a command, a form, a sheet or the chat."""

import re
from difflib import get_close_matches

from bot.reading.text import Typed
from bot.reading.vocabulary import any_of, words

_PRIVATE = rf"(?<![a-z]){any_of('eotw-private')}(?![a-z])"
_MARK = rf"(?:(?P<private>{_PRIVATE})|{any_of('eotw-public')})"
_MARKS = [
    re.compile(pattern)
    for pattern in (
        rf" ?[(\[] ?{_MARK} ?[)\]](?:[.。!]$)?",  # Divorce (private)
        rf"(?<=[(\[]) ?{_MARK} ?[,;/] ?",  # Divorce (private, severity 3)
        rf" ?[,;/] ?{_MARK}(?= ?(?:[,;/][^()]{{0,40}})?[)\]])",  # Divorce (severity 3, private)
        rf"(?: -| ?[,:]) ?{_MARK}$",  # Divorce - private
        rf"^{_MARK}(?: -| ?:) ?",  # private: Divorce
        r"(?P<private>\|\||🔒)",
    )
]
_MAY_MEAN_PRIVATE = re.compile(rf"[(\[][^()]{{0,40}}{_PRIVATE}|{_PRIVATE}(?: ?: ?[a-z]+)?[.。!]?$")
_BRACKETED = re.compile(r"[(\[]([^()]{2,12})[)\]]")


def read_name(typed: Typed, *, private: bool) -> tuple[Typed, bool]:
    """The name without its marks, and whether it is private. With no mark it is as `private` says.

    A sheet describes a real person, so doubt means private: "Divorce (keep this private)" is, and keeps
    all of its words.
    """
    marks = []
    for pattern in _MARKS:
        for mark in reversed(list(pattern.finditer(typed.shape))):
            marks.append(bool(mark["private"]))
            typed = typed.without(*mark.span())
    if marks:
        return typed.strip(), any(marks)
    is_mistyped = any(map(_resembles_a_mark, _BRACKETED.findall(typed.shape)))
    return typed, private or is_mistyped or bool(_MAY_MEAN_PRIVATE.search(typed.shape))


def _resembles_a_mark(word: str) -> bool:
    likeness = 0.7 if word.isascii() else 0.5  # One character of two.
    return bool(get_close_matches(word, words("eotw-private"), cutoff=likeness))
