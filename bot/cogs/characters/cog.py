"""A character that is already here: showing, exporting, putting out, leaving and deleting."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any, Literal

from discord import app_commands

from bot.cogs.characters import exports, portraits, profiles, seating
from bot.cogs.characters.parts import Adjusting, SheetExtras
from bot.cogs.fights import lineups
from bot.errors import Refusal
from bot.framework.client import Cog
from bot.framework.decorators import command, press
from bot.framework.options import Anyone, Completed, SeveralPlayable, Suggestions
from bot.phrases import phrase
from bot.reading import names
from bot.table import groups
from bot.table.action_log import log_action
from bot.table.announcements import publish, publish_action
from bot.table.context import Context
from bot.table.documents import Character, Departed, Seat
from bot.table.events import Action
from bot.table.table import Table, by_name
from bot.ui.cards import Button, Card, Menu, NeedsConfirmation, notice, portrait


async def _own(ctx: Context, _: app_commands.Namespace) -> Suggestions:
    return [(character.name, character.name) for character in await seating.own_characters(ctx)]


async def _readable(ctx: Context, options: app_commands.Namespace) -> Suggestions:
    if ctx.tx.campaign is None:
        return await _own(ctx, options)
    table = Table(ctx)
    return [(character.name, character.name) for character in table.characters if table.sees(character)]


async def _exportable(ctx: Context, options: app_commands.Namespace) -> Suggestions:
    await ctx.reach_ended_campaign()
    has_ended = ctx.tx.campaign and ctx.tx.campaign.ended
    return dict.fromkeys([*await _readable(ctx, options), *(await _own(ctx, options) if has_ended else ())])


Own = app_commands.Transform[str, Completed(_own)]
Readable = app_commands.Transform[str, Completed(_readable)]
Exportable = app_commands.Transform[str, Completed(_exportable)]


class Characters(Cog):
    @command("char show", reads=True)
    async def show(self, ctx: Context, who: Readable | None = None) -> None:
        ctx.reply_private(sheet_card(ctx, await seating.find_sheet(ctx, who)))

    @press("char.show", reads=True)
    async def show_pressed(self, ctx: Context) -> None:
        """A card's Sheet button, and the sheet's own page turns."""
        ctx.reply_private(sheet_card(ctx, await seating.pressed_sheet(ctx)))

    @press("char.pick", reads=True)
    async def pick(self, ctx: Context) -> None:
        """Offer each sheet that the presser may read."""
        table = Table(ctx)
        sheets = [Button(each.name, "char.show", each.id) for each in table.characters if table.sees(each)]
        ctx.reply_private(Card(phrase("button-open-sheet"), choices=sheets, pager=Button("", "char.pick")))

    @command("char export", reads=True)
    async def export(self, ctx: Context, who: Exportable | None = None) -> None:
        character = await _sheet_to_export(ctx, who)
        _require_sight(ctx, character)
        files = exports.character_files(ctx, character, await exports.portraits_of(ctx, [character.record]))
        ctx.reply_private(Card(character.name, [phrase("char-exported")], files=files))

    @command("char status")
    async def status(self, ctx: Context, who: Anyone, status: Literal["active", "out"]) -> None:
        """A GM puts someone out, or brings them back."""
        table = Table(ctx)
        ctx.require_gm()
        character = table.named(who)
        sheet = table.game[Adjusting].set_out(ctx, character.sheet, status == "out")
        if sheet == character.sheet:
            raise Refusal("nothing-changed")
        character.save(sheet)
        publish_action(ctx, phrase("deed-status", who=character.name), [character])

    @command("char leave")
    async def leave(self, ctx: Context, who: SeveralPlayable | None = None) -> None:
        table = Table(ctx)
        leaving = [table.subject(None)] if who is None else table.group(who)
        for character in map(table.controlled, leaving):
            seat = character.record
            if character.npc:
                seat.remove()
            else:
                lineups.walk_out(table, character)
                by_choice = character.owner == ctx.caller.id
                seat.value = replace(seat.value, place="away", admitted=by_choice, removed=not by_choice)
        key = "deed-left" if len(leaving) == 1 and not leaving[0].npc else "deed-npc-left"
        publish(ctx, Action(text=phrase(key, who=groups.grouped_names(leaving)), kind="setup"))

    @command("char delete", reads=True)
    async def delete(self, ctx: Context, name: Own) -> None:
        """Ask for Confirm."""
        character = names.find(name, by_name(await seating.own_characters(ctx)))
        raise NeedsConfirmation(phrase("delete-confirm", who=character.name), "char.delete", character.id)

    @press("char.delete")
    async def delete_confirmed(self, ctx: Context) -> None:
        """Erase the character at every table. Its name stays, so that a new import does not heal it."""
        character = await seating.pressed_sheet(ctx)
        if character.owner != ctx.caller.id:
            raise Refusal("not-yours", who=character.name)
        was_here, link = character.record.value.place == "seated", character.record.link
        if link is not None:
            await ctx.tx.load_linked(link)
        copies_and_belongings = [
            r for r in ctx.tx.loaded(object) if r is character.record or (link and r.link == link)
        ]
        for document in copies_and_belongings:
            if isinstance(document.value, Seat) and document.value.place != "home":
                ctx.tx.add(Departed(document.value.sheet.name), scope=document.scope, owner=ctx.caller.id)
            document.erase()
        deleted = Action(text=phrase("deed-deleted", who=character.name), kind="setup")
        ctx.reply_private(notice(deleted.text))
        if was_here:
            publish(ctx, deleted, state="final")
        else:
            log_action(ctx, deleted, state="note", scope=ctx.caller.id)


def sheet_card(ctx: Context, character: Character[Any]) -> Card:
    _require_sight(ctx, character)
    game = seating.game_of(ctx, character)
    extras = game.extras(SheetExtras)
    rows: list[Sequence[Button] | Menu] = [*extras.menus(ctx, character)]
    if character.owner == ctx.caller.id or ctx.is_gm:
        if ctx.is_at_table and (table := Table(ctx)).get(character.id):
            rows.append(extras.actions(table, character))
        edit = Button(phrase("button-edit"), "edit.open", character.id)
        rows.append(
            [
                *extras.buttons(ctx, character),
                edit,
                *profiles.buttons(character),
                *portraits.buttons(character),
            ]
        )
    return Card(
        character.name,
        game.lines_of(ctx, character),
        rows,
        picture=portrait(character.portrait, character.name),
        pager=Button("", "char.show", character.id),
    )


async def _sheet_to_export(ctx: Context, who: str | None) -> Character[Any]:
    """Where a campaign has ended, its sheets come before those that the caller has elsewhere."""
    await ctx.reach_ended_campaign()
    if not (ctx.tx.campaign and ctx.tx.campaign.ended):
        return await seating.find_sheet(ctx, who)
    table, own = Table(ctx), await seating.own_characters(ctx)
    if who is None:
        played_here = [character for character in own if character.record.scope == ctx.tx.scope]
        return table.active(ctx.caller.id) or seating.only_one(played_here or own)
    seated = [character for character in table.characters if character.owner != ctx.caller.id]
    if exact := names.exactly(who, by_name(own)):
        return exact[0][1]
    return table.named(who) if who.strip().startswith("<@") else names.find(who, by_name(own + seated))


def _require_sight(ctx: Context, character: Character[Any]) -> None:
    if character.npc and not ctx.is_gm:
        raise Refusal("npc-hidden", who=character.name)
