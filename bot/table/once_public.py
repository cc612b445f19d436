"""Names that the table has seen, and that their owner has since made private.

History keeps what was shown, so these names are blanked wherever it is shown again.
"""

import unicodedata
import zlib
from collections.abc import Collection, Iterable
from dataclasses import dataclass, replace
from typing import Any, Self

from bot.errors import Refusal
from bot.phrases import Joined, Phrase, Text
from bot.reading import names
from bot.storage.documents import ARCHIVE, LoadedOnDemand, Record, document
from bot.storage.transaction import Transaction
from bot.table.documents import Seat
from bot.ui.cards import Card

_BLANK = "🔒"
Fingerprint = tuple[int, int]  # A name's length and checksum.


@document("once-public", undo="never")
@dataclass(frozen=True)
class OncePublic(LoadedOnDemand):
    """One part of a player's sheet. It outlasts that part and its character, as history does."""

    shown: tuple[str, ...]  # Each name that the table has seen it under.
    name: str

    def loaded_with(self, owner: int | None) -> int:
        return ARCHIVE

    def is_called(self, name: str) -> bool:
        return bool(name) and names.fold(name) in map(names.fold, (self.name, *self.shown))


@document("withheld", undo="never")
@dataclass(frozen=True)
class Withheld:
    """A part that is private now. It holds no words and no owner, so that it can outlast `/me forget`:
    what others wrote may still name it."""

    part: int  # Its `OncePublic`.
    character: int
    shown: tuple[Fingerprint, ...]


async def follow(tx: Transaction, seat: Record[Any], renamings: Collection[tuple[str, str, bool]]) -> None:
    """Keep up with parts of a sheet that are new or reworded: each one's old name, name and privacy."""
    if renamings:
        await tx.load_with(ARCHIVE)
    for old_name, name, private in renamings:
        own = tx.owned(OncePublic, seat.owner)
        parts = [each for each in own if each.value.is_called(old_name) or each.value.is_called(name)]
        if name and not (parts or private):
            tx.add(OncePublic((name,), name), owner=seat.owner)
        for part in parts:
            withheld = next((each for each in tx.all(Withheld) if each.value.part == part.id), None)
            if not withheld or private or tx.origin.user_id == seat.owner:
                _reword(tx, seat, part, withheld, name, private=private)
            elif old_name:
                raise Refusal("only-owner-shares", who=seat.value.sheet.name)


def _reword(
    tx: Transaction,
    seat: Record[Any],
    part: Record[OncePublic],
    withheld: Record[Withheld] | None,
    name: str,
    *,
    private: bool,
) -> None:
    shown = part.value.shown if private or not name else tuple(dict.fromkeys([*part.value.shown, name]))
    part.value = OncePublic(shown, name)
    if withheld:
        withheld.remove()
    if private:
        tx.add(Withheld(part.id, seat.id, tuple(map(fingerprint_of, shown))))


class Blanking:
    """Blanks some names in users' text. The bot's own words are left alone."""

    def __init__(self, withheld: Iterable[Withheld]) -> None:
        self._fingerprints = {fingerprint for each in withheld for fingerprint in each.shown}
        self._lengths = sorted({length for length, _ in self._fingerprints}, reverse=True)

    @classmethod
    def at(cls, tx: Transaction, characters: Collection[int] | None = None) -> Self:
        """Of the names that are private now: those of these characters' players, or else all at the table."""
        withheld = [each.value for each in tx.all(Withheld)]
        if characters is None or not withheld:
            return cls(withheld)
        owners = {seat.owner for seat in tx.all(Seat) if seat.id in characters}
        theirs = {*characters, *(seat.id for seat in tx.all(Seat) if seat.owner in owners)}
        return cls(each for each in withheld if each.character in theirs)

    def words(self, words: str) -> str:
        for length in self._lengths:
            plain = _plain(words)
            for start in range(len(words) - length, -1, -1):
                end = start + length
                if _fingerprint(plain[start:end]) in self._fingerprints and _is_whole(plain, start, end):
                    words, plain = words[:start] + _BLANK + words[end:], plain[:start]
        return words

    def text(self, text: Text) -> Text:
        match text:
            case _ if not self._lengths:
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
        if not self._lengths:
            return card
        lines = [line and self.text(line) for line in card.lines]
        return replace(card, title=card.title and self.text(card.title), lines=lines)


def fingerprint_of(name: str) -> Fingerprint:
    return _fingerprint(_plain(name))


def _plain(words: str) -> str:
    """In half width and lower case, and just as long."""
    return "".join(unicodedata.normalize("NFKC", character).lower()[0] for character in words)


def _fingerprint(plain: str) -> Fingerprint:
    return len(plain), zlib.crc32(plain.encode(errors="replace"))


def _is_whole(plain: str, start: int, end: int) -> bool:
    """`rat` is not in "crate". Chinese has no spaces to tell that by."""
    edges = (plain[max(start - 1, 0) : start + 1], plain[end - 1 : end + 1])
    return not any(len(edge) == 2 and edge.isascii() and edge.isalpha() for edge in edges)
