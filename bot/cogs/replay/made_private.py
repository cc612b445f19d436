"""Names that a sheet showed on some evening, and that have been made private since.

`Withheld` knows only of names that it saw in public, so it misses those that 0.2.0 stored. History has all.
"""

import json
from typing import Any

from bot.storage.history import Change
from bot.table.game import Game
from bot.table.once_public import Withheld, fingerprint_of


class MadePrivate:
    """Give it each later change to one seat in turn."""

    def __init__(self, game: Game[Any], first: Change) -> None:
        self._game, self._seat_id = game, first.id
        shown = _names_in(first.before) - self._private_in(first.values()[0])
        self._shown_as = {name: {name} for name in shown}  # From a part's latest name to those it had then.
        self._withheld: set[str] = set()

    def follow(self, change: Change) -> None:
        """A name that comes as others go may be any of them in other words, and doubt means private."""
        before, after = _names_in(change.before), _names_in(change.after)
        gone = {shown for name in before - after for shown in self._shown_as.get(name, ())}
        for name in after - before:
            self._shown_as.setdefault(name, set()).update(gone)
        for name in self._private_in(change.values()[1]):
            self._withheld.update(self._shown_as.get(name, ()))

    def withheld(self) -> Withheld:
        return Withheld(0, self._seat_id, tuple(fingerprint_of(name) for name in self._withheld))

    def _private_in(self, seat: Any) -> set[str]:
        return set(self._game.private_texts(seat.sheet)) if seat else set()


def _names_in(body: str | None) -> set[str]:
    """Of the sheet and all its parts."""
    names: set[str] = set()
    json.loads(body or "{}", object_hook=lambda part: names.add(part.get("name", "")))
    return names - {""}
