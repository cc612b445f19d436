"""The second step: which part of the sheet each line is in, and so whether it may hold traits."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

from bot.errors import Refusal
from bot.limits import excerpt
from bot.reading.text import HAN, Typed
from bot.rules.risus.text import item_lines
from bot.rules.risus.text.labels import Label, Line, with_value
from bot.rules.risus.text.markup import without_bullet, without_emphasis
from bot.rules.risus.text.trait_lines import (
    after_owner,
    all_traits,
    first_bracket,
    pieces_of,
    start_of_run_on,
)

# A `title` stands above the name, an `aside` belongs nowhere, and an `open` line may be traits or words.
# A `remark` is about the post, and no part of the character.
Role = Literal["remark", "title", "name", "description", "traits", "open", "rewards", "aside"]

_END_OF_NAME = re.compile(r"(?<=[^ *])\*\* |[,;|] ?| [-•/] ")


@dataclass(frozen=True)
class Placed:
    role: Role
    typed: Typed
    in_description: bool = False  # If it is words after all, they are the description's own.
    labelled: bool = False


def placed(lines: list[Line], *, flattened: bool) -> list[Placed]:
    lines = _without_idle_headings(lines)
    traits_labelled = any(
        line.label == "traits" and line.certain and not _is_words(line.value) for line in lines
    )
    if not any(line.label == "name" for line in lines):
        lines = _with_first_line_as_name(lines, traits_labelled)
    sections = _Sections(traits_labelled, flattened, any(first_bracket(line.whole) == 0 for line in lines))
    return [
        each for line in lines for part in sections.broken_at_bracket(line) for each in sections.place(part)
    ]


def with_run_on_traits(lines: list[Placed]) -> list[Placed]:
    """For a sheet that seems to have no traits: they may have run on from the name, or from other words."""
    for index, line in enumerate(lines):
        if line.role == "name":
            parts = _name_then_traits(line)
        elif line.role != "title" and (start := start_of_run_on(line.typed)):
            words = Placed(
                "description" if line.role == "description" else "aside", line.typed[:start].strip()
            )
            parts = [words, Placed("traits", line.typed[start:])]
        else:
            parts = []
        if parts:
            return [*lines[:index], *parts, *lines[index + 1 :]]
    return lines


def _name_then_traits(line: Placed) -> list[Placed]:
    first_number = re.search("[0-9]", line.typed.shape)
    head = line.typed.shape[: first_number.start() if first_number else 0]
    marks = (mark for mark in _END_OF_NAME.finditer(head) if not line.typed.text[mark.end()].islower())
    end = next(marks, None) or re.search(" ", head)
    if end is None:
        return []
    name = Placed("name", line.typed[: end.end()].strip(" ,;|-•/"))
    rest = line.typed[end.end() :]
    start = start_of_run_on(rest) or 0
    if not re.search(rf"[.。!?{HAN}] ?$", rest.shape[:start]):
        start = 0
    if re.fullmatch(r"[a-z' ]+ [0-9]+", rest.shape):  # As in "Secret Agent 7", which is all name.
        return []
    return [name, *([Placed("aside", rest[:start].strip())] if start else []), Placed("traits", rest[start:])]


def _without_idle_headings(lines: list[Line]) -> list[Line]:
    """The word Traits alone on a line is a heading only above numbers."""
    return [
        line.unlabelled()
        if line.label == "traits"
        and not (line.certain or line.value or all_traits(pieces_of(below.whole)[:1]))
        else line
        for line, below in zip(lines, [*lines[1:], *lines[-1:]], strict=True)
    ]


def _is_words(value: Typed) -> bool:
    return bool(value) and not re.search("[0-9]", value.shape)


def _stat_line(line: Typed) -> tuple[Typed, Typed] | None:
    """The name and the traits of `Bob - Knight (4), Cook (2)` or `Bob (Knight 4, Cook 2)`."""
    found = re.fullmatch(r"([^0-9,;(\[]{1,60}?)(?: - (\D.*)| ?\((\D.*,.*)\))", line.shape)
    if found is None:
        return None
    traits = line.group(found, 2 if found[2] else 3)
    pieces = pieces_of(traits)
    return (without_bullet(line[: found.end(1)]), traits) if len(pieces) > 1 and all_traits(pieces) else None


def _with_first_line_as_name(lines: list[Line], traits_labelled: bool) -> list[Line]:
    start = next((index for index in range(len(lines)) if not _is_preamble(lines[index : index + 2])), 0)
    return [*lines[:start], *_named_by_first(lines[start:], traits_labelled)]


def _is_preamble(lines: list[Line]) -> bool:
    """Whether the first is a rule, a remark, or words that introduce a name set in bold or as a heading."""
    line, below = lines[0], lines[-1]
    if line.label == "remark" or not re.search(r"[^-=_*~ ]", line.whole.shape):
        return True
    stands_out = below.label is None and re.fullmatch(r"# \D+|\*\*[^*0-9]+\*\*", below.whole.shape)
    return bool(stands_out and line.label is None and re.fullmatch(r"[^#*].*[:!?]", line.whole.shape))


def _named_by_first(lines: list[Line], traits_labelled: bool) -> list[Line]:
    if not lines or (lines[0].label in ("description", "traits", "rewards")):
        raise Refusal("read-no-name")
    first, rest = lines[0].whole, lines[1:]
    if not traits_labelled and (owner := after_owner(first) or _stat_line(first)):
        return [Line(first, owner[0], "name"), Line(owner[1], owner[1]), *rest]
    name = without_bullet(first)
    set_apart = re.match(rf"[{HAN}]+ (?![0-9(])|\*\*[^*0-9]+\*\* (?![0-9(])", name.shape)
    if not traits_labelled and not set_apart and all_traits(pieces_of(first)[:1]) and not first_bracket(name):
        raise Refusal("risus-read-no-name", text=excerpt(first.text))
    return [Line(name, name, "name"), *rest]


@dataclass
class _Sections:
    """Walks down the sheet, remembering which label it is under."""

    traits_labelled: bool
    flattened: bool
    traits_bracketed: bool
    under: Label | Literal["title", "open"] = "title"
    awaiting: Role | None = None  # A label stood alone, and its value is the next line.
    named: bool = False
    traits_seen: bool = False

    def broken_at_bracket(self, line: Line) -> list[Line]:
        """`[Cook 2]` ends the words before it, unless the traits have a label of their own."""
        start = first_bracket(line.value)
        if line.label in ("aside", "gear"):
            ends_words = self.flattened or not (self.traits_seen or self.traits_labelled)
        else:
            ends_words = line.label in (None, "name", "description") and not self.traits_labelled
        if start is None or not ends_words:
            return [line]
        words = line.value[:start]
        if line.label is None and (
            self.under == "rewards" or not re.search(r"[^\W\d]", words.shape) or all_traits(pieces_of(words))
        ):
            return [line]
        words = words.rstrip(" ,;•")
        return [with_value(line, words), Line(line.value[start:], line.value[start:])]

    def place(self, line: Line) -> Iterator[Placed]:
        if line.label is None or not self._heeds(line):
            yield self._unlabelled(line.whole)
            return
        self.awaiting = None
        match line.label:
            case "remark":
                yield Placed("remark", line.whole)
            case "name" | "description":
                self.named |= line.label == "name"
                self.under = line.label
                if line.value:
                    yield Placed(line.label, line.value, labelled=line.whole != line.value)
                else:
                    self.awaiting = line.label
            case "traits" | "rewards":
                self.under = line.label
                self.traits_seen |= line.label == "traits"
                if line.value:
                    yield Placed(line.label, line.value)
            case "gear" if item_lines.has_marks(line.value):
                yield Placed("rewards", line.value)
            case _:
                if not line.value and self.traits_seen:
                    self.under = line.label
                yield Placed("aside", line.whole)

    def _heeds(self, line: Line) -> bool:
        """Whether its label starts a part of the sheet here, or is only a word in another."""
        describing = self.under == "description"
        if self.under == "rewards" and line.whole.shape.startswith("•") and item_lines.has_marks(line.whole):
            return False
        match line.label:
            case "name" if self.named and self.traits_seen and line.certain:
                raise Refusal("read-label-twice", text=excerpt(line.value.text))
            case "name":
                return not self.named
            case "description":
                return not describing
            case "traits":
                in_words = describing and (line.value or (self.traits_bracketed and ":" in line.whole.shape))
                return not _is_words(line.value) and (line.certain or not in_words)
            case "remark":
                return not (describing and (self.traits_labelled or self.traits_bracketed))
            case "rewards":
                return self.traits_seen or not describing
        return not describing and self.under != "title"

    def _unlabelled(self, typed: Typed) -> Placed:
        awaiting, self.awaiting = self.awaiting, None
        plain = without_emphasis(without_bullet(typed))
        bracketed = first_bracket(plain) == 0 and all_traits(pieces_of(typed)[:1])
        if self.under == "title":
            return Placed("title", typed)
        if self.under == "description" and self.traits_labelled:
            return Placed("description", typed)
        if awaiting and not bracketed:
            return Placed(awaiting, typed)
        if self.under == "rewards" and not bracketed:
            return Placed("rewards", typed)
        if self.under == "gear" and item_lines.has_marks(typed):
            return Placed("rewards", typed)
        if not bracketed and (
            self.under in ("gear", "aside") or (self.traits_labelled and not self.traits_seen)
        ):
            return Placed("aside", typed)
        describing = self.under == "description"
        if bracketed and self.under != "traits":
            self.under = "open"
        self.traits_seen = self.traits_seen or bracketed or (not describing and all_traits(pieces_of(typed)))
        return Placed("traits" if self.under == "traits" else "open", typed, in_description=describing)
