"""What one line is, taken alone: a heading that we know, one that we do not, or a plain line."""

import re
from dataclasses import dataclass
from itertools import pairwise
from typing import Literal

from bot.reading.text import HAN, NAME_LABEL, Typed
from bot.reading.vocabulary import any_of
from bot.rules.eotw.sheet import Category, FeatureKind
from bot.rules.eotw.text.labels import (
    CATEGORY,
    KIND_HEADING,
    NAMED_VALUE,
    PLUS_SIGNS,
    TRAUMA,
    category_in,
    kind_in,
)
from bot.rules.eotw.text.parts import GEAR_TRAIT, is_gear_numbers

Topic = Literal["name", "values", "features", "equipment", "traumas", "unplaced", "unknown"]


@dataclass(frozen=True)
class Heading:
    topic: Topic
    text: str = ""
    category: Category | None = None
    kind: FeatureKind | None = None
    number: int | None = None
    may_be_content: bool = False  # Only its looks make it a heading: `**Phone**`.


@dataclass(frozen=True)
class Line:
    heading: Heading | None
    body: Typed


OF = rf" ?{any_of('eotw-of')}? ?"
_FEATURES = any_of("eotw-features")
_TOPICS: dict[Topic, str] = {
    "name": NAME_LABEL,
    "traumas": rf"(?:{CATEGORY}{OF}(?!{TRAUMA} ?: ?{CATEGORY} ?:))?{TRAUMA}",
    "features": (
        rf"{KIND_HEADING}{OF}{CATEGORY} ?{_FEATURES}|(?:{CATEGORY}{OF})?{KIND_HEADING}(?: ?{_FEATURES})?"
        rf"|{CATEGORY}(?:{OF}(?:{_FEATURES}|{any_of('eotw-values')}))?|{_FEATURES}"
    ),
    "values": any_of("eotw-values"),
    "equipment": any_of("eotw-equipment", "eotw-armor"),
    "unplaced": any_of("eotw-unplaced"),
    "unknown": any_of("eotw-other-headings"),
}
ASIDE = r" ?\([^()\n0-9]{0,20}\)"  # "(private)", or the label in another language.
LABEL = "(?P<label>(?:" + "|".join(f"(?P<{t}>{words})" for t, words in _TOPICS.items()) + f")(?:{ASIDE})?)"
_NUMBER = r"(?:[0-9]{1,2}[.),]|[一二三四五六七八九][.,]) ?"
_ORNAMENT = r"[^\w\s+(\ue000]"
_OPENING = rf"(?:{_ORNAMENT}| |_){{0,8}}(?:{_NUMBER})?[*\[]{{0,2}}(?:{any_of('eotw-qualifiers')} ?)?"
_CLOSING = r"[*_\]>=~•★☆◇ -]{0,8}"

_END_OF_BOLD = r"\*\*(?![^*\s][^*]*+(?<! )\*\*)"  # Not the start of a bold entry.
LABELLED = re.compile(rf"{_OPENING}{LABEL}[*_\]]{{0,2}} ?:(?:{_END_OF_BOLD})?")
LABEL_ALONE = re.compile(rf"(?!-\w){_OPENING}{LABEL}{_CLOSING}$")
_SET_APART = re.compile(rf"(?:\[|\*\*){LABEL}(?:\]|\*\*)")
_BEFORE_CONTENT = re.compile(
    rf"(?!-\w){_OPENING}{LABEL}(?: -)?(?:(?<=[{HAN}]) | (?=[+{PLUS_SIGNS}]|{NAMED_VALUE.pattern})|(?<= -) )"
)
TRAUMAS_BEFORE_CONTENT = re.compile(
    rf"(?!-\w){_OPENING}(?!{any_of('eotw-trauma')} ?[a-z]{{2}})"
    rf"(?={CATEGORY}?{OF}{TRAUMA}){LABEL}(?!\w)[*\] -]*"
)
_UNKNOWN_LABEL = re.compile(r"(?P<label>(?:[^:,;()]|\([^()]{0,20}\)){1,40}):(?!//|(?<=[0-9]:)[0-9])")
# A sentence that leads up to a colon is a label too, though it has commas.
_LEAD_IN = re.compile(r"[^:]{1,200}:$|[^:,()]{30,120}[^:()]{0,80}:(?= )")
_UNKNOWN_HEADING = re.compile(r"#{1,6} .+|\*\*[^*]+\*\*|__.+__|\[[^\[\]]+\]|<[^<>]+>|[=~-]{2,}.*[=~-]{2,}")
BRACKETED = re.compile(r"\[([^\[\]0-9]{2,20})\]:? ?")
BULLET = re.compile(r"[-*•] ")
NUMBERED = re.compile(r"[#* ]{0,5}(?P<number>[0-9]{1,2})[.),](?![0-9]) ?")
_BOLD = re.compile(r"\*\*([^*]+)\*\*")

IN_PARENTHESES = r"\([^()]{0,240}\)"
_MID_LINE_LABEL = re.compile(
    rf"{IN_PARENTHESES}|(?<=[ ,;:。])(?:(?<= )(?:[-•*>]|#{{1,3}}) )?(?:\*\*)?{LABEL}(?:\*\*)? ?:"
)


def classified(line: Typed) -> Line:
    if _holds_only_numbers(line):
        return Line(None, line)
    for pattern in (LABELLED, LABEL_ALONE, _SET_APART, TRAUMAS_BEFORE_CONTENT, _BEFORE_CONTENT):
        if match := pattern.match(line.shape):
            return headed(line, match)
    if _UNKNOWN_HEADING.fullmatch(line.shape):
        return Line(Heading("unknown", line.strip("#*_[]<>=~-: ").text, may_be_content=True), line[:0])
    if bracketed := BRACKETED.match(line.shape):
        return Line(Heading("unknown", line.group(bracketed, 1).text), line[bracketed.end() :])
    line = without_bold(line)
    label = _UNKNOWN_LABEL.match(line.shape) or _LEAD_IN.match(line.shape)
    if label and not is_content(line, label.end()):
        heading = Heading("unknown", line[: label.end()].strip("#*_[]•>-: ").text)
        return Line(heading, line[label.end() :].strip())
    return Line(None, line)


def headed(line: Typed, match: re.Match[str]) -> Line:
    topic = next(topic for topic in _TOPICS if match[topic])
    label = match["label"] if topic in ("features", "traumas") else ""
    numbered = NUMBERED.match(match[0])
    text, number = line.group(match, "label").text, int(numbered["number"]) if numbered else None
    heading = Heading(topic, text, category_in(label), kind_in(label), number, match[0] == match["label"])
    return Line(heading, line[match.end() :].strip())


def _holds_only_numbers(line: Typed) -> bool:
    """Such as `Armor: 1`, under a piece of equipment."""
    return is_gear_numbers(line.strip("-*• "))


def is_content(line: Typed, colon: int) -> bool:
    """Whether its colon belongs to a value, a feature or a piece of equipment: `Bat: damage 2`."""
    return bool(
        re.match(r"\+|-\w", line.shape)
        or any(match.start() < colon < match.end() for match in NAMED_VALUE.finditer(line.shape))
        or any(match.start() <= colon + 1 for match in GEAR_TRAIT.finditer(line.shape))
    )


def without_bold(line: Typed) -> Typed:
    return without_marks(line, _BOLD)


def without_marks(line: Typed, marked: re.Pattern[str]) -> Typed:
    """Without the two marks at each end of every match."""
    dropped = {at for match in marked.finditer(line.shape) for at in (match.start(), match.end() - 2)}
    for at in sorted(dropped, reverse=True):
        line = line.without(at, at + 2)
    return line


def cut(line: Typed, starts: list[int]) -> list[Typed]:
    edges = [0, *sorted(set(starts)), len(line.shape)]
    pieces = (line[start:end].strip() for start, end in pairwise(edges))
    return [piece for piece in pieces if piece]


def label_starts(line: Typed) -> list[int]:
    """Where known labels start in mid-line. After `Unplaced:`, only another of those is one."""
    first = LABELLED.match(line.shape)
    starts, unplaced = [], bool(first and first["unplaced"])
    for match in _MID_LINE_LABEL.finditer(line.shape, first.end() if first else 0):
        if match["label"] and not GEAR_TRAIT.match(line.shape, match.start("label")):
            if match["unplaced"] or not unplaced:
                starts.append(match.start())
            unplaced = unplaced or bool(match["unplaced"])
    return starts
