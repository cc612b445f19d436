"""Names that the table has seen, and that their owner has since made private.

History keeps what was shown, so these names are blanked wherever it is shown again.
"""

import re
from collections.abc import Collection, Iterable
from dataclasses import dataclass, replace
from typing import Any, Self

from bot import names
from bot.phrases import Joined, Phrase, Text
from bot.storage.documents import ARCHIVE, LoadedOnDemand, Record, document
from bot.storage.transaction import Transaction
from bot.ui.cards import Card

_BLANK = "🔒"


@document("once-public", undo="never")
@dataclass(frozen=True)
class OncePublic(LoadedOnDemand):
    """One part of a sheet. It outlasts that part and its character, as history does."""

    character: int
    shown: tuple[str, ...]  # Each name that the table has seen it under.
    name: str
    private: bool = False

    def loaded_with(self, owner: int | None) -> int | None:
        return None if self.private else ARCHIVE

    def is_called(self, name: str) -> bool:
        return bool(name) and names.fold(name) in map(names.fold, (self.name, *self.shown))


async def follow(tx: Transaction, seat: Record[Any], renamings: Collection[tuple[str, str, bool]]) -> None:
    """Keep up with parts of a sheet that are new or reworded: each one's old name, name and privacy."""
    if renamings:
        await tx.load_with(ARCHIVE)
    for old_name, name, private in renamings:
        own = [each for each in tx.all(OncePublic) if each.owner == seat.owner]
        records = [each for each in own if each.value.is_called(old_name) or each.value.is_called(name)]
        for record in records:
            shown = tuple(dict.fromkeys([*record.value.shown, *([] if private else [name])]))
            record.value = OncePublic(seat.id, shown, name, private)
        if name and not (records or private):
            tx.add(OncePublic(seat.id, (name,), name), owner=seat.owner)


class Blanking:
    """Blanks some names in users' text. The bot's own words are left alone."""

    def __init__(self, withheld: Iterable[str]) -> None:
        longest_first = sorted(filter(None, withheld), key=len, reverse=True)
        alternatives = "|".join(map(_whole_name, longest_first))
        self._pattern = re.compile(alternatives, re.IGNORECASE) if alternatives else None

    @classmethod
    def at(cls, tx: Transaction, characters: Collection[int] | None = None) -> Self:
        """Of the names that are private now: those of these characters, or else all at the table."""
        private = (each.value for each in tx.all(OncePublic) if each.value.private)
        wanted = (each for each in private if characters is None or each.character in characters)
        return cls(name for each in wanted for name in each.shown)

    def words(self, words: str) -> str:
        return self._pattern.sub(_BLANK, words) if self._pattern else words

    def text(self, text: Text) -> Text:
        match text:
            case _ if self._pattern is None:
                return text
            case str():
                return self.words(text)
            case Phrase():
                return replace(text, args={name: self.text(value) for name, value in text.args.items()})
            case Joined():
                return replace(text, parts=tuple(map(self.text, text.parts)))
            case tuple():
                return tuple(map(self.text, text))
        return text

    def card(self, card: Card) -> Card:
        if self._pattern is None:
            return card
        lines = [line and self.text(line) for line in card.lines]
        return replace(card, title=card.title and self.text(card.title), lines=lines)


def _whole_name(name: str) -> str:
    """`Rat` is not in "crate". Chinese has no spaces to tell that by."""
    starts, ends = (bool(re.match("[a-zA-Z]", edge)) for edge in (name[0], name[-1]))
    return "(?<![a-z])" * starts + re.escape(name) + "(?![a-z])" * ends
