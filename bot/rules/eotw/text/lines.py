"""The lines of a pasted sheet, each judged by those around it."""

import re
from collections.abc import Iterator
from dataclasses import replace

from bot.reading.text import Typed
from bot.reading.vocabulary import any_of
from bot.rules.eotw.text.flattened import restored_lines
from bot.rules.eotw.text.headings import (
    BULLET,
    LABEL_ALONE,
    LABELLED,
    NUMBERED,
    OF,
    Heading,
    Line,
    classified,
    cut,
    label_starts,
    without_bold,
    without_marks,
)
from bot.rules.eotw.text.labels import (
    CATEGORY,
    MINUS_SIGNS,
    NAMED_VALUE,
    PLUS_SIGNS,
    TRAUMA,
)
from bot.rules.eotw.text.layouts import in_plain_layout

_SPEAKS_OF_TRAUMAS = re.compile(
    rf"[\w ']{{0,30}}{any_of('eotw-traumas')}|{any_of('eotw-qualifiers')} ?{any_of('eotw-traumas')}.*"
)
_QUALIFIED_TRAUMA = re.compile(rf"{any_of('eotw-qualifiers')} ?{TRAUMA}")
_EMOJI_FIRST = re.compile(
    rf"(?![{PLUS_SIGNS}{MINUS_SIGNS}])[\u2190-\u2bff\U0001f000-\U0001faff\ufe0f\u200d]+ ?(?=\w)"
)
_RULE = re.compile(r"[-=_*~─━|: ]+")
_TRAUMAS_IN_A_SPOILER = re.compile(rf"\|\|(?={CATEGORY}?{OF}{TRAUMA} ?:)[^|]+\|\|")


def read_lines(raw: str) -> list[Line]:
    typed = without_marks(in_plain_layout(raw), _TRAUMAS_IN_A_SPOILER)
    found = _each_line(typed) if "\n" in typed.shape else restored_lines(typed)
    lines = [replace(line, body=without_bold(line.body).strip()) for line in found]
    for step in (_with_emoji_read, _with_implied_headings, _with_numbered_headings, _with_trauma_headings):
        lines = list(step(lines))
    return lines


def _each_line(sheet: Typed) -> Iterator[Line]:
    in_list = False  # Under a heading that has a line to itself, and no bullet.
    under_category = False  # Just below a category with nothing after it.
    for whole in sheet.split("\n"):
        if whole.text in ("--", ":::spoiler"):  # A signature follows, or something hidden.
            yield Line(Heading("unknown"), whole[:0])
            continue
        if _RULE.fullmatch(whole.shape):
            continue
        for piece in cut(whole, label_starts(whole)):
            line, bulleted = classified(piece), bool(BULLET.match(piece.shape))
            if (in_list and bulleted and _is_list_entry(piece)) or (
                under_category and _QUALIFIED_TRAUMA.fullmatch(piece.shape)
            ):
                line = Line(None, piece)
            elif line.heading and not bulleted:
                in_list = not line.body and line.heading.topic in ("equipment", "features")
            elif line.heading:
                in_list = False
            under_category = bool(line.heading and line.heading.category and not line.body)
            yield line


def _is_list_entry(line: Typed) -> bool:
    """`- Phone: cracked` and `- Old wounds` are, while `- Positive: Climber` and `- Traumas` head others."""
    alone = LABEL_ALONE.match(line.shape)
    heads_traumas = alone and alone["traumas"] and not re.search("[a-z]", line.shape[: alone.start("label")])
    return not (LABELLED.match(line.shape) or heads_traumas or (alone and alone["features"]))


def _with_emoji_read(lines: list[Line]) -> list[Line]:
    """An emoji is a bullet in a list of such lines. Beside entries that have none, it marks a heading."""
    emoji = [None if line.heading else _EMOJI_FIRST.match(line.body.shape) for line in lines]
    read = lines[:1]
    for at, line in enumerate(lines[1:], 1):
        if mark := emoji[at]:
            words = line.body[mark.end() :]
            after_entry = lines[at - 1].body and not emoji[at - 1]
            before_entry = at + 1 < len(lines) and not (lines[at + 1].heading or emoji[at + 1])
            if (after_entry or before_entry) and not NAMED_VALUE.match(words.shape):
                line = Line(Heading("unknown", words.text, may_be_content=True), words[:0])
            else:
                line = Line(None, words.with_prefix("• "))
        read.append(line)
    return read


def _with_implied_headings(lines: list[Line]) -> Iterator[Line]:
    """A line with no bullet, in the midst of lines with one, heads a new list."""
    bulleted = [False, *(not line.heading and bool(BULLET.match(line.body.shape)) for line in lines), False]
    for line, above, own, below in zip(lines, bulleted, bulleted[1:], bulleted[2:], strict=False):
        if above and below and not own and not line.heading and not re.search("[0-9+]|^-", line.body.shape):
            yield Line(Heading("unknown", line.body.text), line.body[:0])
        else:
            yield line


def _with_numbered_headings(lines: list[Line]) -> Iterator[Line]:
    """Below the heading numbered 3, a line numbered 4 is a heading too, unless the entries are numbered."""
    next_number = None
    for line in lines:
        numbered = NUMBERED.match(line.body.shape)
        if line.heading:
            next_number = line.heading.number and line.heading.number + 1
        elif numbered and int(numbered["number"]) == next_number:
            next_number += 1
            yield Line(
                Heading("unknown", line.body.text[numbered.end() :], may_be_content=True), line.body[:0]
            )
            continue
        elif numbered:
            next_number = None
        yield line


def _with_trauma_headings(lines: list[Line]) -> Iterator[Line]:
    """Among equipment, `Previous injuries` is no piece of it."""
    topic = None
    for line in lines:
        if line.heading:
            topic = line.heading.topic
        elif topic == "equipment" and _SPEAKS_OF_TRAUMAS.fullmatch(line.body.shape):
            topic = "unknown"
            yield Line(Heading(topic, line.body.text, may_be_content=True), line.body[:0])
            continue
        yield line
