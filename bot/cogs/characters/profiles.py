"""A character's profile: what is theirs in any game, apart from the sheet.

It travels with them, is exported and imported with them, and heads their sheet wherever that is shown.
A new field is a key in FIELDS, and its label `profile-<key>` in the locale files.
"""

import json
from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any

from bot import limits
from bot.cogs.characters import seating
from bot.errors import Refusal
from bot.framework.client import Cog
from bot.framework.decorators import press
from bot.phrases import Phrase, phrase
from bot.reading.files import Fields
from bot.storage.documents import document
from bot.table.announcements import publish
from bot.table.context import Context
from bot.table.documents import PORTRAIT, Character, Seat
from bot.table.events import Action
from bot.ui.cards import Button, Card, Field, Form, portrait

FIELDS: tuple[str, ...] = ()  # Five at most, which is what a form holds.


def read(file: Fields) -> dict[str, str]:
    profile = file.child("profile")
    return _checked({key: profile.text(key, "") for key in FIELDS})


def written_into(file: str, profile: Mapping[str, str]) -> str:
    if not profile:
        return file
    return json.dumps(json.loads(file) | {"profile": profile}, ensure_ascii=False, indent=2) + "\n"


def _checked(typed: Mapping[str, str]) -> dict[str, str]:
    return {key: text for key in FIELDS if (text := limits.note(typed.get(key)))}


def buttons(character: Character[Any]) -> list[Button]:
    return [Button(phrase("button-profile"), "profile.open", character.id)] if FIELDS else []


class Profiles(Cog):
    @press("profile.open", reads=True)
    async def open(self, ctx: Context) -> None:
        character = await pressed(ctx)
        profile = character.record.value.profile
        fields = [Field(key, phrase(f"profile-{key}"), profile.get(key, "")) for key in FIELDS]
        ctx.open(
            Form(character.name, fields, Button("", "profile.save", character.id), buttons(character)[0])
        )

    @press("profile.save")
    async def save(self, ctx: Context) -> None:
        """Its owner's change reaches the original too, and so every table that it goes to next."""
        character, profile = await pressed(ctx), _checked(ctx.press.fields)
        seat, is_own = character.record, character.owner == ctx.caller.id
        if profile == seat.value.written_profile:
            raise Refusal("nothing-changed")
        original = ctx.tx.get(Seat, seat.link, seat.owner) if is_own and seat.link else None
        for each in filter(None, (seat, original)):
            face = {PORTRAIT: str(each.value.portrait)} if each.value.portrait else {}
            each.value = replace(each.value, profile=profile | face)
        tell(ctx, character, phrase("deed-edited", who=character.name))


@document("profile-edit")
@dataclass(frozen=True, kw_only=True)
class ProfileEdit(Action):
    portrait: int = 0  # If that is what is new.

    def story(self) -> Card:
        return Card(lines=[self.text], picture=portrait(self.portrait, phrase("portrait")))


def tell(ctx: Context, character: Character[Any], text: Phrase, new_portrait: int = 0) -> None:
    """The table, if the character is at one."""
    edited = ProfileEdit(text=text, kind="rewording", portrait=new_portrait)
    if character.record.value.place == "home":
        ctx.reply_private(edited.story())
    else:
        publish(ctx, edited, [character])


async def pressed(ctx: Context) -> Character[Any]:
    character = await seating.pressed_sheet(ctx)
    require_right_to_edit(ctx, character)
    return character


def require_right_to_edit(ctx: Context, character: Character[Any]) -> None:
    if character.owner != ctx.caller.id and not ctx.is_gm:
        raise Refusal("not-yours", who=character.name)
