"""The command tree: it builds a slash command from each `@command`, described in every language."""

import functools
from collections.abc import Callable, Collection
from typing import Any

import discord
from discord import app_commands
from discord.ext import commands

from bot import i18n
from bot.framework.decorators import CommandRoute, routes_of
from bot.phrases import phrase

SlashCommand = app_commands.Command[Any, ..., None]


class Translator(app_commands.Translator):
    async def translate(
        self,
        string: app_commands.locale_str,
        locale: discord.Locale,
        context: app_commands.TranslationContextTypes,
    ) -> str | None:
        return string.extras.get(i18n.language_of(locale.value))


class Tree(app_commands.CommandTree[Any]):
    """Several cogs can share a group such as /risus, which a `GroupCog` would keep to itself."""

    def add_commands_of(self, cog: commands.Cog, games: Collection[str]) -> None:
        for route, callback in routes_of(cog):
            if isinstance(route, CommandRoute):
                group, _, name = route.path.rpartition(" ")
                parent = self._group(group) if group else self
                parent.add_command(_slash_command(name, route, callback, games))

    def remove_commands_of(self, cog: commands.Cog) -> None:
        for route, _ in routes_of(cog):
            if isinstance(route, CommandRoute):
                self._remove(*route.path.split())

    def _remove(self, name: str, subcommand: str | None = None) -> None:
        group = self.get_command(name)
        if subcommand and isinstance(group, app_commands.Group):
            group.remove_command(subcommand)
            if group.commands:
                return
        self.remove_command(name)

    def _group(self, name: str) -> app_commands.Group:
        if not isinstance(group := self.get_command(name), app_commands.Group):
            description = _localized(f"command-{name}")
            group = app_commands.Group(name=name, description=description, auto_locale_strings=False)
            self.add_command(group)
        return group


def _slash_command(
    name: str, route: CommandRoute, callback: Callable[..., Any], games: Collection[str]
) -> SlashCommand:
    key = "command-" + route.path.replace(" ", "-")
    command: SlashCommand = app_commands.Command(
        name=name, description=_localized(key), callback=callback, auto_locale_strings=False
    )
    descriptions, choices = {}, {}
    for option in command.parameters:
        shown = option.display_name
        descriptions[option.name] = _localized(f"{key}-option-{shown}", f"option-{shown}")
        declared = route.choices.get(option.name)
        if values := declared(games) if declared else [choice.value for choice in option.choices]:
            choices[option.name] = [
                app_commands.Choice(name=_localized(f"choice-{value}"), value=value) for value in values
            ]
    app_commands.describe(**descriptions)(command)
    app_commands.choices(**choices)(command)
    return command


@functools.cache
def _localized(*keys: str) -> app_commands.locale_str:
    """The first of these messages that there is."""
    key = next(filter(i18n.has_message, keys), None)
    if key is None:
        raise LookupError(
            f"A command lacks a description. Add the message {' or '.join(keys)} to a file in each of "
            + " and ".join(f"bot/locales/{language}/" for language in i18n.LANGUAGES)
        )
    words = {language: i18n.plain(phrase(key), language) for language in i18n.LANGUAGES}
    return app_commands.locale_str(words.pop("en"), **words)
