"""Cuts a line into words, numbers, Chinese characters and marks, and sees through small misspellings."""

import re
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import lru_cache

from bot.reading import names
from bot.reading.text import HAN

_LETTERS = rf"[^\W\d_{HAN}]+"
_TOKEN = re.compile(rf"<@!?\d+>|[{HAN}]|\d+(?:\.\d+)?|{_LETTERS}(?:['’]{_LETTERS})?|\S")
_HAN = re.compile(f"[{HAN}]")
_ENDING = re.compile(r"(?<=...)(?:'s|s|ing)$")
_DOUBLED = re.compile(r"(.)\1")
_SHORTEST_MISTYPED = 4
_LONG_WORD = 6  # In a shorter one, a wrong letter makes another word: "cook", "cool".


@dataclass(frozen=True)
class Token:
    text: str  # Folded.
    start: int
    end: int
    is_inflected: bool = False
    is_mistyped: bool = False


def tokens_of(text: str) -> list[Token]:
    return [Token(_folded(found[0]), *found.span()) for found in _TOKEN.finditer(text)]


@lru_cache(maxsize=4096)
def units_of(spelling: str) -> tuple[str, ...]:
    return tuple(token.text for token in tokens_of(spelling))


@lru_cache(maxsize=8192)
def _folded(token: str) -> str:
    return names.fold(token).replace("−", "-").replace("<@!", "<@") or " "


def is_han(text: str) -> bool:
    return bool(_HAN.match(text))


class Speller:
    """Turns "wolves" and "gobiln" into the known words that they stand for."""

    def __init__(self, known: Iterable[str], left_alone: frozenset[str]) -> None:
        spelled = [word for word in dict.fromkeys(known) if word.isascii() and word[0].isalpha()]
        self._right = left_alone.union(spelled)
        self._by_stem = {_stem(word): word for word in reversed(spelled) if len(word) > 2}
        self._by_initial: dict[str, list[str]] = defaultdict(list)
        for word in spelled:
            self._by_initial[word[0]].append(word)

    def corrected(self, token: Token) -> Token:
        typed = token.text
        if typed in self._right or not typed.isascii():
            return token
        if word := self._by_stem.get(_stem(typed)):
            return replace(token, text=word, is_inflected=True)
        if len(typed) >= _SHORTEST_MISTYPED:
            for word in self._by_initial.get(typed[0], ()):
                if _is_slip(typed, word):
                    return replace(token, text=word, is_mistyped=True)
        return token


@lru_cache(maxsize=8192)
def _stem(word: str) -> str:
    singular = re.sub("ves$", "f", re.sub("men$", "man", word))
    bare = _ENDING.sub("", singular)
    return bare[:-1] if len(bare) > 3 and bare[-1] in ("e", bare[-2]) else bare


def _is_slip(typed: str, word: str) -> bool:
    """Whether two letters are swapped, or one is missing or doubled; or in a long word, wrong or added."""
    if abs(len(typed) - len(word)) > 1:
        return False
    at = next((at for at, (one, other) in enumerate(zip(typed, word, strict=False)) if one != other), -1)
    rest, right = typed[at:], word[at:]
    if rest == right[1:] or rest == right[1::-1] + right[2:] or typed == word[:-1]:
        return True
    if len(word) >= _LONG_WORD:
        return rest[1:] in (right, right[1:]) or typed[:-1] == word
    return len(typed) > len(word) and _DOUBLED.sub(r"\1", typed) == word
