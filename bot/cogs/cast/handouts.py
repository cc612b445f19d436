"""Handouts: showing one from a cast, to everyone or to some, and reading those that were given."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

from bot import limits
from bot.cogs.cast import casts
from bot.cogs.cast.cards import encounter_card
from bot.cogs.cast.casts import Handout, Prepared
from bot.cogs.cast.events import HandoutHanded, HandoutShown, handout_card
from bot.errors import Refusal
from bot.framework.client import Cog
from bot.framework.decorators import press
from bot.phrases import phrase
from bot.storage.documents import LoadedOnDemand, Record, document
from bot.storage.transaction import Transaction
from bot.table import participants
from bot.table.announcements import publish
from bot.table.context import Context
from bot.table.documents import Character, Person
from bot.table.table import Table, names_of
from bot.ui.cards import Button, Card, Menu, Option
from bot.ui.formatting import small

_WHEN_LISTED = -3  # What they are loaded with: no id, and neither ARCHIVE nor NEVER_LOADED.


@document("handout-given")
@dataclass(frozen=True)
class Given(LoadedOnDemand):
    """A handout as it was shown, whatever becomes of the cast. Its owner is the GM who showed it."""

    name: str
    text: str = ""
    picture: int = 0
    readers: tuple[Person, ...] = ()  # With none, it is for everyone.
    private_thread: int = 0  # Where "everyone" was, if not at the whole table.

    def loaded_with(self, owner: int | None) -> int:
        return _WHEN_LISTED


async def given_to_caller(ctx: Context) -> list[Record[Given]]:
    """Newest first, and each once."""
    theirs = (record for record in reversed(await _all_given(ctx.tx)) if _may_read(ctx, record))
    distinct = {(each.value.name, each.value.text, each.value.picture): each for each in theirs}
    return list(distinct.values())


async def handed_to(table: Transaction, user_id: int) -> list[dict[str, str]]:
    """For their export: those that name them as a reader, without the other readers."""
    theirs = (each.value for each in await _all_given(table) if Person(user_id) in each.value.readers)
    return [{"campaign": str(table.scope), "name": each.name, "text": each.text} for each in theirs]


async def handouts_buttons(ctx: Context) -> list[Button]:
    return [Button(phrase("button-handouts"), "handout.list")] if await given_to_caller(ctx) else []


class Handouts(Cog):
    @press("cast.handout", reads=True, anywhere=True)
    async def preview(self, ctx: Context) -> None:
        record = await casts.pressed(ctx)
        handout = _with_key(record, "".join(ctx.press.values) or ctx.press.arg)
        card = handout_card(handout.name, handout.text, handout.picture)
        arg = f"{handout.key} {len(await _all_given(ctx.tx))}"
        showing = [
            Button(phrase("button-show-everyone"), "handout.show", record.id, arg, "primary"),
            Button(phrase("button-show-some"), "handout.whom", record.id, arg, "primary"),
        ]
        hint = phrase("handout-preview" if ctx.is_gm else "handout-needs-table")
        rows = [showing if ctx.is_gm else [], [Button(phrase("button-back"), "cast.show", record.id)]]
        ctx.reply_private(replace(card, lines=[*card.lines, small(hint)], rows=rows))

    @press("handout.show")
    async def show_everyone(self, ctx: Context) -> None:
        handout = (await _give(Table(ctx), [])).value
        publish(ctx, HandoutShown(name=handout.name, text=handout.text, picture=handout.picture))

    @press("handout.whom", reads=True)
    async def ask_whom(self, ctx: Context) -> None:
        table, arg = Table(ctx), ctx.press.arg
        record, handout = await _pressed_handout(table)
        if not (players := table.players):
            raise Refusal("nobody-seated")
        one = [
            Button(each.name, "handout.hand", record.id, f"{arg} {each.id}", "primary") for each in players
        ]
        options = [Option(each.name, str(each.id)) for each in players if len(players) > 1]
        several = Menu(phrase("handout-several"), "handout.hand", options, record.id, arg, most=limits.SEATS)
        back = Button(phrase("button-back"), "cast.handout", record.id, handout.key)
        pager = Button("", "handout.whom", record.id, arg)
        title = phrase("handout-title", name=handout.name)
        ctx.reply_private(Card(title, [phrase("handout-whom")], [several, [back]], choices=one, pager=pager))

    @press("handout.hand")
    async def show_some(self, ctx: Context) -> None:
        table = Table(ctx)
        ctx.require_gm()
        ids = ctx.press.values or ctx.press.arg.split()[2:]
        chosen = [each for each in table.players if str(each.id) in ids]
        if not chosen or len(chosen) < len(ids):
            raise Refusal("handout-reader-left")
        given = await _give(table, chosen)
        publish(ctx, HandoutHanded(text=phrase("deed-handed", who=names_of(chosen)), given=given.id), chosen)

    @press("handout.read", reads=True)
    async def read(self, ctx: Context) -> None:
        await _all_given(ctx.tx)
        if (record := ctx.tx.get(Given, ctx.press.record_id)) is None:
            raise Refusal("handout-taken-back")
        if not _may_read(ctx, record):
            raise Refusal("handout-not-yours")
        given = record.value
        card = handout_card(given.name, given.text, given.picture)
        ctx.reply_private(replace(card, rows=[await handouts_buttons(ctx)]))

    @press("handout.list", reads=True)
    async def show_list(self, ctx: Context) -> None:
        if not (given := await given_to_caller(ctx)):
            raise Refusal("handouts-none")
        choices = [Button(each.value.name, "handout.read", each.id) for each in given]
        title, pager = phrase("button-handouts"), Button("", "handout.list")
        ctx.reply_private(Card(title, [small(phrase("handouts-listed"))], choices=choices, pager=pager))


async def _all_given(tx: Transaction) -> list[Record[Given]]:
    await tx.load_with(_WHEN_LISTED)
    return tx.all(Given)


def _may_read(ctx: Context, record: Record[Given]) -> bool:
    given, caller = record.value, ctx.caller
    if caller.id == record.owner:
        return True
    if given.readers:
        return Person(caller.id) in given.readers
    return given.private_thread in (0, caller.channel_id)


def _with_key(record: Record[Prepared], key: str) -> Handout:
    for handout in record.value.encounter.handouts:
        if handout.key == key:
            return handout
    raise Refusal("cast-changed")


async def _pressed_handout(table: Table[Any]) -> tuple[Record[Prepared], Handout]:
    table.ctx.require_gm()
    record = await casts.pressed(table.ctx)
    return record, _with_key(record, table.ctx.press.arg.partition(" ")[0])


async def _give(table: Table[Any], readers: Sequence[Character[Any]]) -> Record[Given]:
    """The button tells how many had been given when it was drawn, so that a double tap gives one."""
    ctx = table.ctx
    record, handout = await _pressed_handout(table)
    people = tuple(Person(owner) for owner in dict.fromkeys(each.owner for each in readers) if owner)
    thread = participants.thread_of(ctx) if ctx.caller.in_private_thread else 0
    given = Given(handout.name, handout.text, handout.picture, people, thread)
    earlier = await _all_given(ctx.tx)
    if earlier and earlier[-1].value == given and ctx.press.arg.split()[1:2] != [str(len(earlier))]:
        raise Refusal("handout-shown-already")
    ctx.reply_private(encounter_card(ctx, record, phrase("handout-shown", name=handout.name)))
    return ctx.tx.add(given, owner=ctx.caller.id)
