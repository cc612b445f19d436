"""Pickers and questions keep their state in a document: it outlives a restart, and answering uses it up."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, TypeVar

from bot.errors import Refusal
from bot.phrases import phrase
from bot.storage.documents import Record
from bot.table.context import Context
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


T = TypeVar("T")
P = TypeVar("P", bound=OpenPicker)


def withdraw_own(ctx: Context, cls: type[T], *, but_newest: int = 0) -> None:
    """What the caller has left open: an answer to it would be late, and nobody else could give one."""
    own = ctx.tx.owned(cls, ctx.caller.id)
    for abandoned in own[: max(0, len(own) - but_newest)]:
        abandoned.remove()


def open_own(ctx: Context, pending: T, *, beside: int = 0) -> Record[T]:
    """In place of the caller's others of its class, or `beside` so many of the newest."""
    withdraw_own(ctx, type(pending), but_newest=beside)
    return ctx.tx.add(pending, owner=ctx.caller.id)


def open_picker(table: Table[Any], picker: P) -> Record[P]:
    withdraw_own(table.ctx, OpenPicker, but_newest=_KEPT_FOR_EACH_USER - 1)
    return table.tx.add(picker, owner=table.ctx.caller.id)


def pressed_question(table: Table[Any], cls: type[T], *, or_gm: bool = False) -> Record[T]:
    """Only whoever typed the words that it asks about knows what they meant."""
    record, ctx = table.pressed(cls), table.ctx
    if record.owner != ctx.caller.id and not (or_gm and ctx.is_gm):
        raise Refusal("line-not-yours")
    return record


def pressed_answer(ctx: Context, answers: Sequence[T]) -> T:
    """The button holds its place among them."""
    by_place = {str(place): answer for place, answer in enumerate(answers)}
    if ctx.press.arg not in by_place:
        raise Refusal("button-unknown")
    return by_place[ctx.press.arg]


def pressed_picker(table: Table[Any], cls: type[P]) -> tuple[Record[P], Character[Any]]:
    record = table.pressed(cls)
    return record, table.require_controlled(record.value.character)


def say_form(verb: str, picker_id: int, note: str) -> Form:
    """For the character's line. `verb` opens it, and `verb.save` is given its `note`."""
    label = phrase("button-say")
    field = Field("note", phrase("say-label"), note, phrase("say-hint"))
    return Form(label, [field], Button(label, f"{verb}.save", picker_id), Button(label, verb, picker_id))
