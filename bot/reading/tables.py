"""Rows and cells, from Markdown, a spreadsheet or wide spaces, written out as plain lines."""

import csv
import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import pairwise

from bot.reading.names import fold
from bot.reading.text import Typed, escaped, without_emphasis
from bot.reading.vocabulary import any_of

Record = Sequence[tuple[Typed, Typed]]  # A row's cells, each after the heading of its column.

NUMBER = re.compile(rf"\(?([-+]?[0-9]{{1,4}})(?:(?:\.0+)?(?:e\+0+)?|/5) ?(?:d6?|{any_of('dice-unit')})?\)?")
_MOST_COLUMNS = 60
_BAR = re.compile(r"(?<![\\|])[|｜│║┃](?!\|)")  # Two together mark a spoiler.
_TAB = re.compile(r"\t|(?<! ) {4,}")  # Discord sends a tab as four spaces.
_WIDE_SPACE = re.compile(r" ?\u3000[ \u3000]*| {2,}")
_ASIDE = re.compile(r"[>＞]|#+ [^|]")  # A quotation or a heading is no row.
_FIELD_OR_VALUE = any_of("column-field", "column-number")


@dataclass(frozen=True)
class Row:
    number: int  # Of its line in the text.
    text: str
    cells: list[Typed] = field(default_factory=list)
    loose: bool = False  # Only wide spaces part its cells, as they may the words of a sentence.

    @property
    def filled(self) -> list[Typed]:
        return [cell for cell in self.cells if cell]


def is_number(cell: Typed) -> bool:
    return bool(NUMBER.fullmatch(cell.shape))


def heads(pattern: str, cell: Typed) -> bool:
    """Whether the cell is such a word. Columns may be numbered, as in `Trait 2`."""
    return bool(re.fullmatch(rf"(?:{pattern})(?: ?[0-9]| ?\([^()0-9]*\))? ?:?", cell.shape))


def _cell(text: str) -> Typed:
    cell = without_emphasis(Typed.of("; ".join(text.strip().splitlines())))
    return cell if cell.strip("-/*• ") else cell[:0]


def _split(number: int, line: str) -> Row:
    text = line.strip(" ")
    framed = _BAR.match(text)
    if framed:
        texts = _BAR.split(text.removesuffix(framed[0]))[1:]
    elif _TAB.search(text.strip()):
        texts = _TAB.split(text)
    elif _BAR.search(text):  # After a label, a bar only parts entries.
        texts = [text] if re.search("[:：]", _BAR.split(text)[0]) else _BAR.split(text)
    else:
        texts = _WIDE_SPACE.split(text)
    if len(texts) > _MOST_COLUMNS or _ASIDE.match(text) or not (framed or len(texts) > 1 or "\t" in text):
        return Row(number, line)
    loose = not (_BAR.search(text) or "\t" in text or "    " in text)
    return Row(number, " | ".join(texts) if framed else line, [_cell(each) for each in texts], loose)


def _as_csv(lines: Sequence[tuple[int, str]], separator: str) -> list[Row]:
    """None at all where a quotation mark is out of place, as it would swallow the lines below."""
    reader = csv.reader(
        (f"{line}\n" for _, line in lines), delimiter=separator, skipinitialspace=True, strict=True
    )
    try:
        read = [(lines[reader.line_num - 1], texts) for texts in reader]
    except csv.Error:
        return []
    rows = []
    for (number, line), texts in read:
        cells = [_cell(text) for text in texts[:_MOST_COLUMNS]]
        text = ", ".join(cell.text for cell in cells if cell) if '"' in line else line.strip(f"{separator} ")
        rows.append(Row(number, text, cells if len(cells) > 1 and not _ASIDE.match(text) else []))
    return rows


@dataclass(frozen=True)
class Tables:
    """What one kind of text says of its tables. The words are patterns."""

    labels: str
    columns: str  # What else heads a column.
    numbers: str  # What heads a column of numbers.
    read: Callable[[Record], list[str]]  # The lines that a row under a header means, if it means any.

    def written_out(self, lines: Sequence[tuple[int, str]]) -> Iterator[tuple[int, str]]:
        header: list[Typed] = []
        said: set[str] = set()  # A name or a heading that every row repeats is said once.
        interrupted = False
        rows = [row for row in self._rows(lines) if row.text.strip()]
        for at, row in enumerate(rows):
            interrupted |= at > 0 and row.number > rows[at - 1].number + 2
            if not row.filled:
                header = []
                yield row.number, row.text
            elif self._is_header(row, rows[at + 1].cells if at + 1 < len(rows) else []):
                names_fields = all(heads(_FIELD_OR_VALUE, cell) for cell in row.filled)
                header, said, interrupted = [] if names_fields else row.cells, set(), False
            elif header and heads(any_of("column-derived"), row.filled[0]):
                continue
            elif meant := self._under(header, row, interrupted):
                yield from ((row.number, line) for line in meant if fold(line) not in said)
                said.update(fold(line) for line in meant if re.match(rf"#|{self.labels}:", line, re.I))
            else:
                interrupted = True
                yield row.number, self._alone(row, is_title=at == 0)

    def _rows(self, lines: Sequence[tuple[int, str]]) -> list[Row]:
        """Commas and semicolons part cells only where they do so in most lines, and plainly in two."""
        lines = [(number, line) for number, line in lines if not re.fullmatch("sep=.", line)]
        for separator in "\t,;，；":
            parted = sum(separator in line for _, line in lines)
            if parted > 1 and (rows := _as_csv(lines, separator)):
                plainly = sum(self._is_plainly_a_row(row.filled) for row in rows)
                headed = any(len(row.filled) > 1 and all(map(self._knows, row.filled)) for row in rows[:3])
                if (plainly > 1 or headed) and 2 * parted >= sum(
                    bool(row.text) for row in rows if not _ASIDE.match(row.text)
                ):
                    return rows
        return [_split(*line) for line in lines]

    def _is_plainly_a_row(self, cells: list[Typed]) -> bool:
        if len(cells) < 2 or ":" in cells[0].shape:
            return False
        return self._knows(cells[0]) or any(map(is_number, cells))

    def _knows(self, cell: Typed) -> bool:
        common = any_of("column-field", "column-number", "column-note", "column-count", "column-derived")
        others = self.labels if cell.shape[-1].isdigit() else self.columns  # `Dex 3` heads nothing.
        return heads(f"{self.labels}|{others}|{self.numbers}|{common}", cell)

    def _is_header(self, row: Row, below: list[Typed]) -> bool:
        """Its words are known, or it stands above a run of numbers. `Equipment | Notes` may be neither."""
        cells, known = row.filled, sum(map(self._knows, row.filled))
        if len(cells) < 2 or not below or any(map(is_number, cells)):
            return False
        above_a_field = heads(self.labels, below[0]) and heads(self.labels, row.cells[0])
        if known == len(cells):
            return not above_a_field or len(cells) > 2
        numbers = [bool(column) and is_number(cell) for column, cell in zip(row.cells, below, strict=False)]
        is_a_run = any(map(all, pairwise(numbers))) and not any(re.search("[0-9:]", c.shape) for c in cells)
        return not above_a_field and (is_a_run or (known > 1 and len(cells) > 2 and any(numbers)))

    def _under(self, header: list[Typed], row: Row, interrupted: bool) -> list[str]:
        """Past a gap or an odd row, only a number shows that the table goes on."""
        if not header or any(row.cells[len(header) :]):
            return []
        cells = zip(header, [*row.cells, *(column[:0] for column in header)], strict=False)
        record = [(column, cell) for column, cell in cells if not heads(any_of("column-derived"), column)]
        rated = [cell for column, cell in record if cell and heads(self.numbers, column)]
        has_numbers, is_field = any(map(is_number, row.cells)), heads(self.labels, row.filled[0])
        starts_a_field = is_field and heads(self.labels, header[0]) and not has_numbers
        if (
            starts_a_field
            or not all(map(is_number, rated))
            or (interrupted and (is_field or not has_numbers))
        ):
            return []
        return self.read(record)

    def _alone(self, row: Row, *, is_title: bool) -> str:
        """With no header, the first cell labels the rest, or each name stands before its number."""
        first, *others = row.filled
        label = first.text.rstrip(":：")
        if not others or re.search(r"[0-9]\)?$|:.|^[-+]|→|[-=]>", first.shape):
            return row.text if others else first.text
        pairs = list(zip(row.filled[::2], others[::2], strict=False))
        if heads(self.labels, first):
            return f"{label}: {', '.join(cell.text for cell in others)}"
        if row.loose and len(others) == 1:
            return row.text
        if len(row.filled) == 2 * len(pairs) and all(is_number(n) and not is_number(c) for c, n in pairs):
            return ", ".join(f"{name.text.rstrip(':：')} = {number_in(number)}" for name, number in pairs)
        if is_number(others[0]) and not any(re.search(r"[0-9]\)?$", cell.shape) for cell in others[1:]):
            note = "; ".join(cell.text for cell in others[1:])
            return f"{label} = {number_in(others[0])} - {escaped(note)}"
        return row.text if row.loose or is_title else f"{label}: {', '.join(cell.text for cell in others)}"


def number_in(cell: Typed) -> str:
    return NUMBER.sub(r"\1", cell.shape)
