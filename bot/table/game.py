"""All that the shared code knows of a game. app.py lists one of these for each."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Generic, TypeVar

from bot.errors import Refusal
from bot.phrases import Phrase, Text, phrase
from bot.table.documents import Character, S, Seat
from bot.table.read_context import ReadContext
from bot.ui.formatting import captioned


@dataclass(frozen=True)
class Condition:
    """How a character stands in a fight."""

    text: Text = ""  # Their dice or stress, in a line.
    harm: int = 0  # The dice lost or the stress taken.
    in_danger: bool = False  # One more hit could take them out.
    down: Text | None = None  # Why they take no part.
    unbeaten: bool = False  # If they are down, it is not from harm: they withdrew, or a GM put them out.
    way_back: Phrase | None = None  # If they are down: a sentence on what would bring them back.

    @property
    def hurt(self) -> bool:
        return self.harm > 0


Part = TypeVar("Part")


@dataclass(frozen=True, kw_only=True, eq=False)
class Game(Generic[S]):
    key: str
    seat: type[Seat[S]]
    sheet_lines: Callable[[ReadContext, Character[S]], Sequence[Text | None]]
    summary: Callable[[ReadContext, Character[S]], Text]  # One line, which anyone may read.
    condition: Callable[[ReadContext, S], Condition] = lambda ctx, sheet: Condition()
    excesses: Callable[[ReadContext, S], list[Phrase]] = lambda ctx, sheet: []  # Why a GM must admit it.
    is_alive: Callable[[S], bool] = lambda sheet: True
    private_texts: Callable[[S], Sequence[str]] = lambda sheet: ()  # What only a sheet's owner may read.
    # Each feature defines a class for what it needs of a game, and finds the game's one by that class.
    parts: Sequence[object] = ()

    def lines_of(self, ctx: ReadContext, character: Character[S]) -> list[Text | None]:
        """Their profile, and then their sheet."""
        profile = character.record.value.written_profile.items()
        about = (captioned(phrase(f"profile-{key}"), text) for key, text in profile)
        return [*about, *self.sheet_lines(ctx, character)]

    def find(self, cls: type[Part]) -> Part | None:
        return next((part for part in self.parts if isinstance(part, cls)), None)

    def __getitem__(self, cls: type[Part]) -> Part:
        """Refuses, in a game without it."""
        if (part := self.find(cls)) is None:
            raise Refusal("not-in-this-game")
        return part

    def extras(self, cls: type[Part]) -> Part:
        """A part whose fields all have defaults, which a game may leave out."""
        return self.find(cls) or cls()
