"""An item as it is stored, and what undo does with one."""

from dataclasses import dataclass, replace
from typing import Self

from bot.cogs.risus._changes import item_changes
from bot.phrases import Text
from bot.rules.risus.sheet import Item
from bot.storage.documents import document
from bot.table.documents import Described, Person, Shared


@document("risus.item")
@dataclass(frozen=True)
class Reward(Described, Shared):
    """An item. It lives in its player's scope, so that it is gained and spent at every table."""

    item: Item
    granted_by: Person | None = None  # None when its owner recorded it.

    @classmethod
    def describe(cls, before: Self | None, after: Self | None) -> list[Text]:
        return item_changes(before.item if before else None, after.item if after else None)

    @classmethod
    def revert(cls, before: Self | None, after: Self | None, latest: Self | None) -> Self | None:
        """Gives back the uses that were spent here, whatever has been spent elsewhere since."""
        if before is None or before.item.uses is None:
            return before
        left_then, left_now = (each.item.uses or 0 if each else 0 for each in (after, latest))
        return replace(before, item=replace(before.item, uses=left_now + before.item.uses - left_then))
