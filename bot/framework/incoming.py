"""Reads Discord's interactions and messages into a Caller and a Press."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import Any

import discord

from bot import i18n, limits
from bot.table.documents import Person
from bot.table.read_context import Caller
from bot.ui.cards import Press

_HIDDEN = "___hidden___"  # What Discord calls a channel that the bot cannot view.


def person_of(user: discord.abc.User) -> Person:
    return Person(user.id, limits.one_line(user.display_name))


def caller_of(interaction: discord.Interaction) -> Caller:
    name = getattr(interaction.channel, "name", None) or ""
    user_install_only = interaction.is_user_integration() and not interaction.is_guild_integration()
    return Caller(
        person=person_of(interaction.user),
        request_id=interaction.id,
        language=i18n.language_of(str(interaction.locale.value)),
        channel_id=interaction.channel_id or 0,
        parent_id=getattr(interaction.channel, "parent_id", 0),
        in_private_thread=_is_private_thread(interaction.channel),
        channel_name="" if name == _HIDDEN else name,
        guild_id=interaction.guild_id or 0,
        is_alone=interaction.context.dm_channel,
        server_installed=interaction.guild_id is not None and not user_install_only,
        bot_is_member=interaction.client.get_guild(interaction.guild_id or 0) is not None,
        bot_reads_history=interaction.app_permissions.read_message_history,
        manages_server=interaction.permissions.manage_guild,
    )


def author_of(message: discord.Message) -> Caller:
    """A message tells no locale, so its language is a guess from its script."""
    chinese = any("\u4e00" <= character <= "\u9fff" for character in message.content)
    return Caller(
        person=person_of(message.author),
        request_id=message.id,
        language="zh-TW" if chinese else "en",
        channel_id=message.channel.id,
        parent_id=getattr(message.channel, "parent_id", 0),
        in_private_thread=_is_private_thread(message.channel),
        guild_id=message.guild.id if message.guild else 0,
        is_alone=message.guild is None,  # The bot hears no DM but its own.
        server_installed=message.guild is not None,
        bot_is_member=message.guild is not None,
    )


def _is_private_thread(channel: object) -> bool:
    return isinstance(channel, discord.Thread) and channel.is_private()


def is_our_press(interaction: discord.Interaction) -> bool:
    """Any other button or form belongs to a `discord.ui.View` or `Modal`, which answers for itself."""
    if interaction.type is discord.InteractionType.component and interaction.message:
        return Press.is_id(interaction.custom_id or "") or bool(controls_on(interaction.message))
    return Press.is_id(interaction.custom_id or "")


def controls_on(message: discord.Message) -> list[Press]:
    """Its buttons and menus, as far as they are ours."""

    def within(components: Iterable[object]) -> Iterator[str]:
        for component in components:
            if custom_id := getattr(component, "custom_id", None):
                yield custom_id
            yield from within(getattr(component, "children", ()))

    return [Press.parse(custom_id) for custom_id in within(message.components) if Press.is_id(custom_id)]


def press_of(interaction: discord.Interaction) -> Press:
    data: Any = interaction.data
    fields = dict(_filled(data.get("components", [])))
    return replace(Press.parse(data["custom_id"]), values=data.get("values", ()), fields=fields)


def _filled(components: list[dict[str, Any]]) -> Iterator[tuple[str, str]]:
    for component in components:
        if "custom_id" in component:
            yield component["custom_id"], component.get("value") or ""
        yield from _filled(
            [component["component"]] if "component" in component else component.get("components", [])
        )


def mention_names(guild: discord.Guild | None, channel_id: int) -> dict[str, str]:
    """What each mention of a role or a channel shows. Besides the table's own, it names no channel that
    some of the table may be unable to see."""
    if guild is None or guild.default_role is None:  # A server that the bot is not in has no roles cached.
        return {}
    open_channels = (
        channel
        for channel in guild.channels
        if channel.id == channel_id or channel.permissions_for(guild.default_role).view_channel
    )
    roles = {role.mention: f"@{role.name.removeprefix('@')}" for role in guild.roles}
    return roles | {channel.mention: f"#{channel.name}" for channel in open_channels}
