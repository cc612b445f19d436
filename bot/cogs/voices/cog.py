"""/say: a line in a character's voice."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, Self

from discord import app_commands

from bot import limits
from bot.cogs.cast import casts
from bot.cogs.cast.cards import encounter_card
from bot.cogs.voices.speech import Speech
from bot.errors import Refusal
from bot.framework.client import Cog
from bot.framework.decorators import command, press
from bot.framework.options import Completed, Suggestions
from bot.phrases import phrase
from bot.reading import names
from bot.reading.text import Typed
from bot.storage.documents import document
from bot.table.announcements import publish
from bot.table.context import Context
from bot.table.documents import Character, OfPlayer
from bot.table.private_text import is_near_private_text
from bot.table.table import Table
from bot.table.talkers import note_talkers
from bot.ui.cards import Button, Field, Form


@document("voice", undo="never")
@dataclass(frozen=True)
class Voice(OfPlayer):
    """Whom a GM last spoke as."""

    name: str  # Only an NPC's: a player's would outlast their erasure.
    character: int


@dataclass(frozen=True)
class Speaker:
    name: str
    portrait: int
    character: int = 0  # Someone in a cast has none.
    player: int | None = None

    @classmethod
    def of(cls, character: Character[Any]) -> Self:
        return cls(character.name, character.portrait, character.id, character.owner)


async def _speakers(table: Table[Any]) -> dict[str, Speaker]:
    """By name: all whom the caller can speak as."""
    speakers = {each.name: Speaker.of(each) for each in table.characters if table.controls(each)}
    cast = await casts.of_caller(table.ctx, table.game.key) if table.ctx.is_gm else []
    for role in (role for record in cast for role in record.value.encounter.roles):
        name = role.public_name
        known = speakers.get(name, Speaker(name, 0))
        if not (known.portrait or known.player):  # An NPC may have been given a face since it was seated.
            speakers[name] = Speaker(name, role.picture, known.character)
    return speakers


async def _suggested(ctx: Context, _: app_commands.Namespace) -> Suggestions:
    return [(name, name) for name in await _speakers(Table(ctx))]


SpeakerName = app_commands.Transform[str, Completed(_suggested)]


class Voices(Cog):
    @command("say")
    async def say(self, ctx: Context, text: str, who: SpeakerName | None = None) -> None:
        if who is None:
            who, text = _apart_from_speaker(text, await _speakers(Table(ctx)))
        await _say(ctx, text, who)

    @press("say.open", reads=True)
    async def ask_line(self, ctx: Context) -> None:
        """From the menu on an encounter's card."""
        role, record_id = await _pressed_role(ctx), ctx.press.record_id
        field = Field("text", phrase("say-form-label"), long=True, required=True)
        submit, opener = (Button(role.name, verb, record_id, role.key) for verb in ("say.save", "say.open"))
        ctx.open(Form(role.name, [field], submit, opener))

    @press("say.save")
    async def say_line(self, ctx: Context) -> None:
        await _say(ctx, ctx.press.fields["text"], (await _pressed_role(ctx)).public_name)
        ctx.reply_private(encounter_card(ctx, await casts.pressed(ctx)))


def _apart_from_speaker(text: str, speakers: dict[str, Speaker]) -> tuple[str | None, str]:
    """`Innkeeper: A room?` is the Innkeeper's line. The name may hold a colon."""
    for colon in reversed([*re.finditer("[:：﹕︰]", text[: 2 * limits.NAME])]):
        name, words = text[: colon.start()].strip(), text[colon.end() :]
        if names.exactly(name, [*speakers.items()], labels=False) or _is_short_for_one(name, speakers):
            return name, words
    return None, text


def _is_short_for_one(typed: str, speakers: Iterable[str]) -> bool:
    """Whole words from either end of a name: the Dave of Big Dave, the 阿伯 of 賣香腸的阿伯."""
    short = re.escape(Typed.of(typed).shape)
    at_either_end = re.compile(rf"^{short}(?![a-z0-9])|(?<![a-z0-9]){short}$")
    is_word = len(typed) > 1 and not typed.isdigit()
    return is_word and any(at_either_end.search(Typed.of(name).shape) for name in speakers)


async def _pressed_role(ctx: Context) -> casts.Role:
    ctx.require_gm()
    for role in (await casts.pressed(ctx)).value.encounter.roles:
        if role.key in (ctx.press.arg, *ctx.press.values):
            return role
    raise Refusal("cast-changed")


async def _say(ctx: Context, text: str, who: str | None) -> None:
    table, words = Table(ctx), limits.speech(text)
    if is_near_private_text(ctx, words):
        raise Refusal("say-near-private", words=words)
    speaker = await _gms_voice(table, who) if ctx.is_gm else Speaker.of(table.actor(who))
    speech = Speech(name=speaker.name, words=words, character=speaker.character, portrait=speaker.portrait)
    note_talkers(ctx, [] if speaker.character else [speaker.name])
    # Its subject is the person with whom it is erased. Were it the character, talk would count as play.
    publish(ctx, speech, also=[speaker.player or ctx.caller.id])


async def _gms_voice(table: Table[Any], who: str | None) -> Speaker:
    """The one named, who then stays their voice."""
    tx, gm_id, speakers = table.tx, table.ctx.caller.id, await _speakers(table)
    if who is None:
        last = tx.owned(Voice, gm_id)
        return _same_as_before(table, last[0].value, speakers) if last else _own_character(table)
    speaker = (
        Speaker.of(table.named(who)) if who.strip().startswith("<@") else names.find(who, [*speakers.items()])
    )
    tx.put(Voice("" if speaker.player else speaker.name, speaker.character), owner=gm_id)
    return speaker


def _same_as_before(table: Table[Any], voice: Voice, speakers: dict[str, Speaker]) -> Speaker:
    """They may since have been renamed, brought in or sent away."""
    seated = table.get(voice.character)
    if (speaker := speakers.get(seated.name if seated else voice.name)) is None:
        raise Refusal("say-as-whom")
    return speaker


def _own_character(table: Table[Any]) -> Speaker:
    if (character := table.active(table.ctx.caller.id)) is None:
        raise Refusal("say-as-whom")
    return Speaker.of(character)
