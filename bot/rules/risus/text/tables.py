"""Tables, from Markdown, a spreadsheet or wide spaces, written out as the lines that they stand for."""

import re
from collections.abc import Iterator
from itertools import groupby, takewhile
from typing import Literal

from bot.reading.text import Typed, escaped
from bot.reading.vocabulary import any_of
from bot.rules.risus.text.labels import labelled
from bot.rules.risus.text.markup import without_bullet, without_emphasis

Column = Literal["name", "description", "trait", "dice", "note", "derived", "other"]
Row = list[Typed]

RULE = re.compile(r"\|?(?: ?:?-+:? ?\|)+(?: ?:?-+:?(?![^\n]))?")
_MOST_COLUMNS = 60
_HEADINGS: dict[Column, str] = {
    "name": any_of("risus-name-label", "risus-loose-name-label"),
    "description": any_of("risus-description-label", "risus-loose-description-label"),
    "trait": any_of("risus-traits-label", "risus-loose-traits-label"),
    "dice": any_of("risus-dice-column"),
    "note": any_of("risus-note-column"),
    "derived": any_of("risus-derived-column"),
}
_DICE = re.compile(rf"\(?([0-9]{{1,2}}) ?(?:d6?|{any_of('risus-dice-unit')})?\)?")
_WIDE_SPACE = re.compile(r" ?\u3000[ \u3000]*| {2,}")


def without_tables(lines: list[str]) -> list[str]:
    plain: list[str] = []
    for is_table, group in groupby(lines, key=lambda line: len(_cells(line)) > 1):
        rows = [line for line in group if not (is_table and RULE.fullmatch(line.strip()))]
        written = list(_table(rows)) if is_table else rows
        if is_table and plain and written and _heads_traits(plain[-1]) and _heads_traits(written[0]):
            plain.pop()
        plain += written
    return plain


def _heads_traits(text: str) -> bool:
    line = labelled(Typed.of(text))
    return line.label == "traits" and not line.value


def _cells(line: str) -> Row:
    if "\t" in line.strip():
        cells = line.split("\t")
    elif re.search("[|｜]", line):
        cells = re.split(r"(?<!\\)[|｜]", line.strip().removeprefix("|").removesuffix("|"))
    else:
        cells = _WIDE_SPACE.split(line.strip())
    return [without_emphasis(Typed.of(cell)) for cell in cells] if len(cells) <= _MOST_COLUMNS else []


def _column(heading: Typed) -> Column:
    kinds = (kind for kind, words in _HEADINGS.items() if re.fullmatch(f"{words} ?[0-9]?", heading.shape))
    return next(kinds, "other")


def _table(lines: list[str]) -> Iterator[str]:
    """Rows stand by themselves down to a header, which says what the cells of the rest are."""
    rows = [_cells(line) for line in lines]
    end = next((index for index, row in enumerate(rows) if _heads_things(row)), len(rows))
    for index, row in enumerate(rows[:end]):
        below = rows[index + 1 : end]
        if below and (across := _traits_across(row, below[0])):
            yield from across
            yield from map(_lone_row, lines[index + 2 : end], below[1:])
            break
        if _is_header(row, below):
            yield from _below_header(row, below, lines[index + 1 : end])
            break
        if not all(map(_is_field_heading, row)):
            yield _lone_row(lines[index], row)
    if end < len(rows):
        yield f"{rows[end][0].text}:"
        yield from (" ".join(cell.text for cell in row) for row in rows[end + 1 :])


def _heads_things(row: Row) -> bool:
    """Whether it is a header such as `Item | Qty`, below which numbers count things and are no dice."""
    counts = any(re.fullmatch(any_of("risus-count-column"), cell.shape) for cell in row[1:])
    return counts and labelled(row[0]).label in ("gear", "rewards")


def _traits_across(names: Row, dice: Row) -> list[str]:
    """The traits of a row of names above a row of their dice, if these are such rows."""
    if _column(names[0]) == "trait" and _column(dice[0]) == "dice":
        names, dice = names[1:], dice[1:]
    if len(names) != len(dice) or not all(map(_is_dice, dice)) or any(map(_is_dice, names)):
        return []
    pairs = zip(names, dice, strict=True)
    return [_trait_line(name, count, []) for name, count in pairs if name and _column(name) != "derived"]


def _is_field_heading(cell: Typed) -> bool:
    return _column(cell) == "dice" or bool(re.fullmatch(any_of("risus-field-column"), cell.shape))


def _is_dice(cell: Typed) -> bool:
    return bool(_DICE.fullmatch(cell.shape))


def _is_header(row: Row, below: list[Row]) -> bool:
    if not below or any(re.search(r"[0-9]\)?$", cell.shape) and _column(cell) == "other" for cell in row):
        return False
    columns = [_column(cell) for cell in row]
    if "dice" in columns:
        return "trait" in columns or "name" in columns
    has_numbers = any(map(_is_dice, below[0]))
    if "trait" in columns:
        return has_numbers or "name" in columns
    return columns[0] == "name" and len(row) == len(below[0]) and sum(map(_is_dice, below[0])) > 1


def _below_header(header: Row, rows: list[Row], lines: list[str]) -> Iterator[str]:
    columns = [_column(cell) for cell in header]
    if "trait" not in columns and "dice" in columns:
        columns[columns.index("name")] = "trait"  # With nothing else to name, Name is the trait's.
    elif "trait" in columns and "name" not in columns:
        yield re.sub(r" ?\d$", "", header[columns.index("trait")].text) + ":"
    if "trait" in columns and "dice" not in columns:
        numbered = (at for at, cell in enumerate(rows[0][: len(columns)]) if _is_dice(cell))
        for at in numbered:
            if at and columns[at - 1] == "trait":
                columns[at] = "dice"
    said: set[str] = set()
    for row, line in zip(rows, lines, strict=True):
        filled = [cell for cell in row if cell]
        if not filled or _column(filled[0]) == "derived":
            continue
        if len(row) > len(header) or (labelled(filled[0]).label and not any(map(_is_dice, row))):
            yield _lone_row(line, row)
            continue
        cells = list(zip(columns, header, row, strict=False))
        yield from (field for field in _fields(cells) if field not in said)
        said.update(_fields(cells))
        yield from _traits(cells)


def _fields(cells: list[tuple[Column, Typed, Typed]]) -> Iterator[str]:
    """What a row says of the character: its name, and the cells left of any column of traits."""
    yield from (
        f"{heading.text}: {cell.text}" for column, heading, cell in cells if column == "name" and cell
    )
    for column, heading, cell in takewhile(lambda each: each[0] != "trait", cells):
        if cell and column not in ("name", "dice", "derived"):
            yield f"{heading.text}: {cell.text}"


def _traits(cells: list[tuple[Column, Typed, Typed]]) -> Iterator[str]:
    starts = [at for at, (column, _, _) in enumerate(cells) if column == "trait"]
    dice = [cell for column, _, cell in cells if column == "dice"]
    for index, (start, end) in enumerate(zip(starts, [*starts[1:], None], strict=False)):
        name, own_dice = cells[start][2], dice[index : index + 1]
        notes = [
            cell for column, _, cell in cells[start + 1 : end] if column not in ("name", "dice", "derived")
        ]
        if name and own_dice and _is_dice(own_dice[0]):
            yield _trait_line(name, own_dice[0], notes)
        elif name:
            yield " - ".join(cell.text for cell in [name, *own_dice, *notes] if cell)


def _lone_row(line: str, row: Row) -> str:
    cells = [cell for cell in row if cell and without_bullet(cell) and cell.shape not in ("-", "*")]
    if len(cells) < 2:
        return line
    first, second, *rest = cells
    label = labelled(Typed.of(f"{first.text}:"))
    if label.label and not label.value and not _is_dice(second):
        return f"{first.text}: {' '.join(cell.text for cell in cells[1:])}"
    if not _is_dice(second) or label.label or re.search("[0-9]", without_bullet(first).shape):
        return line
    pairs = list(zip(cells[::2], cells[1::2], strict=False))
    if rest and len(cells) == 2 * len(pairs) and all(_is_dice(dice) for _, dice in pairs):
        return ", ".join(_trait_line(name, dice, []) for name, dice in pairs)
    more_dice = any(re.search(r"[0-9]\)?$", cell.shape) for cell in rest)
    return _trait_line(first, second, rest) if rest and not more_dice else line


def _trait_line(name: Typed, dice: Typed, notes: Row) -> str:
    count = re.sub(_DICE, r"\1", dice.shape)
    note = "; ".join(cell.text for cell in notes if cell.strip("- "))
    line = f"{escaped(without_bullet(name).text)} ({count})"
    return f"{line}: {escaped(note)}" if note else line
