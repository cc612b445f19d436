"""What every reader of typed text shares: seeing past widths, brackets and escapes."""

import re
import unicodedata
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise
from typing import Self

from bot import limits
from bot.errors import Refusal

Quote = Callable[[str], str]

HAN = r"\u3040-\u9fff"
SPOILER = re.compile(r"[|｜]{2}(.+?)[|｜]{2}", re.DOTALL)
NAME_LABEL = r"(?:character )?name|角色名稱|角色名|姓名|名字|名稱|名称"

# NFKC leaves these as they are, or turns them into two characters.
_LOOKALIKES = dict(zip("【】「」『』〔〕、︰−–—‐‑·‧・●◆■▪", "[][][][],:-----•••••••", strict=True))
_STRUCTURAL = frozenset("\\[](),;:+-×/|•*>#`{0123456789→★○☆◇□◯")
_LITERAL = "\ue000"  # Stands in the shape for an escaped character, and matches no pattern.
_BULLET = re.compile(r"(?:[-*>#]{1,3} |• ?|\d{1,2}[.)] |\d{1,2}[.,)](?=[^\d ])|引用 ?: ?)*+")
_EMPHASIS = re.compile(
    r"(\*\*\*?|__|`)(?P<strong>[^ *`][^*`]{0,400}?)\1"
    r"|(?<![\w*])([*_])(?P<light>[^ *_][^*_]{0,100})\3(?![a-z])"
)
_OPENING_FENCE = re.compile(r"^```(?:[a-z]*$|(?:json|ya?ml|md|markdown|te?xt) )?", re.MULTILINE)


def _without_fences(text: str) -> str:
    """Discord lets a code block start and end on the lines of its text."""
    opened, fences = _OPENING_FENCE.subn("", text)
    if not fences:
        return text
    return "\n".join(filter(None, map(str.strip, opened.removesuffix("```").split("\n"))))


@lru_cache(maxsize=8192)
def _shape_of(character: str) -> str:
    plain = unicodedata.normalize("NFKC", character).lower()
    plain = _LOOKALIKES.get(character) or _LOOKALIKES.get(plain, plain)
    return plain if len(plain) == 1 else character


@dataclass(frozen=True)
class Typed:
    """Text as it was typed, beside its `shape`: the same length, in lower case and plain punctuation.

    Patterns search the shape, and names are cut from the text, so they keep their own spelling.
    """

    text: str
    shape: str

    @classmethod
    def of(cls, raw: str) -> Self:
        lines = (limits.one_line(line) for line in raw.splitlines() if line and not line.isspace())
        tidy = _without_fences("\n".join(lines))
        limits.at_most("text-length", len(tidy), limits.SHEET_TEXT)
        if "\\" not in (plain := "".join(map(_shape_of, tidy))):
            return cls(tidy, plain)
        text: list[str] = []
        shape: list[str] = []
        for character in tidy:
            if shape and shape[-1] == "\\" and _shape_of(character) in _STRUCTURAL:
                text[-1], shape[-1] = character, _LITERAL
            else:
                text.append(character)
                shape.append(_shape_of(character))
        return cls("".join(text), "".join(shape))

    @classmethod
    def joined(cls, parts: Iterable["Typed"], by: str = "") -> Self:
        parts = list(parts)
        return cls(by.join(part.text for part in parts), by.join(part.shape for part in parts))

    def __getitem__(self, span: slice) -> "Typed":
        return Typed(self.text[span], self.shape[span])

    def __bool__(self) -> bool:
        return bool(self.text)

    def strip(self, characters: str = " \n") -> "Typed":
        start = len(self.shape) - len(self.shape.lstrip(characters))
        return self[start : len(self.shape.rstrip(characters))]

    def lstrip(self, characters: str) -> "Typed":
        return self[len(self.shape) - len(self.shape.lstrip(characters)) :]

    def rstrip(self, characters: str) -> "Typed":
        return self[: len(self.shape.rstrip(characters))]

    def group(self, match: re.Match[str], group: int | str = 0) -> "Typed":
        """The part that a match on the shape covers."""
        return self[slice(*match.span(group))]

    def without(self, start: int, end: int) -> "Typed":
        return Typed(self.text[:start] + self.text[end:], self.shape[:start] + self.shape[end:])

    def with_prefix(self, prefix: str) -> "Typed":
        """`prefix` must be its own shape."""
        return Typed(prefix + self.text, prefix + self.shape)

    def split(self, pattern: str | re.Pattern[str]) -> Iterator["Typed"]:
        """The pieces between matches, without the empty ones."""
        start = 0
        for match in re.finditer(pattern, self.shape):
            if piece := self[start : match.start()].strip():
                yield piece
            start = match.end()
        if piece := self[start:].strip():
            yield piece

    def lines(self) -> Iterator["Typed"]:
        """The lines that say something, without their bullets."""
        for line in self.split("\n"):
            bullet = _BULLET.match(line.shape)
            assert bullet is not None
            if line := line[bullet.end() :].strip():
                yield line

    def without_bullet(self) -> "Typed":
        return next(self.lines(), self[:0])

    def rewritten(self, pattern: re.Pattern[str], rewrite: Callable[[re.Match[str]], str]) -> "Typed":
        """What `rewrite` gives must be its own shape."""
        typed = self
        for match in reversed(list(pattern.finditer(self.shape))):
            if (new := rewrite(match)) != match[0]:
                typed = Typed.joined([typed[: match.start()], Typed(new, new), typed[match.end() :]])
        return typed.strip()

    def cut(self, starts: Iterable[int]) -> list["Typed"]:
        """The pieces that start there, without the empty ones."""
        edges = pairwise([0, *sorted(set(starts)), len(self.shape)])
        return [piece for start, end in edges if (piece := self[start:end].strip())]

    def with_parentheses_whole(self) -> "Typed":
        """The same text, in which a comma between parentheses separates nothing."""
        return Typed(
            self.text, re.sub(r"\([^()]*\)", lambda found: re.sub("[,;]", "‚", found[0]), self.shape)
        )


def without_emphasis(line: Typed) -> Typed:
    kept, start = [], 0
    for found in _EMPHASIS.finditer(line.shape):
        kept += [line[start : found.start()], line.group(found, "strong" if found["strong"] else "light")]
        start = found.end()
    return Typed.joined([*kept, line[start:]])


def escaped(text: str) -> str:
    """Text that the readers will take as words, whatever punctuation it holds."""
    return "".join(f"\\{c}" if _shape_of(c) in _STRUCTURAL else c for c in text)


def sparingly(write: Callable[[Quote], str], reads_back: Callable[[str], bool]) -> str:
    """What `write` gives, with only those marks escaped without which it would read back differently."""

    def holds(text: str) -> bool:
        with suppress(Refusal):
            return reads_back(text)
        return False

    def escaping(marks: set[str]) -> str:
        return write(lambda name: "".join(escaped(c) if c in marks else c for c in name))

    if holds(plain := write(str)):
        return plain
    needed = {character for character in plain if escaped(character) != character}
    for mark in sorted(needed):
        if holds(escaping(needed - {mark})):
            needed.remove(mark)
    return escaping(needed)
