"""A character that is already here: showing, exporting, adjusting, leaving and deleting."""

from dataclasses import replace
from typing import Any, Literal

from discord import app_commands

from bot import names
from bot.errors import Refusal
from bot.framework.client import Cog
from bot.framework.decorators import command, press
from bot.framework.options import Anyone, Completed, Playable, Suggestions
from bot.phrases import say
from bot.play import exports, seating
from bot.play.announcements import deed, publish
from bot.play.context import Call
from bot.play.documents import Character, Departed, Seat
from bot.play.events import Deed, record
from bot.play.table import Table, by_name
from bot.rules.text import read_change
from bot.ui.cards import Button, Card, Offer, notice


async def _own(call: Call, _: app_commands.Namespace) -> Suggestions:
    return [(character.name, character.name) for character in await seating.own_characters(call)]


async def _readable(call: Call, options: app_commands.Namespace) -> Suggestions:
    if call.tx.campaign is None:
        return await _own(call, options)
    table = Table(call)
    return [(character.name, character.name) for character in table.characters if table.sees(character)]


async def _traits(call: Call, options: app_commands.Namespace) -> Suggestions:
    table = Table(call)
    character = table.subject(options.who)
    return table.game.traits(character.sheet) if table.sees(character) else []


Own = app_commands.Transform[str, Completed(_own)]
Readable = app_commands.Transform[str, Completed(_readable)]
TheirTrait = app_commands.Transform[str, Completed(_traits)]


class Characters(Cog):
    @command("char show", reads=True)
    async def show(self, call: Call, who: Readable | None = None) -> None:
        call.whisper(sheet_card(call, await seating.find_sheet(call, who)))

    @press("char.show", reads=True)
    async def show_pressed(self, call: Call) -> None:
        call.whisper(sheet_card(call, await seating.pressed_sheet(call)))

    @command("char export", reads=True)
    async def export(self, call: Call, who: Readable | None = None) -> None:
        character = await seating.find_sheet(call, who)
        _require_sight(call, character)
        call.whisper(
            Card(character.name, [say("char-exported")], files=exports.character_files(call, character))
        )

    @command("char status")
    async def status(self, call: Call, who: Anyone, status: Literal["active", "out"]) -> None:
        table = Table(call)
        call.require_gm()
        character = table.named(who)
        _adjust(call, character, table.game.set_out(call, character.sheet, status == "out"), shown=True)

    @command("trait")
    async def trait(
        self, call: Call, who: Anyone, trait: TheirTrait, change: str, full: bool = False
    ) -> None:
        table = Table(call)
        call.require_gm()
        character = table.named(who)
        _adjust(call, character, table.game.adjust(call, character.sheet, trait, read_change(change), full))

    @command("char leave")
    async def leave(self, call: Call, who: Playable | None = None) -> None:
        character = Table(call).actor(who)
        seat = character.record
        if character.npc:
            seat.remove()
        else:
            by_choice = character.owner == call.caller.id
            seat.value = replace(seat.value, place="away", admitted=by_choice, removed=not by_choice)
        publish(
            call,
            Deed(
                text=say("deed-npc-left" if character.npc else "deed-left", who=character.name), kind="setup"
            ),
        )

    @command("char delete", reads=True)
    async def delete(self, call: Call, name: Own) -> None:
        character = names.find(name, by_name(await seating.own_characters(call)))
        confirm = Button(say("button-confirm"), "char.delete", character.id, style="danger")
        raise Offer("delete-confirm", [confirm], who=character.name)

    @press("char.delete")
    async def delete_confirmed(self, call: Call) -> None:
        character = await seating.pressed_sheet(call)
        if character.owner != call.caller.id:
            raise Refusal("not-yours", who=character.name)
        was_here, link = character.record.value.place == "seated", character.record.link
        if link is not None:
            await call.tx.load_linked(link)
        for document in [
            r for r in call.tx.loaded(object) if r is character.record or (link and r.link == link)
        ]:
            if isinstance(document.value, Seat) and document.value.place != "home":
                call.tx.add(Departed(document.value.sheet.name), scope=document.scope, owner=call.caller.id)
            document.undo = "never"
            document.remove()
        deleted = Deed(text=say("deed-deleted", who=character.name), kind="setup")
        call.whisper(notice(deleted.text))
        if was_here:
            publish(call, deleted, state="final")
        else:
            record(call, deleted, state="note", scope=call.caller.id)


def sheet_card(call: Call, character: Character[Any]) -> Card:
    _require_sight(call, character)
    editable = character.owner == call.caller.id or call.is_gm
    return Card(
        character.name,
        seating.game_of(call, character).sheet_lines(call, character),
        [[Button(say("button-edit"), "edit.open", character.id)] if editable else []],
        pager=Button("", "char.show", character.id),
    )


def _require_sight(call: Call, character: Character[Any]) -> None:
    if character.npc and not call.is_gm:
        raise Refusal("npc-hidden", who=character.name)


def _adjust(call: Call, character: Character[Any], sheet: Any, *, shown: bool = False) -> None:
    if sheet == character.sheet:
        raise Refusal("nothing-changed")
    character.save(sheet)
    deed(call, say("deed-status" if shown else "deed-adjusted", who=character.name), [character])
