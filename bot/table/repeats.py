"""Doing as last time: the Again button, and what pickers remember. Both read it from history."""

from typing import Any, TypeVar

from bot.errors import Refusal
from bot.phrases import phrase
from bot.table import undo
from bot.table.announcements import may_see
from bot.table.documents import Character, S
from bot.table.events import LogEntry, RollEvent
from bot.table.table import Table
from bot.ui.cards import Button

R = TypeVar("R", bound=RollEvent)

_REMEMBERED_ACTIONS = 40


def again_button(verb: str, record_id: int, arg: str = "") -> Button:
    return Button(phrase("button-again"), verb, record_id, arg)


async def pressed_roll(table: Table[Any], cls: type[R]) -> tuple[LogEntry, R]:
    entry = await undo.pressed_entry(table.ctx)
    if not (isinstance(entry.event, cls) and may_see(table.ctx, entry)):
        raise Refusal("action-gone")
    return entry, entry.event


def own_roller(table: Table[S], entry: LogEntry, character_id: int) -> Character[S] | None:
    """The character that rolled, if the presser plays it, or is the GM who rolled for it."""
    character, caller = table.get(character_id), table.ctx.caller.id
    if character is None or not table.controls(character):
        return None
    rolled_for_them = entry.actor_id == caller and "corrected" not in entry.event.marks
    return character if character.npc or character.owner == caller or rolled_for_them else None


async def recent_rolls(table: Table[S], character: Character[S], cls: type[R]) -> list[R]:
    """Those that the character took part in and the caller may see, newest first, less any undone."""
    entries = await table.ctx.history.recent(table.tx.scope, _REMEMBERED_ACTIONS, subject=character.id)
    remembered = (entry for entry in entries if entry.state != "undone" and may_see(table.ctx, entry))
    return [entry.event for entry in remembered if isinstance(entry.event, cls)]
