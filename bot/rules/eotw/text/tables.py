"""Rewriting a sheet's tables, from Markdown or a spreadsheet, as labelled lines."""

import csv
import re
from collections.abc import Iterator

from bot.reading.text import NAME_LABEL, Typed
from bot.reading.vocabulary import any_of
from bot.rules.eotw.sheet import STATS, defensive, offensive
from bot.rules.eotw.text.labels import CATEGORY, KIND_HEADING, NAMED_VALUE, STAT, TRAUMA, category_in

Row = list[Typed]

_BAR = re.compile(r"(?<![\\|])[|｜│](?!\|)")  # Two together mark a spoiler.
_TAB = re.compile(r"\t|(?<! ) {4,}")  # Discord sends a tab as four spaces.
_RULE = re.compile(r"[-─|│: ]*")
_KIND = rf"{KIND_HEADING}(?: ?{any_of('eotw-features')})?"
_EQUIPMENT = any_of("eotw-equipment")
_NUMBERS = any_of("eotw-dice", "eotw-damage", "eotw-armor", "eotw-severity")
_COLUMN = re.compile(
    rf"|{STAT}|{CATEGORY}|{_KIND}|{TRAUMA}|{_EQUIPMENT}|{_NUMBERS}|{NAME_LABEL}|"
    + any_of(
        "eotw-columns", "eotw-name", "eotw-offensive", "eotw-defensive", "eotw-values", "eotw-other-headings"
    )
)


def without_tables(lines: list[str]) -> Iterator[str]:
    header: Row = []
    for at, line in enumerate(_with_tabs_for_commas(lines)):
        if "--" in line and _BAR.search(line) and _RULE.fullmatch(line):
            continue
        row = _cells(line)
        is_title = at == 0 and row and not _COLUMN.fullmatch(row[0].shape)
        if not row or is_title:
            header = []
            yield line
        elif _is_header(row):
            header = row
        elif _fits(row, header):
            yield from _under_header(row, header)
        else:
            header = []
            yield _labelled_by_first(row)


def _with_tabs_for_commas(lines: list[str]) -> list[str]:
    """A spreadsheet saved as CSV shows itself by rows such as `Logic,4`."""
    if sum(bool(re.match(rf"{STAT},[0-9]", line, re.I)) for line in lines) < len(STATS):
        return lines
    return ["\t".join(next(csv.reader([" ".join(line.split())]), [])) for line in lines]


def _cells(line: str) -> Row:
    """No cells where the line is no row: a bar after a label or a value only separates entries."""
    framed = _BAR.match(line.lstrip())
    if framed:
        texts = _BAR.split(line.strip().removesuffix(framed[0]))[1:]
    else:
        texts = (_TAB if _TAB.search(line.strip()) else _BAR).split(line.strip(" "))
    row = [Typed.of(text).strip("* ") for text in texts]
    filled = [cell for cell in row if cell]
    is_plain = len(filled) < 2 or re.search(r"[:0-9+→]|[-=]>|^\W*$|^[-•] ", filled[0].shape)
    return row if filled and (framed or not is_plain) else []


def _is_header(row: Row) -> bool:
    """Every cell is a word that we know. `Equipment | Notes` is a label and its entry, though."""
    known = [bool(_COLUMN.fullmatch(cell.shape)) for cell in row]
    labels_an_entry = len(row) == 2 and _is(_EQUIPMENT, row[0]) and not _is(_NUMBERS, row[1])
    return len(row) > 1 and all(known) and not labels_an_entry


def _fits(row: Row, header: Row) -> bool:
    starts_another_part = _is(f"{_EQUIPMENT}|{TRAUMA}|{any_of('eotw-other-headings')}|{NAME_LABEL}", row[0])
    words_for_number = any(
        _is(_NUMBERS, column) and not re.fullmatch(r"[-+/]?(?:[0-9].{0,2})?", cell.shape)
        for column, cell in zip(header, row, strict=False)
    )
    return len(row) <= len(header) and not (starts_another_part or words_for_number)


def _under_header(row: Row, header: Row) -> Iterator[str]:
    cells = [(column, cell) for column, cell in zip(header, row, strict=False) if cell.strip("-/ ")]
    if listed := next((column for column in header if _is(f"{TRAUMA}|{_EQUIPMENT}", column)), None):
        yield from _entry(listed, cells)
    elif _is(STAT, row[0]):
        yield " ".join(cell.text for cell in row)
    elif _is(f"{CATEGORY}|{_KIND}", row[0]):
        yield from (_at_crossing(row[0], column, cell) for column, cell in cells[1:])
    elif any(_is(f"{STAT}|{CATEGORY}", column) for column in header):
        yield from (f"{column.text}: {cell.text}" for column, cell in cells if column)
    else:
        yield _labelled_by_first(row)


def _entry(listed: Typed, cells: list[tuple[Typed, Typed]]) -> Iterator[str]:
    """A trauma or a piece of equipment, then the cells that it has no place for."""
    name, traits, others = "", [], []
    for column, cell in cells:
        if column is listed:
            name = cell.text
        elif _is(_NUMBERS, column):
            traits.append(f"{column.text} {cell.text}")
        elif _is(CATEGORY, cell):
            traits.append(cell.text)
        else:
            others.append(f"{column.text or '?'}: {cell.text}")
    yield f"{listed.text}: {name} ({', '.join(traits)})" if traits else f"{listed.text}: {name}"
    yield from others


def _at_crossing(side: Typed, column: Typed, cell: Typed) -> str:
    """A cell means what its row and its column say together."""
    if _is(_KIND, side):
        side, column = column, side
    category = category_in(side.shape)
    if category and _is(_KIND, column):
        return f"{side.text} {column.text}: {cell.text}"
    if category and cell.shape.isdigit():
        for name, stat in (("eotw-offensive", offensive), ("eotw-defensive", defensive)):
            if _is(any_of(name), column):
                return f"{side.text}: {stat(category)} {cell.text}"
    if NAMED_VALUE.match(cell.shape) or re.match(r"\+", cell.shape):
        return f"{side.text}: {cell.text}"
    return f"{column.text or '?'}: {cell.text}"


def _labelled_by_first(row: Row) -> str:
    label, *others = (cell for cell in row if cell)
    if not others or re.search(r"[:0-9]", label.shape) or _is(STAT, label):
        return " ".join(cell.text for cell in row)
    return f"{label.text}: {', '.join(cell.text for cell in others)}"


def _is(pattern: str, cell: Typed) -> bool:
    return bool(re.fullmatch(pattern, cell.shape))
