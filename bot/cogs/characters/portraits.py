"""A character's face. Its profile holds the id of a stored picture."""

from dataclasses import replace
from typing import Any

from bot.cogs.characters import profiles
from bot.errors import Refusal
from bot.framework.client import Cog
from bot.framework.decorators import press
from bot.phrases import phrase
from bot.storage import pictures
from bot.table.context import Context
from bot.table.documents import PORTRAIT, Character, Seat
from bot.ui.cards import Button
from bot.ui.pictures import PORTRAIT_SIDE, shrunk


def buttons(character: Character[Any]) -> list[Button]:
    remove = Button(phrase("button-remove-portrait"), "portrait.remove", character.id)
    return [remove] if character.portrait else []


async def upload(ctx: Context, character: Character[Any], data: bytes) -> None:
    """It may be a photo of its player, so it is theirs even if a GM uploads it."""
    profiles.require_right_to_edit(ctx, character)
    small = ctx.compute(shrunk, data, PORTRAIT_SIDE)
    await _set(
        ctx, character, await pictures.store(ctx.tx.connection, small, character.owner or ctx.caller.id)
    )
    profiles.tell(ctx, character, phrase("deed-portrait", who=character.name), character.portrait)


async def _set(ctx: Context, character: Character[Any], picture: int) -> None:
    """Its owner's choice reaches every table where it has sat, and a GM's only this one."""
    seats, link = [character.record], character.record.link
    if link and character.owner == ctx.caller.id:
        await ctx.tx.load_linked(link)
        seats = ctx.tx.linked(Seat, link)
    for seat in seats:
        profile = seat.value.written_profile | ({PORTRAIT: str(picture)} if picture else {})
        seat.value = replace(seat.value, profile=profile)


class Portraits(Cog):
    @press("portrait.remove")
    async def remove(self, ctx: Context) -> None:
        character = await profiles.pressed(ctx)
        if not character.portrait:
            raise Refusal("nothing-changed")
        await _set(ctx, character, 0)
        profiles.tell(ctx, character, phrase("deed-portrait-removed", who=character.name))
