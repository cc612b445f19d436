"""An expression's parts while it is rolled. They are mutable, since a later modifier may drop any of them."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from fractions import Fraction

from bot.rules.dice import SIDES
from bot.rules.notation.results import Face, Piece

D6_FACES = range(1, SIDES + 1)


@dataclass(eq=False, kw_only=True)
class Value:
    """A number, with the `parts` that show how it came about."""

    number: Fraction = Fraction(0)
    parts: Sequence[Piece | Value] = ()
    dropped: bool = False

    @property
    def total(self) -> Fraction:
        return self.number

    @property
    def kept(self) -> Sequence[Value]:
        """What a modifier picks among."""
        return [] if self.dropped else [self]

    def pieces(self, dropped: bool = False) -> Iterator[Piece]:
        dropped = dropped or self.dropped
        for part in self.parts:
            if isinstance(part, Value):
                yield from part.pieces(dropped)
            else:
                yield replace(part, dropped=dropped)


@dataclass(eq=False, kw_only=True)
class Sum(Value):
    members: Sequence[Value]

    @property
    def total(self) -> Fraction:
        return sum((member.total for member in self.kept), Fraction(0))

    @property
    def kept(self) -> Sequence[Value]:
        return [member for member in self.members if not member.dropped]


@dataclass(eq=False, kw_only=True)
class Die(Value):
    earlier: list[int] = field(default_factory=list)
    missed: bool = False  # It does not meet the comparison that its pool is counted by.

    def turn_to(self, face: int) -> None:
        self.earlier.append(int(self.number))
        self.number = Fraction(face)

    def faces(self, dropped: bool) -> Iterator[Face]:
        yield from (Face(face, "dropped") for face in self.earlier)
        if dropped or self.dropped:
            yield Face(int(self.number), "dropped")
        else:
            yield Face(int(self.number), "uncounted" if self.missed else "counted")


@dataclass(eq=False, kw_only=True)
class Pool(Sum):
    text: str
    faces: range
    members: list[Die]

    @property
    def kept(self) -> Sequence[Die]:
        return [die for die in self.members if not die.dropped]

    def pieces(self, dropped: bool = False) -> Iterator[Piece]:
        dropped = dropped or self.dropped
        faces = tuple(face for die in self.members for face in die.faces(dropped))
        yield Piece(self.text, faces, six_sided=self.faces == D6_FACES, dropped=dropped)


def pools_in(value: Value) -> Iterator[Pool]:
    if isinstance(value, Pool):
        yield value
    for part in value.parts:
        if isinstance(part, Value):
            yield from pools_in(part)
