"""/char edit: filled-in forms, a section at a time."""

import zlib
from dataclasses import replace
from typing import Any, Literal

from bot.cogs.characters import Readable
from bot.errors import Refusal
from bot.framework.client import Cog
from bot.framework.decorators import command, press
from bot.framework.render import FIELD_LENGTH, split_lines
from bot.phrases import say
from bot.play import seating
from bot.play.announcements import publish
from bot.play.context import Call
from bot.play.documents import Character, Departed
from bot.play.events import Deed
from bot.play.game import Section
from bot.ui.cards import Button, Card, Field, Form, notice


class Editing(Cog):
    @command("char edit", reads=True)
    async def edit(self, call: Call, who: Readable | None = None) -> None:
        _open(call, await seating.find_sheet(call, who), "")

    @press("edit.open", reads=True)
    async def open(self, call: Call) -> None:
        _open(call, await seating.pressed_sheet(call), call.press.arg)

    @press("edit.save")
    async def save(self, call: Call) -> None:
        character = await seating.pressed_sheet(call)
        key, _, fingerprint = call.press.arg.partition(" ")
        section = _sections(call, character)[key]
        if fingerprint != _fingerprint(_fields(call, character, section)):
            raise Refusal("edit-stale", who=character.name)
        typed: dict[str, str] = {}
        for name, text in sorted(call.press.fields.items()):
            whole = name.partition(".")[0]
            typed[whole] = f"{typed[whole]}\n{text}" if whole in typed else text
        before = character.sheet
        after = section.apply(before, typed, character.owner == call.caller.id)
        if after == before:
            call.whisper(notice(say("nothing-changed")))
        else:
            await _save(call, character, after)


def _sections(call: Call, character: Character[Any]) -> dict[str, Section[Any]]:
    if character.owner != call.caller.id and not call.is_gm:
        raise Refusal("not-yours", who=character.name)
    return {section.key: section for section in seating.game_of(call, character).editing.sections}


def _fields(call: Call, character: Character[Any], section: Section[Any]) -> list[Field]:
    """A list too long for one box runs on into more."""
    return [
        replace(field, name=f"{field.name}.{part}" if part else field.name, value=text)
        for field in section.fields(character.sheet, call.language, character.owner == call.caller.id)
        for part, text in enumerate(split_lines(field.value.split("\n"), FIELD_LENGTH))
    ]


def _fingerprint(fields: list[Field]) -> str:
    """A form that was open while its section changed would put the old text back."""
    return f"{zlib.crc32(repr([field.value for field in fields]).encode()):x}"


def _open(call: Call, character: Character[Any], key: str) -> None:
    sections = _sections(call, character)
    openers = {each: Button(say(f"section-{each}"), "edit.open", character.id, each) for each in sections}
    if not key and len(sections) > 1:
        call.whisper(Card(character.name, [say("edit-which")], [list(openers.values())]))
        return
    key = key or next(iter(sections))
    fields = _fields(call, character, sections[key])
    submit = Button("", "edit.save", character.id, f"{key} {_fingerprint(fields)}")
    call.open(Form(character.name, fields, submit, openers[key]))


async def _save(call: Call, character: Character[Any], after: Any) -> None:
    game, before, seat = seating.game_of(call, character), character.sheet, character.record
    kind: Literal["play", "setup", "rewording"] = "rewording"
    if seat.value.place == "home":
        character.save(after)
        call.whisper(
            Card(after.name, game.sheet_lines(call, character), pager=Button("", "char.show", seat.id))
        )
        return
    if not game.editing.only_words_differ(before, after):
        kind = "play" if call.is_gm else "setup"
        if not call.is_gm:
            await _require_open_numbers(call, character, after)
    character.save(after)
    if seat.owner and after.name != before.name:
        call.tx.add(Departed(before.name), owner=seat.owner)
    if game.travel and seat.link and seat.owner == call.caller.id:
        original = call.tx.get(game.seat, seat.link, seat.owner)
        assert original is not None
        original.undo = "loose"  # It may be edited again from elsewhere, which must not block undo here.
        carried = game.travel.carry_edit(original.value.sheet, before, after)
        original.value = replace(original.value, sheet=game.travel.rested(carried))
    publish(call, Deed(text=say("deed-edited", who=character.name), kind=kind), [character])


async def _require_open_numbers(call: Call, character: Character[Any], after: Any) -> None:
    """A GM's change counts as play too: otherwise an edit could take it back."""
    for entry in await call.tx.history.involving(call.tx.scope, [character.id]):
        if not isinstance(entry.event, Deed) or entry.event.kind == "play":
            raise Refusal("edit-numbers-locked", who=character.name)
    if excesses := seating.game_of(call, character).editing.excesses(call, character.sheet, after):
        raise Refusal(excesses[0].key, **excesses[0].args)
