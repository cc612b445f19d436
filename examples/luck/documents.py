"""What a Luck table stores."""

from dataclasses import dataclass
from typing import ClassVar, Self

from bot.cogs.creation.questions import Draft
from bot.phrases import Text, phrase
from bot.storage.documents import document
from bot.table.documents import Seat
from bot.ui.formatting import moved
from examples.luck.rules import Sheet


@document("luck.seat", undo="outcome")
@dataclass(frozen=True)
class LuckSeat(Seat[Sheet]):
    game: ClassVar[str] = "luck"
    sheet: Sheet

    @classmethod
    def describe(cls, before: Self | None, after: Self | None) -> list[Text]:
        """The "3 → 2" lines of every card, undo's included."""
        if before and after and before.sheet.luck != after.sheet.luck:
            return [moved(phrase("luck-luck"), before.sheet.luck, after.sheet.luck)]
        return []


@document("luck.draft", undo="never")
@dataclass(frozen=True)
class LuckDraft(Draft[Sheet]):
    game: ClassVar[str] = "luck"
    sheet: Sheet
