"""Assembling a pasted sheet from its lines. Whatever is in doubt is kept for its owner alone."""

import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from itertools import dropwhile

from bot import limits
from bot.errors import Refusal
from bot.limits import excerpt
from bot.phrases import Phrase, phrase
from bot.reading.text import Typed
from bot.reading.vocabulary import words
from bot.rules.eotw.sheet import (
    CREATION_SEVERITY,
    STATS,
    Feature,
    Gear,
    Sheet,
    Trauma,
    Unplaced,
    checked,
    defensive,
    new_unplaced,
    offensive,
)
from bot.rules.eotw.text import parts
from bot.rules.eotw.text.headings import LAYOUT, Heading, Line, laid_out_lines, read_lines, without_marks
from bot.rules.eotw.text.parts import CATEGORY, KIND, NAMED_VALUE, PLUS_SIGNS, says_nothing

_SIX_DIGITS = re.compile(r"(?<= )(?:[0-9][ ,/]{0,2}){6}$")
_ONLY_DIGITS = re.compile(r"[\s,;/|.。•*-]*[0-9][0-9\s,;/|.。•*-]*")
_PAIR = re.compile(r"([0-9])[ ,/]{1,2}([0-9])(?=$|[ ,;]+[+-])")
_LEADING_VALUES = re.compile(rf"(?:[\s,;/|.。•*-]*{NAMED_VALUE.pattern})+[\s,;/|.。*]*")
_ASIDE_BETWEEN_VALUES = re.compile(rf"\([^()]*\)(?=[ ,;/]*{NAMED_VALUE.pattern})")
_BLANK = re.compile(rf"(?:{CATEGORY}|0(?:/9)?|[\W_])*+")
_VALUES_IN_A_ROW = re.compile(rf"(?:{NAMED_VALUE.pattern}[ ,;/|]{{0,4}}){{3}}|(?<= )(?:[1-5] ){{5}}[1-5]$")
_SPOILER = re.compile(r"\|\|[^|]+\|\|")
_POSITIVE = re.compile(r"(?:^|[\s,;])\+")
_SIGNED = re.compile(rf"(?:[-*•] )?(?:[+-]\w|\+|[{PLUS_SIGNS}])|.*\((?:[+-]|{KIND})[,)]")


@dataclass(frozen=True)
class Section:
    heading: Heading
    lines: list[Typed]


def looks_like_sheet(raw: str) -> bool:
    """Whether it holds six values, or several of them by name."""
    typed = _joined(laid_out_lines(raw))
    return len(NAMED_VALUE.findall(typed.shape)) > 2 or any(
        _SIX_DIGITS.search(" " + line.rpartition(":")[2])
        for line in typed.shape.splitlines()
        if ":" in line or line != typed.shape
    )


def read_sheet(raw: str) -> Sheet:
    assembly = _Assembly()
    for section in _in_context(_sections(_from_the_name(_with_name_label(read_lines(raw))))):
        assembly.add(section)
    return assembly.sheet()


def reading_notes(raw: str) -> list[Phrase]:
    """The lines that were left out. Those that were kept unplaced are asked about on the sheet."""
    remarks = [line.whole.text for line in LAYOUT.lines(raw) if line.mark == "remark"]
    return [phrase("read-remark", text=excerpt(text)) for text in remarks[: limits.GROUP]]


def _with_name_label(lines: list[Line]) -> list[Line]:
    """`Character:` labels the name only where nothing else does."""
    if not any(line.heading and line.heading.topic == "name" for line in lines):
        for at, line in enumerate(lines):
            if line.heading and line.body and line.heading.text.lower() in words("loose-name-label"):
                return [*lines[:at], Line(Heading("name"), line.body), *lines[at + 1 :]]
    return lines


def _from_the_name(lines: list[Line]) -> list[Line]:
    """Without any title above the name. Where no line is labelled as the name, the first one is."""
    if any(line.heading and line.heading.topic == "name" for line in lines):
        return lines[next(index for index, line in enumerate(lines) if not _is_title(line)) :]
    lines = list(dropwhile(lambda line: line.heading == Heading("unknown"), lines))
    if not lines or not _is_title(lines[0]):
        raise Refusal("read-no-name")
    first = lines[0]
    return [Line(Heading("name"), Typed.of(first.heading.text) if first.heading else first.body), *lines[1:]]


def _is_title(line: Line) -> bool:
    return line.heading is None or (line.heading.topic == "unknown" and not line.body)


def _sections(lines: list[Line]) -> list[Section]:
    sections: list[Section] = []
    for line in lines:
        if line.heading:
            sections.append(Section(line.heading, []))
        if line.body:
            sections[-1].lines.append(line.body)
    return sections


def _in_context(sections: list[Section]) -> Iterator[Section]:
    """`Physical:` and `Positive:` take the rest of their meaning from the heading above them."""
    above = Heading("name")
    for section, following in zip(sections, [*sections[1:], None], strict=True):
        heading = section.heading
        if heading.topic != "features":
            above = heading
        elif above.topic == "traumas" and _may_be_private(section, following):
            heading = replace(heading, topic="traumas")
        elif above.topic == "unknown" and _may_be_private(section, following) and not _has_signs(section):
            heading = Heading("unknown", " / ".join(filter(None, [above.text, heading.text])))
        elif heading.kind and not heading.category and above.category and above.topic == "features":
            heading = replace(heading, category=above.category)
        elif heading.category and not heading.kind and above.kind and not above.category:
            heading = replace(heading, kind=above.kind)
        else:
            above = heading
        yield replace(section, heading=heading)


def _may_be_private(section: Section, following: Section | None) -> bool:
    """Whether it is headed by a category alone, and nothing shows that it holds features or values."""
    heads_kinds = not section.lines and following is not None and following.heading.kind is not None
    shown = any(_POSITIVE.search(line.shape) or _LEADING_VALUES.match(line.shape) for line in section.lines)
    return bool(section.heading.category) and not (section.heading.kind or heads_kinds or shown)


def _has_signs(section: Section) -> bool:
    return any(_SIGNED.match(line.shape) for line in section.lines)


def _joined(lines: Sequence[Typed]) -> Typed:
    return Typed.joined(lines, "\n")


@dataclass
class _Assembly:
    name: str | None = None
    values: list[Typed] = field(default_factory=list)
    features: list[Feature] = field(default_factory=list)
    equipment: list[Gear] = field(default_factory=list)
    traumas: list[Trauma] = field(default_factory=list)
    unplaced: list[Unplaced] = field(default_factory=list)

    def add(self, section: Section) -> None:
        heading, lines = section.heading, section.lines
        if heading.topic == "unplaced":
            self._restore_unplaced(lines)
            return
        if heading.topic == "name":
            lines = self._take_name(lines)
        lines = [rest for line in lines if (rest := self._take_values(heading, line).strip(" ,;"))]
        if heading.topic == "unknown" and not section.lines and heading.may_be_content:
            self._keep("", Typed.of(heading.text))
        match heading.topic:
            case "features":
                self._add_features(heading, self._take_spoilers(heading, _joined(lines)))
            case "equipment":
                shown = self._take_spoilers(heading, _joined(lines)).split("\n")
                self._add_equipment(heading, _joined([parts.split_at_slashes(line) for line in shown]))
            case "traumas":
                self._add_traumas(heading, without_marks(_joined(lines), _SPOILER))
            case _:
                for line in _joined(lines).lines():
                    self._keep(heading.text if heading.topic == "unknown" else "", line)

    def sheet(self) -> Sheet:
        if not self.name:
            raise Refusal("read-no-name")
        values = _joined(self.values)
        if not values and (numbered := [each for each in self.unplaced if re.search(r"\d", each.text)]):
            raise Refusal("eotw-read-values", text=excerpt(numbered[0].text))
        if not values:
            raise Refusal("eotw-read-no-values")
        return checked(
            Sheet(
                name=limits.name(self.name),
                values=parts.read_values(values),
                features=tuple(self.features),
                equipment=tuple(self.equipment),
                traumas=tuple(self.traumas),
                unplaced=tuple(self.unplaced),
            )
        )

    def _take_name(self, lines: list[Typed]) -> list[Typed]:
        """Returns the other lines, and any values that follow the name on its own."""
        line = lines[0] if lines else Typed.of("")
        if self.name is not None:
            raise Refusal("read-label-twice", text=excerpt(line.text))
        values = _SIX_DIGITS.search(line.shape) or NAMED_VALUE.search(line.shape)
        if values is None:
            self.name = line.text
            return lines[1:]
        self.name = line[: values.start()].strip(" ,;.。|/").text
        return [line[values.start() :], *lines[1:]]

    def _take_values(self, heading: Heading, line: Typed) -> Typed:
        """Returns the rest of the line. Once all six are given, `Log 2` among equipment is a log."""
        expected = heading.topic in ("name", "values")
        complete = sum(len(re.findall("[0-9]", each.shape)) for each in self.values[:12]) >= len(STATS)
        if complete and not (expected or heading.topic == "features"):
            return line
        if named := _LEADING_VALUES.match(line.shape):
            self.values.append(line[: named.end()])
            rest = line[named.end() :]
            aside = None if complete else _ASIDE_BETWEEN_VALUES.match(rest.shape)
            if aside is None:
                return rest
            self._keep(heading.text, rest[: aside.end()])
            return self._take_values(heading, rest[aside.end() :])
        if heading.topic == "features" and heading.category and (pair := _PAIR.match(line.shape)):
            stats = offensive(heading.category), defensive(heading.category)
            self.values.append(Typed.of(f"{stats[0]} {pair[1]} {stats[1]} {pair[2]}"))
            return line[pair.end() :]
        is_six = bool(_SIX_DIGITS.fullmatch(" " + line.shape, 1)) and not complete
        if _ONLY_DIGITS.fullmatch(line.shape) and (expected or is_six):
            self.values.append(line)
            return line[:0]
        # With the line breaks lost, they may trail another field: `Job: nurse Dex 2 Vit 3`.
        if heading.topic == "unknown" and not self.values and (row := _VALUES_IN_A_ROW.search(line.shape)):
            self._keep(heading.text, line[: row.start()].strip(" ,;"))
            return self._take_values(heading, line[row.start() :])
        return line

    def _take_spoilers(self, heading: Heading, typed: Typed) -> Typed:
        """What its owner hid is not for the table, wherever it stands. Returns the rest."""
        for spoiler in _SPOILER.finditer(typed.shape):
            for line in typed[spoiler.start() + 2 : spoiler.end() - 2].lines():
                self._keep(heading.text, line)
        return _joined(list(typed.split(_SPOILER)))

    def _add_features(self, heading: Heading, typed: Typed) -> None:
        entries = [entry for entry in parts.feature_entries(typed) if not says_nothing(entry)]
        bare = [parts.without_category(entry)[1] for entry in entries]
        # Dashes before them all may be bullets, and say nothing of their kind.
        only_dashes = len(entries) > 1 and all(re.fullmatch(r"- .*[^)]", each.shape) for each in bare)
        for entry in entries:
            category, untagged = heading.category, entry
            if heading.kind or not category:
                tagged, untagged = parts.without_category(entry)
                category = tagged or category
            if category is None or (only_dashes and heading.kind is None):
                self._keep(heading.text, next(entry.lines(), entry))
                continue
            with self._kept_if_refused(heading, entry):
                self.features.append(parts.read_feature(untagged, category, heading.kind))

    def _add_equipment(self, heading: Heading, typed: Typed) -> None:
        for entry in parts.gear_entries(typed):
            with self._kept_if_refused(heading, entry):
                self.equipment.append(parts.read_gear(entry))

    def _add_traumas(self, heading: Heading, typed: Typed) -> None:
        if heading.category:
            typed = typed.with_prefix(f"{heading.category}:")
        for labelled, entry in parts.trauma_entries(typed):
            category, untagged = (labelled, entry) if labelled else parts.without_category(entry)
            if category is None:
                self._keep(heading.text, entry)
                continue
            with self._kept_if_refused(heading, entry):
                unnamed = Trauma("", category, CREATION_SEVERITY, private=True)
                self.traumas.append(parts.read_trauma(untagged, unnamed))

    def _restore_unplaced(self, lines: list[Typed]) -> None:
        """An export's own lines, each with the heading that it once stood under."""
        for line in lines:
            colon = line.shape.find(":")
            self.unplaced.append(new_unplaced(line.text[: max(colon, 0)], line.text[colon + 1 :]))

    @contextmanager
    def _kept_if_refused(self, heading: Heading, entry: Typed) -> Iterator[None]:
        try:
            yield
        except Refusal:
            self._keep(heading.text, entry)

    def _keep(self, heading: str, entry: Typed) -> None:
        """A blank of a template, such as `Stress: 0`, holds nothing to keep."""
        if not _BLANK.fullmatch(entry.shape) and not says_nothing(entry):
            self.unplaced.append(new_unplaced(heading, entry.text))
