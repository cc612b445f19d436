"""Cuts a line into words, numbers, Chinese characters and marks, and sees through small misspellings."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from enum import IntEnum
from functools import cache, lru_cache
from operator import ne

from bot.reading import names
from bot.reading.lines.meaning import Lexicon, Seated
from bot.reading.text import HAN
from bot.reading.vocabulary import words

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


def _tokens_of(text: str) -> list[Token]:
    return [Token(_folded(found[0]), *found.span()) for found in _TOKEN.finditer(text)]


@lru_cache(maxsize=4096)
def _units_of(spelling: str) -> tuple[str, ...]:
    return tuple(token.text for token in _tokens_of(spelling))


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


NAMES = ("subject", "asset", "person")
NUMBERED = ("difficulty", "pump", "plus", "minus")
# Each is named by its word list. A word that is in several is first of all the earliest.
_GRAMMAR = (
    *("word", "secret", "negation", "using", "own", "article", "aim", "and", "opener", "self", "pronoun"),
    *("filler", "peaceful", "goes-on", "copula", "intent", "rolling", "or", "gone", "counted"),
)
_RULE_WORDS = {
    "push": ("push", "push-surely"),
    "unarmed": ("unarmed", "blow"),
}
_SHORTEST_PART = 3
_INSIDE_NAMES = ("-", "#", "_")  # "Wolf-1" and "Wolf #1" are Wolf 1.


class Fit(IntEnum):
    FRAGMENT = 1  # Some letters of a word, or one Chinese character.
    PART = 2
    WHOLE = 3


@dataclass(eq=False)
class Piece:
    """A stretch of the line. Its kind is "word" if it means nothing, and "mark" if it is punctuation."""

    kind: str
    start: int
    end: int
    text: str
    senses: dict[str, tuple[str, ...]] = field(default_factory=dict)  # The keys for each kind it could be.
    fit: Fit = Fit.WHOLE
    is_mistyped: bool = False
    is_inflected: bool = False
    number: int | None = None
    count: int = 0  # Of a group: how many of it are meant, as in "two goblins".
    clause: int = 0
    is_taken: bool = False  # It is a part of the action, and so not of the note.

    @property
    def keys(self) -> tuple[str, ...]:
        return self.senses.get(self.kind, ())


Sense = tuple[str, str]  # A kind and a key.


class _Phrases:
    """Whole spellings, whatever their spaces."""

    def __init__(self, entries: Iterable[tuple[str, Sense]]) -> None:
        self._senses: dict[str, list[Sense]] = defaultdict(list)
        self._beginnings: set[str] = set()
        self._long_in_chinese: dict[int, set[str]] = defaultdict(set)  # By length.
        self.units: list[str] = []
        for spelling, sense in entries:
            units = [unit for unit in _units_of(spelling) if unit not in _INSIDE_NAMES]
            self.units += units
            whole = "".join(units)
            self._senses[whole].append(sense)
            if len(whole) >= _SHORTEST_PART and all(map(is_han, whole)):
                self._long_in_chinese[len(whole)].add(whole)
            self._beginnings.update(whole[:end] for end in range(1, len(whole) + 1))

    def longest(self, tokens: Sequence[Token], at: int) -> tuple[int, list[Sense]]:
        found: tuple[int, list[Sense]] = at, []
        spelled = ""
        for end in range(at, len(tokens)):
            if spelled and _is_inside_name(tokens, end):
                continue
            if (spelled := spelled + tokens[end].text) not in self._beginnings:
                break
            if spelled in self._senses:
                found = end + 1, self._senses[spelled]
        return found

    def nearly(self, tokens: Sequence[Token], at: int) -> tuple[int, list[Sense]]:
        """A Chinese name with one wrong character inside it, as a keyboard picks for the same sound."""
        for length, wholes in self._long_in_chinese.items():
            typed = "".join(token.text for token in tokens[at : at + length])
            for whole in wholes if len(typed) == length and all(map(is_han, typed)) else ():
                if (typed[0], typed[-1]) == (whole[0], whole[-1]) and sum(map(ne, typed, whole)) == 1:
                    return at + length, self._senses[whole]
        return at, []


def _is_inside_name(tokens: Sequence[Token], at: int) -> bool:
    is_joined = tokens[at - 1].end == tokens[at].start
    return tokens[at].text == "#" or (tokens[at].text in _INSIDE_NAMES and is_joined)


class _Parts:
    """Parts of names: a run of their words or characters, or either end of a word."""

    def __init__(self, entries: Iterable[tuple[str, Sense]]) -> None:
        self._places: dict[str, list[tuple[tuple[str, ...], int, Sense]]] = defaultdict(list)
        self._fragments: dict[str, list[Sense]] = defaultdict(list)
        for spelling, sense in entries:
            units = _units_of(spelling)
            for index, unit in enumerate(units):
                self._places[unit].append((units, index, sense))
                for cut in range(_SHORTEST_PART, len(unit)):
                    self._fragments[unit[:cut]].append(sense)
                    self._fragments[unit[-cut:]].append(sense)

    def longest(self, tokens: Sequence[Token], at: int) -> tuple[int, list[Sense], Fit]:
        first = tokens[at].text
        if not _tells(first):
            return at, [], Fit.FRAGMENT
        by_length: dict[int, list[Sense]] = defaultdict(list)
        for units, index, sense in self._places.get(first, ()):
            length, most = 1, min(len(units) - index, len(tokens) - at)
            while length < most and tokens[at + length].text == units[index + length]:
                length += 1
            while not (_tells(last := units[index + length - 1]) or last.isdigit()):
                length -= 1
            by_length[length].append(sense)
        if not by_length:
            return at + (first in self._fragments), self._fragments.get(first, []), Fit.FRAGMENT
        length = max(by_length)
        return at + length, by_length[length], Fit.FRAGMENT if length == 1 and is_han(first) else Fit.PART


@lru_cache(maxsize=4096)
def _tells(unit: str) -> bool:
    """Whether a part of a name can start or end with it."""
    is_word = is_han(unit) or (len(unit) >= _SHORTEST_PART and unit[0].isalpha())
    return is_word and unit not in _too_common()


@cache
def _too_common() -> frozenset[str]:
    return frozenset("".join(_units_of(word)) for word in words("line-too-common"))


def _verbs(actions: Iterable[str]) -> Iterator[tuple[str, Sense]]:
    for action in actions:
        yield from ((word, ("verb", action)) for word in words(f"line-{action}"))
        yield from ((word, ("story-verb", action)) for word in words(f"line-{action}-in-story"))
        if action == "attack":
            yield from ((word, ("story-verb", action)) for word in words("line-blow"))


@cache
def _keywords(actions: tuple[str, ...], rule_words: tuple[str, ...]) -> _Phrases:
    rules = [
        *NUMBERED,
        "helped-by",
        "helps",
        *(kind for word in rule_words for kind in _RULE_WORDS.get(word, ())),
    ]
    entries = [*_verbs(actions)]
    entries += [(word, (kind, "")) for kind in (*rules, *_GRAMMAR) for word in words(f"line-{kind}")]
    entries += [(word, ("everyone", word)) for word in (*words("everyone"), *words("party"))]
    entries += [(word, ("each", "")) for word in words("line-each")]
    for kind, name in (("number", "line-numbers"), ("ordinal", "line-ordinals")):
        entries += [(word, (kind, value)) for value, word in (each.split("/") for each in words(name))]
    return _Phrases(entries)


class Scanner:
    def __init__(self, lexicon: Lexicon, table: Sequence[Seated]) -> None:
        sheet = [("subject", name) for name in lexicon.subjects] + [
            ("asset", name) for name in lexicon.assets
        ]
        members = {member for each in table for member in each.members}
        self._spellings = {(name.key, name.spelling) for _, name in sheet}
        self._keywords = _keywords(lexicon.actions, lexicon.rule_words)
        self._names = _Phrases(
            [(name.spelling, (kind, name.key)) for kind, name in sheet]
            + [(said, ("person", each.name)) for each in table for said in (each.name, each.mention) if said]
        )
        self._parts = _Parts(
            [(name.spelling, (kind, name.key)) for kind, name in sheet if not name.whole_only]
            + [(each.name, ("person", each.name)) for each in table if each.name not in members]
        )
        verbs = [_units_of(word)[0] for word, _ in _verbs(lexicon.actions)]
        known = [*self._names.units, *verbs, *words("line-often-mistyped")]
        self._speller = Speller(known, _too_common().union(self._keywords.units))

    def scan(self, text: str) -> list[Piece]:
        tokens = [self._speller.corrected(token) for token in _tokens_of(text)]
        pieces, at = [], 0
        while at < len(tokens):
            piece, at = self._piece_at(text, tokens, at)
            pieces.append(piece)
        return pieces

    def _piece_at(self, text: str, tokens: Sequence[Token], at: int) -> tuple[Piece, int]:
        """The longest that starts there. A whole name comes before a keyword, and that before a part."""
        found = [
            (*self._names.longest(tokens, at), Fit.WHOLE),
            (*self._keywords.longest(tokens, at), Fit.WHOLE),
            self._parts.longest(tokens, at),
        ]
        end = max(at + 1, *(each[0] for each in found))
        near_end, near = self._names.nearly(tokens, at)
        if is_near := near_end > end:
            end, found = near_end, [(near_end, near, Fit.WHOLE)]
        spanned = tokens[at:end]
        piece = Piece("", spanned[0].start, spanned[-1].end, "".join(token.text for token in spanned))
        piece.is_mistyped = is_near or any(token.is_mistyped for token in spanned)
        piece.is_inflected = len(spanned) == 1 and spanned[0].is_inflected
        for _, senses, fit in (each for each in found if each[0] == end):
            if not piece.kind:
                piece.kind, piece.fit = senses[0][0], fit
            piece.senses = self._by_kind(senses, text[piece.start : piece.end]) | piece.senses
        if re.fullmatch("[0-9]{1,6}", piece.text):
            piece.kind, piece.number = "number", int(piece.text)
        elif piece.kind in ("number", "ordinal"):
            piece.number = int(piece.keys[0])
        piece.kind = piece.kind or ("word" if piece.text[0].isalnum() or len(piece.text) > 1 else "mark")
        return piece, end

    def _by_kind(self, senses: Sequence[Sense], typed: str) -> dict[str, tuple[str, ...]]:
        """Of two names that fold alike, the one spelled as typed is meant."""
        exact = [sense for sense in senses if (sense[1], typed) in self._spellings]
        keys: dict[str, dict[str, None]] = defaultdict(dict)
        for kind, key in exact or senses:
            keys[kind][key] = None
        return {kind: tuple(each) for kind, each in keys.items()}
