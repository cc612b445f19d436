"""Kinds of command option: those with autocomplete, and attachments."""

from collections.abc import Awaitable, Callable, Iterable
from typing import Any, NamedTuple

import discord
from discord import app_commands

from bot import i18n, limits
from bot.errors import Refusal
from bot.framework.errors import FAILURES
from bot.framework.render import shorten
from bot.phrases import Phrase, Text, phrase
from bot.reading import names
from bot.table.context import Context
from bot.table.documents import Character
from bot.table.groups import counted, groups, one_of
from bot.table.participants import fight_here, fight_of
from bot.table.table import Table

Suggestions = Iterable[tuple[Text, str]]
Suggest = Callable[[Context, app_commands.Namespace], Awaitable[Suggestions]]

_MOST_CHOICES, _LONGEST_CHOICE = 25, 100


class Completed(app_commands.Transformer[Any]):
    """Text with suggestions. Any text can still arrive, so the command matches it again."""

    def __init__(self, suggest: Suggest, *, several: bool = False) -> None:
        self._suggest, self._several = suggest, several

    async def transform(self, interaction: discord.Interaction[Any], value: str, /) -> str:
        return value

    async def autocomplete(self, interaction: discord.Interaction[Any], value: Any, /) -> list[Any]:
        *earlier, typed = names.LIST_SEPARATOR.split(value) if self._several else [value]
        prefix, already_named = "".join(earlier), set(map(names.fold, earlier))

        async def choices(ctx: Context) -> list[app_commands.Choice[str]]:
            found = []
            for label, option in await self._suggest(ctx, interaction.namespace):
                name = i18n.plain(label, ctx.language)
                completed = prefix + option
                fits = names.fold(typed) in names.fold(name + option) and len(completed) <= _LONGEST_CHOICE
                if fits and names.fold(option) not in already_named:
                    shown = shorten(prefix + name, _LONGEST_CHOICE)
                    found.append(app_commands.Choice(name=shown, value=completed))
            return found[:_MOST_CHOICES]

        suggested: list[Any] = await interaction.client.dispatcher.on_autocomplete(interaction, choices)
        return suggested


class _Attached(app_commands.Transformer[Any]):
    """The dispatcher downloads it before the transaction opens, and passes the bytes."""

    def __init__(self, most_bytes: int, too_big: Phrase) -> None:
        self.most_bytes, self.too_big = most_bytes, too_big

    @property
    def type(self) -> discord.AppCommandOptionType:
        return discord.AppCommandOptionType.attachment

    async def transform(self, interaction: discord.Interaction[Any], value: Any, /) -> Any:
        return _Download(value, self)


class _Download(NamedTuple):
    attachment: discord.Attachment
    option: _Attached


async def downloaded(value: Any) -> Any:
    """An option's value; for an attachment, its bytes."""
    if not isinstance(value, _Download):
        return value
    attachment, option = value
    if attachment.size > option.most_bytes:
        raise Refusal.saying(option.too_big)
    try:
        return await attachment.read()
    except FAILURES:
        raise Refusal("file-not-fetched") from None


async def _everyone(ctx: Context, _: app_commands.Namespace) -> Suggestions:
    return [(character.name, character.name) for character in Table(ctx).characters]


async def _playable(ctx: Context, _: app_commands.Namespace) -> Suggestions:
    table = Table(ctx)
    return [(character.name, character.name) for character in table.characters if table.controls(character)]


def _names_and_groups(
    table: Table[Any], near: Character[Any] | None = None, label: Callable[[str, int], Text] = counted
) -> list[tuple[Text, str]]:
    """For an attack, where a group means those of it who are in the fight."""
    sizes = [(name, len(table.nearest(members, near))) for name, members in groups(table.characters)]
    numbered = [(label(name, size), name) for name, size in sizes if size > 1]
    return [*numbered, *((each.name, each.name) for each in table.characters)]


async def _targets(ctx: Context, options: app_commands.Namespace) -> Suggestions:
    """Only several attackers reach the whole of a group."""
    table = Table(ctx)
    try:
        attackers = table.group(options.who) if options.who else []
    except Refusal:  # `who` is half typed.
        attackers = []
    attacker = table.nearest(attackers)[0] if attackers else table.active(ctx.caller.id)
    rank = _target_ranks(table, attacker)
    suggestions = _names_and_groups(table, attacker, counted if len(attackers) > 1 else one_of)
    return sorted(suggestions, key=lambda suggestion: rank[suggestion[1]])


def _target_ranks(table: Table[Any], attacker: Character[Any] | None) -> dict[str, tuple[bool, ...]]:
    """By name: the attacker's enemies in this fight come first, then the rest of it, then everyone else."""
    ctx = table.ctx
    fight = (attacker and fight_of(ctx, attacker.id)) or fight_here(ctx)
    side = attacker.side if attacker else "npcs" if ctx.is_gm else "players"
    rank: dict[str, tuple[bool, ...]] = {
        each.name: (fight_of(ctx, each.id) is not fight, not table.is_standing(each), each.side == side)
        for each in table.characters
    }
    for name, members in groups(table.characters):
        rank.setdefault(name, min(rank[each.name] for each in members))
    return rank


async def _own_or_any(ctx: Context, options: app_commands.Namespace) -> Suggestions:
    return _names_and_groups(Table(ctx)) if ctx.is_gm else await _playable(ctx, options)


async def _party(ctx: Context, options: app_commands.Namespace) -> Suggestions:
    numbered = [(name, len(members)) for name, members in groups(Table(ctx).characters) if len(members) > 1]
    return [
        *([(phrase("whole-party"), "all")] if ctx.is_gm else []),
        *((counted(name, count), name) for name, count in numbered),
        *await _everyone(ctx, options),
    ]


Anyone = app_commands.Transform[str, Completed(_everyone)]
Targets = app_commands.Transform[str, Completed(_targets, several=True)]
SeveralPlayable = app_commands.Transform[str, Completed(_own_or_any, several=True)]
Playable = app_commands.Transform[str, Completed(_playable)]
Party = app_commands.Transform[str, Completed(_party, several=True)]
Upload = app_commands.Transform[
    bytes, _Attached(limits.FILE_BYTES, phrase("file-too-big", limit=limits.FILE_BYTES // 1024))
]
ArchiveUpload = app_commands.Transform[
    bytes, _Attached(limits.PICTURE_BYTES, phrase("file-too-big", limit=limits.PICTURE_BYTES // 1024))
]
PictureUpload = app_commands.Transform[
    bytes,
    _Attached(limits.PICTURE_BYTES, phrase("picture-too-big", limit=limits.PICTURE_BYTES // limits.MIB)),
]
