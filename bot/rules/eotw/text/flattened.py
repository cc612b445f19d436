"""The lines of a sheet whose line breaks became spaces, as they do in a command's option."""

import re
from collections.abc import Iterator
from dataclasses import replace

from bot.reading.text import HAN, Typed
from bot.reading.vocabulary import any_of
from bot.rules.eotw.text.headings import (
    ASIDE,
    BRACKETED,
    BULLET,
    IN_PARENTHESES,
    LABEL,
    LABELLED,
    TRAUMAS_BEFORE_CONTENT,
    Heading,
    Line,
    Topic,
    classified,
    cut,
    headed,
    is_content,
    label_starts,
)
from bot.rules.eotw.text.labels import (
    NAMED_VALUE,
)
from bot.rules.eotw.text.parts import GEAR_TRAIT

_MID_LINE_HEADING = re.compile(
    rf"{IN_PARENTHESES}|(?<= )(?P<mark>#{{1,3}} |\*\*|\[|[0-9]\. ?|[一二三四五六七八九], ?)?"
    rf"(?:{any_of('eotw-qualifiers')} ?)?"
    rf"{LABEL}(?:\*\*|\])?(?= |$)"
)
_MID_LINE_UNKNOWN = re.compile(
    rf"{IN_PARENTHESES}|(?<=[ ,;。])(?P<label>(?:\*\*)?[^\W\d][\w'/]{{0,24}}(?:{ASIDE})?(?:\*\*)? ?:(?!//)"
    rf"|#{{1,3}} (?=\w))"
)
_MID_LINE_BRACKETED = re.compile(rf"(?<= )\[(?:[{HAN}]{{2,6}}|{LABEL})\]")
_WORDS_BEFORE = re.compile(r"(?<=\S )[A-Z][a-z']*(?: [a-z']+){0,2} $")
_MID_LINE_BULLET = re.compile(rf"{IN_PARENTHESES}|(?<= )(?P<label>[-*•] )")


def restored_lines(sheet: Typed) -> Iterator[Line]:
    bracketed = [match.start() for match in _MID_LINE_BRACKETED.finditer(sheet.shape)]
    labelled = [
        classified(piece)
        if LABELLED.match(piece.shape) or BRACKETED.match(piece.shape)
        else Line(None, piece.strip("# "))
        for piece in cut(sheet, label_starts(sheet) + bracketed)
    ]
    topics = {line.heading.topic for line in labelled if line.heading}
    for line in labelled:
        if line.heading and line.heading.topic == "unplaced":
            yield line
            continue
        for section in _cut_at_headings(line, topics):
            for each in _cut_at_unknown_labels(section):
                yield from _cut_at_bullets(each)


def _cut_at_headings(line: Line, labelled: set[Topic]) -> Iterator[Line]:
    body, heading, start = line.body, line.heading, 0
    spaced = body.with_prefix(" ")
    for match in _MID_LINE_HEADING.finditer(spaced.shape):
        if match["label"] and _is_heading(spaced, match, heading, labelled):
            if heading or spaced[start : match.start()].strip():
                yield Line(heading, spaced[start : match.start()].strip())
            heading, start = headed(spaced[: match.end()], match).heading, match.end()
            labelled |= {heading.topic} if heading else set()
    yield Line(heading, spaced[start:].strip())


def _is_heading(text: Typed, match: re.Match[str], above: Heading | None, labelled: set[Topic]) -> bool:
    """With no colon, a label could be a word of someone's name for a thing."""
    before, after = text.shape[: match.start()].rstrip(), text.shape[match.end() :].lstrip()
    if GEAR_TRAIT.match(text.shape, match.start("label")) or match["name"]:
        return False
    if match["mark"]:
        return True
    if not before or before[-1] in "+-,;" or after.startswith("("):
        return False
    lower_case = text.text[match.start("label")].islower()
    if match["traumas"]:
        under_category = above is not None and above.topic in ("features", "traumas")
        # "-Old wounds" is a feature, and "Mental: old wounds from school" is a trauma already.
        in_a_name = lower_case and under_category and (after[:1] in "+-" or before.lstrip()[0] not in "+-")
        return not in_a_name and bool(TRAUMAS_BEFORE_CONTENT.match(text.shape, match.start()))
    if lower_case or not after:
        return False
    if match["features"]:
        return bool(before[-1].isdigit() or after.startswith("+") or NAMED_VALUE.match(after))
    return bool(match["unknown"]) or ("equipment" if match["equipment"] else "values") not in labelled


def _cut_at_unknown_labels(line: Line) -> Iterator[Line]:
    starts = [
        _start_of_label(line.body, match.start())
        for match in _MID_LINE_UNKNOWN.finditer(line.body.shape)
        if match["label"] and not is_content(line.body[match.start() : match.end() + 20], len(match[0]))
    ]
    if line.heading and line.heading.topic in ("equipment", "features"):  # No line ends in a comma.
        starts = [start for start in starts if not line.body.shape[:start].rstrip().endswith(",")]
    first, *others = cut(line.body, starts) or [line.body]
    yield replace(line, body=first)
    for piece in others:
        yield classified(piece)


def _start_of_label(text: Typed, last_word: int) -> int:
    """A label of several words starts at its capital: `Phone Mental issues:`."""
    earlier = _WORDS_BEFORE.search(text.text, max(0, last_word - 40), last_word)
    return earlier.start() if earlier and text.text[last_word].islower() else last_word


def _cut_at_bullets(line: Line) -> Iterator[Line]:
    if not BULLET.match(line.body.shape):
        yield line
        return
    starts = [match.start() for match in _MID_LINE_BULLET.finditer(line.body.shape) if match["label"]]
    first, *others = cut(line.body, starts)
    yield replace(line, body=first)
    yield from (Line(None, piece) for piece in others)
