"""Ask for a roll: a GM's private picker, which fills in what the game's `ask` command would be given."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, Generic, TypeVar

from bot import limits
from bot.cogs.requests import roll_requests
from bot.errors import Refusal
from bot.framework.client import Cog
from bot.framework.decorators import press
from bot.phrases import Text, phrase
from bot.storage.documents import Record, document
from bot.table import pickers
from bot.table.context import Context
from bot.table.documents import Character, OfPlayer, S
from bot.table.table import Table, names_of
from bot.ui.cards import Button, Card, Field, Form, Menu, Option, in_phone_rows
from bot.ui.formatting import note_line

Kind = TypeVar("Kind", bound=str)


@dataclass(frozen=True)
class Terms:
    difficulty: int
    note: str | None = None
    secret: bool = False


@dataclass(frozen=True)
class Asking(Generic[S, Kind]):
    """How a game's GM asks."""

    difficulties: Sequence[int]
    usual_difficulty: int
    kinds: Mapping[Kind, Text]  # What can be asked for, each with the label of the button that asks.
    ask: Callable[[Table[S], Sequence[Character[S]], Terms, Kind], None]


@document("request.draft", undo="never")
@dataclass(frozen=True)
class RequestDraft(OfPlayer):
    """Asking uses it up, so that a double tap asks once."""

    terms: Terms
    who: tuple[int, ...] = ()  # With nobody, those whom the command asks when it names nobody.


class RequestPicker(Cog):
    @press("ask.open")
    async def open(self, ctx: Context) -> None:
        table = Table(ctx)
        ctx.require_gm()
        draft = RequestDraft(Terms(table.game[Asking].usual_difficulty))
        _show(table, pickers.open_own(ctx, draft))

    @press("ask.set")
    async def set(self, ctx: Context) -> None:
        """A menu, the switch for secrecy, or the note's form. With no setting, it turns the page."""
        table, pressed = Table(ctx), ctx.press
        record = _pressed(table)
        who, terms = record.value.who, record.value.terms
        match pressed.arg:
            case "who":
                who = tuple(map(int, pressed.ticked(_who_options(table, record.value))))
            case "difficulty":
                terms = replace(terms, difficulty=int(pressed.values[0]))
            case "secret" | "open":
                terms = replace(terms, secret=pressed.arg == "secret")
            case "note":
                terms = replace(terms, note=limits.note(pressed.fields.get("note")))
        record.value = RequestDraft(terms, who)
        _show(table, record)

    @press("ask.note", reads=True)
    async def open_note(self, ctx: Context) -> None:
        record = _pressed(Table(ctx))
        field, opener = (
            Field("note", phrase("what-note"), record.value.terms.note or ""),
            _note_button(record),
        )
        ctx.open(
            Form(phrase("button-ask-roll"), [field], replace(opener, verb="ask.set", arg="note"), opener)
        )

    @press("ask.send")
    async def send(self, ctx: Context) -> None:
        table = Table(ctx)
        record, asking = _pressed(table), table.game[Asking]
        if ctx.press.arg not in asking.kinds:
            raise Refusal("button-unknown")
        draft = record.value
        record.remove()
        asking.ask(table, _asked(table, draft), draft.terms, ctx.press.arg)


def _pressed(table: Table[Any]) -> Record[RequestDraft]:
    table.ctx.require_gm()
    return table.pressed(RequestDraft)


def _asked(table: Table[S], draft: RequestDraft) -> list[Character[S]]:
    return [table.require(id) for id in draft.who] or roll_requests.addressees(table, None)


def _who_options(table: Table[Any], draft: RequestDraft) -> list[Option]:
    return [Option(each.name, str(each.id), each.id in draft.who) for each in table.players]


def _note_button(record: Record[RequestDraft]) -> Button:
    return Button(phrase("button-add-note"), "ask.note", record.id)


def _show(table: Table[Any], record: Record[RequestDraft]) -> None:
    asking, terms, who = table.game[Asking], record.value.terms, _who_options(table, record.value)
    levels = [
        Option(phrase("difficulty", difficulty=n), str(n), n == terms.difficulty) for n in asking.difficulties
    ]
    secrecy = "open" if terms.secret else "secret"
    lines = [
        phrase("ask-whom", who=names_of(_asked(table, record.value))),
        note_line(terms.note or ""),
        phrase("request-secret") if terms.secret else None,
    ]
    rows: list[Sequence[Button] | Menu] = [
        Menu(phrase("ask-only-some"), "ask.set", who if len(who) > 1 else [], record.id, "who", 0, len(who)),
        Menu(phrase("what-difficulty"), "ask.set", levels, record.id, "difficulty"),
        [Button(phrase(f"button-make-{secrecy}"), "ask.set", record.id, secrecy), _note_button(record)],
    ]
    sends = [Button(label, "ask.send", record.id, kind, "primary") for kind, label in asking.kinds.items()]
    rows += in_phone_rows(sends)
    table.ctx.reply_private(
        Card(phrase("button-ask-roll"), lines, rows, pager=Button("", "ask.set", record.id))
    )
