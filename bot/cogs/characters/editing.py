"""/char edit: filled-in forms, a section at a time."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Any, Literal

from bot.cogs.characters import keeping, portraits, profiles, seating
from bot.cogs.characters.cog import Readable
from bot.cogs.characters.parts import EditForms, Portability, Section
from bot.errors import Refusal
from bot.framework.client import Cog
from bot.framework.decorators import command, press
from bot.framework.options import PictureUpload
from bot.framework.render import FIELD_LENGTH, split_lines
from bot.phrases import phrase
from bot.table import admission
from bot.table.announcements import publish
from bot.table.context import Context
from bot.table.documents import Character, Departed
from bot.table.events import NOT_PLAY, Action
from bot.table.table import Table
from bot.ui.cards import Button, Card, Field, Form, fingerprint, notice


class Editing(Cog):
    @command("char edit")
    async def edit(
        self, ctx: Context, who: Readable | None = None, portrait: PictureUpload | None = None
    ) -> None:
        character = await seating.find_sheet(ctx, who)
        if portrait is None:
            _open(ctx, character, "")
        else:
            await portraits.upload(ctx, character, portrait)

    @press("edit.open", reads=True)
    async def open(self, ctx: Context) -> None:
        """Open a section's form, or ask which section."""
        _open(ctx, await seating.pressed_sheet(ctx), ctx.press.arg)

    @press("edit.save")
    async def save(self, ctx: Context) -> None:
        """Apply a submitted form."""
        character = await seating.pressed_sheet(ctx)
        key, _, as_opened = ctx.press.arg.partition(" ")
        section = _sections(ctx, character)[key]
        if as_opened != _fingerprint(_fields(ctx, character, section)):
            raise Refusal("edit-stale", who=character.name)
        before, boxes = character.sheet, tuple(sorted(ctx.press.fields.items()))
        after = ctx.compute(_edited, section, before, boxes, character.owner == ctx.caller.id)
        if after == before:
            ctx.reply_private(notice(phrase("nothing-changed")))
        else:
            await _save(ctx, character, after)


def _sections(ctx: Context, character: Character[Any]) -> dict[str, Section[Any]]:
    profiles.require_right_to_edit(ctx, character)
    return {section.key: section for section in seating.game_of(ctx, character)[EditForms].sections}


def _fields(ctx: Context, character: Character[Any], section: Section[Any]) -> list[Field]:
    """A list too long for one box runs on into more."""
    return [
        replace(field, name=f"{field.name}.{part}" if part else field.name, value=text)
        for field in section.fields(character.sheet, ctx.language, character.owner == ctx.caller.id)
        for part, text in enumerate(split_lines(field.value.split("\n"), FIELD_LENGTH))
    ]


def _edited(section: Section[Any], sheet: Any, boxes: Iterable[tuple[str, str]], by_owner: bool) -> Any:
    typed: dict[str, str] = {}
    for name, text in boxes:
        whole = name.partition(".")[0]
        typed[whole] = f"{typed[whole]}\n{text}" if whole in typed else text
    return section.apply(sheet, typed, by_owner)


def _fingerprint(fields: list[Field]) -> str:
    """A form that was open while its section changed would put the old text back."""
    return fingerprint(repr([field.value for field in fields]))


def _open(ctx: Context, character: Character[Any], key: str) -> None:
    sections = _sections(ctx, character)
    openers = {each: Button(phrase(f"section-{each}"), "edit.open", character.id, each) for each in sections}
    if not key and len(sections) > 1:
        ctx.reply_private(Card(character.name, [phrase("edit-which")], [list(openers.values())]))
        return
    key = key or next(iter(sections))
    fields = _fields(ctx, character, sections[key])
    submit = Button("", "edit.save", character.id, f"{key} {_fingerprint(fields)}")
    ctx.open(Form(character.name, fields, submit, openers[key]))


async def _save(ctx: Context, character: Character[Any], after: Any) -> None:
    game, before, seat = seating.game_of(ctx, character), character.sheet, character.record
    kind: Literal["play", "setup", "rewording"] = "rewording"
    if seat.value.place == "home":
        character.save(after)
        ctx.reply_private(
            Card(after.name, game.lines_of(ctx, character), pager=Button("", "char.show", seat.id))
        )
        return
    if not game[EditForms].only_words_differ(before, after):
        game[EditForms].require_unlocked(ctx, character, after)
        kind = "play" if ctx.is_gm else "setup"
        if not ctx.is_gm:
            await require_open_numbers(ctx, character, after)
    character.save(after)
    has_played = seat.value.admitted or seat.value.removed
    if seat.owner and has_played and after.name != before.name:
        ctx.tx.add(Departed(before.name), owner=seat.owner)
    if game.find(Portability) and seat.link and seat.owner == ctx.caller.id:
        original = ctx.tx.get(game.seat, seat.link, seat.owner)
        assert original is not None
        carried = game[Portability].carry_edit(original.value.sheet, before, after)
        original.value = replace(original.value, sheet=game[Portability].rested(carried))
    edited = phrase("deed-edited", who=character.name)
    if seat.value.place == "waiting" and not admission.objections(ctx, seat):
        seating.take_seat(Table(ctx), seat, "play" if kind == "play" else "setup")
    elif kind == "play" and seat.value.place == "seated" and seat.owner != ctx.caller.id:
        keeping.publish_with_offers(Table(ctx), edited, [character])
    else:
        publish(ctx, Action(text=edited, kind=kind), [character])


async def require_open_numbers(ctx: Context, character: Character[Any], after: Any) -> None:
    """A GM's change counts as play too: otherwise an edit could take it back."""
    editing = seating.game_of(ctx, character)[EditForms]
    async for entry in ctx.history.each_involving(ctx.tx.scope, character.id, without=NOT_PLAY):
        if not editing.allowed_in_play(ctx, character, after, entry.event):
            raise Refusal("edit-numbers-locked", who=character.name)
    if excesses := editing.excesses(ctx, character.sheet, after):
        raise Refusal.saying(excesses[0])
