"""Private pickers keep their state in a document: it outlives a restart, and rolling uses it up."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, TypeVar

from bot.phrases import phrase
from bot.storage.documents import Record
from bot.table.documents import Character, OfPlayer
from bot.table.table import Table
from bot.ui.cards import Button, Field, Form

_KEPT_FOR_EACH_USER = 10


@dataclass(frozen=True, kw_only=True)
class OpenPicker(OfPlayer):
    character: int

    @property
    def is_attack(self) -> bool:
        return False


P = TypeVar("P", bound=OpenPicker)


def open_picker(table: Table[Any], picker: P) -> Record[P]:
    user_id = table.ctx.caller.id
    abandoned: Sequence[Record[OpenPicker]] = [r for r in table.tx.all(OpenPicker) if r.owner == user_id]
    for record in abandoned[: 1 - _KEPT_FOR_EACH_USER]:
        record.remove()
    return table.tx.add(picker, owner=user_id)


def pressed_picker(table: Table[Any], cls: type[P]) -> tuple[Record[P], Character[Any]]:
    record = table.pressed(cls)
    return record, table.require_controlled(record.value.character)


def say_form(verb: str, picker_id: int, note: str) -> Form:
    """For the character's line. `verb` opens it, and `verb.save` is given its `note`."""
    label = phrase("button-say")
    field = Field("note", phrase("say-label"), note, phrase("say-hint"))
    return Form(label, [field], Button(label, f"{verb}.save", picker_id), Button(label, verb, picker_id))
