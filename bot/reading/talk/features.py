"""What the models see of a message. After a change here, run `make train`."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache, cached_property, lru_cache
from importlib.resources import files
from itertools import pairwise

from bot.reading.names import fold
from bot.reading.text import HAN, Typed
from bot.reading.vocabulary import words

_TOKEN = re.compile(rf"[0-9]+|[^\W\d_{HAN}]+(?:['’][a-z]+)?|[^ \ufe0f]")
_DRAWN_OUT = re.compile(r"(.)\1{2,}")
_LISTED_LABELS = ("name", "trait", "summon", "pos", "neg", "item", "trauma")
_LONGEST_LISTED = 8  # Tokens.
_PAUSES = frozenset(",.;!?。⏎")
_MOST_AROUND = 10  # Words on each side of a span.

POSITIONS = {"first": 0, "second": 1, "third": 2, "fourth": 3, "last": -1}  # They name entries too.

Words = tuple[str, ...]


@dataclass(frozen=True)
class Setting:
    """Where a message is said. Parts and steps have the same names, such as `traits`."""

    step: str
    parts: tuple[str, ...]  # Those that this game's sheet has.
    entries: tuple[tuple[str, str], ...] = ()  # The part and the name of each thing on the sheet.


@dataclass(frozen=True)
class Token:
    """A word, a number, a Chinese character or a mark."""

    word: str
    start: int
    end: int
    shape: str


@dataclass(frozen=True)
class Stretch:
    """The tokens from `first` up to `end`, which the tagger found to be of one sort, such as an entry."""

    sort: str
    first: int
    end: int


def tokens_of(typed: Typed) -> list[Token]:
    return [
        Token(_word(match[0]), *match.span(), _shape(typed.text[slice(*match.span())]))
        for match in _TOKEN.finditer(typed.shape)
    ]


@lru_cache(maxsize=8192)
def _word(typed: str) -> str:
    return _DRAWN_OUT.sub(r"\1\1", fold(typed).replace("'", "")) or "⏎"


@lru_cache(maxsize=8192)
def _shape(typed: str) -> str:
    if typed.isdigit():
        return "digits"
    if fold(typed) in number_words():
        return "numeral"
    if re.match(f"[{HAN}]", typed):
        return "han"
    if typed[0].isalpha():
        return "Word" if typed[0].isupper() else "word"
    return "mark"


@cache
def number_words() -> dict[str, int]:
    return {fold(word): int(number) for number, word in (each.split("/") for each in words("line-numbers"))}


@cache
def fillers() -> dict[str, dict[str, list[str]]]:
    """What players are likely to write, by language and by label."""
    found: dict[str, dict[str, list[str]]] = {}
    for language in sorted(files("bot").joinpath("locales").iterdir(), key=str):
        found[language.name] = defaultdict(list)
        for line in language.joinpath("talk/fillers.txt").read_text(encoding="utf-8").splitlines():
            if line and not line.startswith("#"):
                label, _, listed = line.partition(": ")
                found[language.name][label] += listed.split(" / ")
    return found


@cache
def _lexicon(*, of_names: bool) -> dict[Words, list[str]]:
    """The labels of each likely name; or the groups, marked `~`, of each word that has others like it."""
    labels = defaultdict(set)
    for by_label in fillers().values():
        for label, listed in by_label.items():
            for filler in listed if (label in _LISTED_LABELS if of_names else label.startswith("~")) else ():
                labels[_words_of(filler)].add(label)
    return {filler: sorted(found) for filler, found in labels.items()}


@lru_cache(maxsize=8192)
def _words_of(text: str) -> Words:
    return tuple(token.word for token in tokens_of(Typed.of(text)))


def _longest_matches(said: Words, lexicon: Mapping[Words, list[str]]) -> Iterator[tuple[str, list[str]]]:
    """For each word, its place in the longest entry that covers it, and that entry's labels."""
    start = 0
    while start < len(said):
        ends = range(min(len(said), start + _LONGEST_LISTED), start, -1)
        end = next((end for end in ends if said[start:end] in lexicon), start + 1)
        for index in range(start, end):
            yield "first" * (index == start) + "last" * (index == end - 1), lexicon.get(said[start:end], [])
        start = end


def groups_of(tokens: Sequence[Token]) -> dict[Token, list[str]]:
    """The groups of those that any message may have, as `lol` is and `battery` is not."""
    found = _longest_matches(tuple(token.word for token in tokens), _lexicon(of_names=False))
    return {token: groups for token, (_, groups) in zip(tokens, found, strict=True) if groups}


def _at(row: Sequence[str], index: int) -> str:
    return row[index] if 0 <= index < len(row) else "edge"


class Message:
    def __init__(self, tokens: Sequence[Token], setting: Setting) -> None:
        self.tokens, self.step = tokens, setting.step
        self.setting = setting
        self.words = tuple("0" if token.shape == "digits" else token.word for token in tokens)
        said = tuple(token.word for token in tokens)
        self.listed = list(_longest_matches(said, _lexicon(of_names=True)))
        self.groups = list(_longest_matches(said, _lexicon(of_names=False)))
        self.held = self._on_the_sheet(said)

    def _on_the_sheet(self, said: Words) -> list[list[str]]:
        """For each token, the parts that have it in a name. One Chinese character alone tells too little."""
        parts_with: dict[Words, set[str]] = defaultdict(set)
        for position in (word for each in POSITIONS for word in words(f"position-{each}")):
            parts_with[_words_of(position)[:2]].add("position")
        for part, name in ((part, _words_of(name)) for part, name in self.setting.entries):
            for piece in (name, *((word,) for word in name if len(word) > 2), *pairwise(name)):
                parts_with[piece].add(part)
        around = ((said[i : i + 1], said[max(i - 1, 0) : i + 1], said[i : i + 2]) for i in range(len(said)))
        return [sorted({part for piece in each for part in parts_with.get(piece, ())}) for each in around]

    @cached_property
    def classes(self) -> list[str]:
        """Each token as the most general thing that is known of it."""

        def class_of(index: int) -> str:
            (place, listed), (_, groups) = self.listed[index], self.groups[index]
            if self.held[index]:
                return "stat" if "values" in self.held[index] else "held"
            if listed and (not groups or place != "firstlast"):
                return "listed"
            shape = self.tokens[index].shape
            return groups[0] if groups else self.words[index] if shape == "mark" else shape

        return [class_of(index) for index in range(len(self.tokens))]

    def _known(self, index: int) -> list[str]:
        if not 0 <= index < len(self.tokens):
            return []
        (place, listed), (group_place, groups) = self.listed[index], self.groups[index]
        return [
            *(f"listed:{place}:{label}" for label in listed),
            *([f"listed:{place}"] if listed else []),
            *(f"group:{group_place}:{group}" for group in groups),
            *(f"sheet:{part}" for part in self.held[index]),
        ]

    def _neighbor(self, index: int, by: int) -> tuple[str, int]:
        """The nearest class that differs from this token's, and where it starts."""
        other = index + by
        while abs(other - index) < _LONGEST_LISTED and _at(self.classes, other) == _at(self.classes, index):
            other += by
        return _at(self.classes, other), other

    def of_token(self, i: int) -> list[str]:
        """For the tagger."""
        token, word, own = self.tokens[i], self.words[i], self.classes[i]
        is_spaced = i > 0 and self.tokens[i - 1].end < token.start
        has_space_after = i + 1 < len(self.tokens) and token.end < self.tokens[i + 1].start
        (before, left), (after, right) = self._neighbor(i, -1), self._neighbor(i, 1)
        return [
            f"step:{self.step}",
            f"word:{word}",
            f"suffix:{word[-3:]}" if len(word) > 4 else "short",
            f"class:{own}",
            f"class:{own}:{self.step}",
            f"spaces:{token.shape}:{is_spaced}:{has_space_after}",
            f"length:{len(self.tokens).bit_length()}:{own}",
            *(f"word{by:+}:{_at(self.words, i + by)}" for by in (-2, -1, 1, 2)),
            *(f"class{by:+}:{_at(self.classes, i + by)}" for by in (-3, -2, -1, 1, 2, 3)),
            *(
                f"words{by:+}:{_at(self.words, i + by)}:{_at(self.words, i + by + 1)}"
                for by in (-2, -1, 0, 1)
            ),
            *(f"classes{by:+}:{_at(self.classes, i + by)}:{_at(self.classes, i + by + 1)}" for by in (-1, 0)),
            f"before:{before}:{own}",
            f"after:{own}:{after}",
            f"between:{before}:{after}",
            f"two-before:{self._neighbor(left, -1)[0]}:{before}",
            f"two-after:{after}:{self._neighbor(right, 1)[0]}",
            *(f"{by:+}{mark}" for by in (-1, 0, 1) for mark in self._known(i + by)),
        ]

    def of_stretches(self, stretches: Sequence[Stretch]) -> list[list[str]]:
        """For the model that gives each its label. It sees the other stretches by their sorts alone."""
        frame: list[list[str]] = []  # For each place, the ways to see it, the most general last.
        places, index = [], 0
        for stretch in (*stretches, Stretch("edge", len(self.tokens), len(self.tokens))):
            for between in range(index, stretch.first):
                place, groups = self.groups[between]
                if groups and not place.startswith("first") and between > index:
                    frame[-1][0] += self.words[between]
                else:
                    frame.append([self.words[between], *groups])
            places.append(len(frame))
            frame.append([f"<{stretch.sort}>"])
            index = stretch.end
        return [self._of_stretch(each, frame, at) for each, at in zip(stretches, places, strict=False)]

    def _of_stretch(self, stretch: Stretch, frame: list[list[str]], at: int) -> list[str]:
        inside = range(stretch.first, stretch.end)
        said = tuple(self.tokens[index].word for index in inside)
        held = sorted(set.intersection(*(set(self.held[index]) for index in inside)))
        own = [
            f"step:{self.step}",
            f"game:{self.setting.parts[-1]}",
            *(f"sheet:{part}" for part in held or ["no"]),
            *(f"listed:{label}" for label in _lexicon(of_names=True).get(said, ["no"])),
        ]
        general = [ways[-1] for ways in frame]
        near = [
            f"stretches:{sum(ways[0] == f'<{stretch.sort}>' for ways in frame)}",
            *(
                f"{by:+}:{way}"
                for by in (-2, -1, 1, 2)
                if 0 <= at + by < len(frame)
                for way in frame[at + by]
            ),
            *(f"pair{by:+}:{_at(general, at + by)}:{_at(general, at + by + 1)}" for by in (-2, 1)),
            f"between:{_at(general, at - 1)}:{_at(general, at + 1)}",
            *_around("left", frame[max(0, at - _MOST_AROUND) : at][::-1]),
            *_around("right", frame[at + 1 : at + 1 + _MOST_AROUND]),
        ]
        features = [
            *own,
            *near,
            *(
                f"{one}:{other}"
                for one in own[1:]
                for other in (own[0], *near)
                if "~" in other or "step" in other
            ),
            *(f"in:{self.words[index]}" for index in inside[:_LONGEST_LISTED]),
            *(f"in:{one}:{other}" for one, other in pairwise(said[:_LONGEST_LISTED])),
            *(f"in:{mark}" for index in inside[:_LONGEST_LISTED] for mark in self._known(index)),
            f"length:{len(inside).bit_length()}",
        ]
        return list(dict.fromkeys([stretch.sort, *(f"{stretch.sort}:{feature}" for feature in features)]))

    def as_a_whole(self) -> list[str]:
        """For the classifier."""
        classes = [each for before, each in pairwise(["", *self.classes]) if each != before]
        said = ("edge", *self.words, "edge")
        at_this_step = [
            f"length:{len(self.tokens).bit_length()}",
            f"first:{classes[0]}",
            f"last:{classes[-1]}",
            f"classes:{':'.join(classes[:4])}",
            *(f"class:{each}" for each in classes),
            *(mark for index in range(len(self.tokens)) for mark in self._known(index) if "last" in mark),
        ]
        features = [
            f"step:{self.step}",
            *at_this_step,
            *(f"{feature}:{self.step}" for feature in at_this_step),
            *(f"word:{word}" for word in said),
            *(f"prefix:{word[:4]}" for word in said if len(word) > 4),
            *(
                f"pair:{one}:{other}"
                for row in (said, ("edge", *classes, "edge"))
                for one, other in pairwise(row)
            ),
        ]
        return list(dict.fromkeys(features))


def _around(side: str, outward: Sequence[Sequence[str]]) -> Iterator[str]:
    """The words on one side of a stretch, told apart by whether a pause or another entry comes between."""
    reach = "own"
    for ways in outward:
        yield from (f"{side}:{reach}:{way}" for way in ways)
        yield from (f"anywhere:{way}" for way in ways)
        if ways[0] in _PAUSES:
            reach = "other-clause"
        elif ways[0] == "<entry>" and reach == "own":
            reach = "same-clause"
