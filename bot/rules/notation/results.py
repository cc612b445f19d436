"""What a roll came to. History stores these."""

from dataclasses import dataclass
from typing import Literal


@dataclass(frozen=True)
class Face:
    number: int
    state: Literal["counted", "uncounted", "dropped"] = "counted"


@dataclass(frozen=True)
class Piece:
    """A stretch of the working: a sign, a number, a label, or dice with their faces."""

    text: str
    faces: tuple[Face, ...] = ()
    six_sided: bool = False
    is_label: bool = False
    dropped: bool = False


@dataclass(frozen=True)
class Count:
    """How many dice meet a comparison, such as ≥ 4."""

    dice: int
    condition: str


@dataclass(frozen=True)
class Outcome:
    """One roll of the expression."""

    total: int | None  # Dice such as 5b6 have none.
    pieces: tuple[Piece, ...]
    passed: bool | None = None
    count: Count | None = None

    @property
    def faces(self) -> list[int]:
        """Those that were not dropped."""
        return [face.number for piece in self.pieces for face in piece.faces if face.state != "dropped"]


@dataclass(frozen=True)
class NotationResult:
    expression: str
    total: int  # Of the first outcome or, where that has none, its count of successes.
    outcomes: tuple[Outcome, ...] = ()
    working: str = ""  # Markdown, which rolls stored by 0.1.0 have in place of outcomes.
    label: str = ""  # What it is for, where a line has several rolls.
