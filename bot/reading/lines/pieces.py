"""Finds the pieces of a roll line that mean something: names from the sheet, keywords and numbers."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cache
from typing import Literal

from bot.errors import Refusal
from bot.reading import names
from bot.reading.lines.meaning import Name
from bot.reading.text import HAN
from bot.reading.vocabulary import words

Kind = Literal["subject", "asset", "difficulty", "pump", "plus", "minus", "push", "secret", "filler"]

NUMBERED: tuple[Kind, ...] = ("difficulty", "pump", "plus", "minus")
_KEYWORDS: tuple[Kind, ...] = (*NUMBERED, "push", "secret", "filler")

_HAN = re.compile(f"[{HAN}]")
_BEFORE_NUMBER = re.compile(r" ?[:=+(]? ?")
_DIGITS = re.compile(r"-?[0-9]{1,6}(?![0-9]|\.[0-9])")
_SIGNED = re.compile(r"[-+] ?([0-9]{1,6})(?![0-9]|\.[0-9])")
_SHORTEST_LATIN_PART = 3


@dataclass(frozen=True)
class Piece:
    kind: Kind
    start: int
    end: int
    key: str = ""
    number: int | None = None
    in_digits: bool = False  # Its number is, so it can hardly be a part of a sentence.
    partial: bool = False


@cache
def folded_words(name: str) -> tuple[str, ...]:
    return tuple(sorted({names.fold(word) for word in words(f"line-{name}")}, key=len, reverse=True))


def is_han(character: str) -> bool:
    return bool(_HAN.match(character))


def _is_spelled(character: str) -> bool:
    """Whether it is a letter of a script that puts spaces between words."""
    return character.isalpha() and not is_han(character)


class Scanner:
    """Positions are those of `shape`: the line as names are compared, with its spaces kept."""

    def __init__(self, text: str, subjects: Iterable[Name], assets: Iterable[Name]) -> None:
        self._text = unicodedata.normalize("NFC", text)
        shapes = [" " if each.isspace() else names.fold(each).replace("−", "-") for each in self._text]
        self.shape = "".join(shapes)
        self._origins = [index for index, shape in enumerate(shapes) for _ in shape] + [len(self._text)]
        self._names: dict[Kind, list[tuple[str, Name]]] = {
            "subject": [(names.fold(name.spelling), name) for name in subjects],
            "asset": [(names.fold(name.spelling), name) for name in assets],
        }
        known = [(folded, kind, name) for kind, each in self._names.items() for folded, name in each]
        known += [(word, kind, Name(word, "")) for kind in _KEYWORDS for word in folded_words(kind)]
        self._by_initial: dict[str, list[tuple[str, Kind, Name]]] = defaultdict(list)
        for entry in known:
            self._by_initial[entry[0][:1]].append(entry)

    def typed(self, start: int, end: int) -> str:
        return self._text[self._origins[start] : self._origins[end]]

    def is_edge(self, at: int) -> bool:
        """Whether a word can start or end here."""
        around = self.shape[max(at - 1, 0) : at + 1]
        return len(around) < 2 or not (all(map(_is_spelled, around)) or around.isdigit())

    def end_of_any(self, folded: Iterable[str], at: int) -> int | None:
        """Where the first of these words that stands here ends."""
        at += self.shape.startswith(" ", at)
        return next(filter(None, (self._end_of(word, at) for word in folded)), None)

    def whole_at(self, at: int) -> Piece | None:
        """The longest name, keyword or signed number that starts here."""
        if at >= len(self.shape) or not self.is_edge(at):
            return None
        found = [*self._known_at(at), *self._signed_at(at)]
        return max(found, key=lambda piece: piece.end, default=None)

    def part_at(self, at: int, kind: Kind) -> Piece | None:
        """The longest stretch from here that is a part of a name. Of several subjects, it asks which."""
        fitting = [(folded, name) for folded, name in self._names[kind] if not name.whole_only]
        longest: list[Name] = []
        longest_end = at
        for end in range(at + 1, len(self.shape) + 1):
            part = self.shape[at:end].replace(" ", "")
            if not (fitting := [(folded, name) for folded, name in fitting if part in folded]):
                break
            if self._could_be_part(part, end):
                longest, longest_end = [name for _, name in fitting], end
        keys = {name.key for name in longest}
        if len(keys) > 1 and kind == "subject":
            options = tuple(name.spelling for name in longest)
            raise Refusal("name-ambiguous", typed=self.typed(at, longest_end), options=options)
        return Piece(kind, at, longest_end, keys.pop(), partial=True) if len(keys) == 1 else None

    def is_word_of_name(self, piece: Piece) -> bool:
        spellings = (name.spelling for _, name in self._names[piece.kind] if name.key == piece.key)
        own_words = {names.fold(word) for spelling in spellings for word in spelling.split()}
        return self.shape[piece.start : piece.end] in own_words

    def _could_be_part(self, part: str, end: int) -> bool:
        if not (self.shape[end - 1].isalnum() and self.is_edge(end)) or part in folded_words("too-common"):
            return False
        return any(map(is_han, part)) or sum(map(str.isalpha, part)) >= _SHORTEST_LATIN_PART

    def _end_of(self, folded: str, at: int) -> int | None:
        for index, character in enumerate(folded):
            at += index > 0 and self.shape.startswith(" ", at)
            if not self.shape.startswith(character, at):
                return None
            at += 1
        return at if self.is_edge(at) else None

    def _known_at(self, at: int) -> Iterator[Piece]:
        matches = [
            (end, kind, name)
            for folded, kind, name in self._by_initial.get(self.shape[at], ())
            if (end := self._end_of(folded, at))
        ]
        # Of two names that fold alike, the one spelled as typed comes first.
        for end, kind, name in sorted(matches, key=lambda each: each[2].spelling != self.typed(at, each[0])):
            yield self._with_number(kind, at, end) if kind in NUMBERED else Piece(kind, at, end, name.key)

    def _with_number(self, kind: Kind, start: int, end: int) -> Piece:
        gap = _BEFORE_NUMBER.match(self.shape, end)
        assert gap is not None
        if digits := _DIGITS.match(self.shape, gap.end()):
            return Piece(kind, start, self._past_unit(digits.end()), number=int(digits[0]), in_digits=True)
        for number, _, spelling in (word.partition("/") for word in folded_words("numbers")):
            if spelled := self._end_of(spelling, gap.end()):
                return Piece(kind, start, self._past_unit(spelled), number=int(number))
        return Piece(kind, start, end)

    def _signed_at(self, at: int) -> Iterator[Piece]:
        if (signed := _SIGNED.match(self.shape, at)) is None:
            return
        end = self._past_unit(signed.end())
        is_dash = signed[0].startswith("- ") and self._has_plain_word(end + self.shape.startswith(" ", end))
        if not is_dash:  # As it is in "Sword - 3 guards come".
            kind: Kind = "plus" if signed[0].startswith("+") else "minus"
            yield Piece(kind, at, end, number=int(signed[1]), in_digits=True)

    def _has_plain_word(self, at: int) -> bool:
        return self.shape[at : at + 1].isalpha() and not any(self._known_at(at))

    def _past_unit(self, at: int) -> int:
        if (end := self.end_of_any(folded_words("units"), at)) is None:
            return at
        following = self.shape[end : end + 1]
        starts_a_word = following.isdigit() or (self.shape[at] == " " and following.isalpha())
        return at if starts_a_word else end
