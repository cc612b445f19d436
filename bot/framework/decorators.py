"""How a cog's methods become commands, buttons and live cards."""

import functools
from collections.abc import Awaitable, Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Any, TypeVar, cast

import discord
from discord import app_commands

from bot import i18n
from bot.phrases import phrase
from bot.play.context import Context
from bot.ui.cards import Card

F = TypeVar("F", bound=Callable[..., Any])


@dataclass(frozen=True)
class PressRoute:
    verbs: Sequence[str]
    reads: bool
    anywhere: bool


@dataclass(frozen=True)
class LiveRoute:
    game: str | None


@dataclass(frozen=True)
class AfterActionRoute:
    game: str


def command(path: str, *, reads: bool = False) -> Callable[[Callable[..., Awaitable[None]]], Any]:
    """A slash command such as "risus roll", run in a transaction and given the Context.

    One that only `reads` does not queue behind writers. Its descriptions come from the locale files.
    """

    def decorate(method: Callable[..., Awaitable[None]]) -> Any:
        @functools.wraps(method)
        async def callback(cog: Any, interaction: discord.Interaction[Any], /, **options: Any) -> None:
            await interaction.client.dispatcher.on_command(
                interaction, functools.partial(method, cog), options, reads
            )

        group, _, name = path.rpartition(" ")
        key = "command-" + path.replace(" ", "-")
        return app_commands.Command(
            name=name,
            description=_localized(key),
            callback=cast(Any, callback),
            auto_locale_strings=False,
            extras={"group": group, "key": key},
        )

    return decorate


def _routed(route: object) -> Callable[[F], F]:
    def decorate(method: F) -> F:
        method.route = route  # type: ignore[attr-defined]
        return method

    return decorate


def press(*verbs: str, reads: bool = False, anywhere: bool = False) -> Callable[[F], F]:
    """Handles the buttons, menus and forms with these verbs. They work only in their own campaign's
    channel, while it lasts, unless `anywhere`."""
    return _routed(PressRoute(verbs, reads, anywhere))


def live(game: str | None = None) -> Callable[[Callable[[Any, Context], Iterable[Card]]], Any]:
    """Draws a card, with a key, for each thing of some kind that waits at the table. See live_cards.py."""
    return _routed(LiveRoute(game))


def after_action(game: str) -> Callable[[F], F]:
    """Runs after every action at that game's tables, undo included."""
    return _routed(AfterActionRoute(game))


@functools.cache
def _localized(key: str) -> app_commands.locale_str:
    words = {language: i18n.plain(phrase(key), language) for language in i18n.LANGUAGES}
    return app_commands.locale_str(words.pop("en"), **words)


class Translator(app_commands.Translator):
    async def translate(
        self,
        string: app_commands.locale_str,
        locale: discord.Locale,
        context: app_commands.TranslationContextTypes,
    ) -> str | None:
        return string.extras.get(i18n.language_of(locale.value))


class Tree(app_commands.CommandTree[Any]):
    """Files each command under its group, so that several cogs can share /risus, and words its options."""

    def add_command(self, command: Any, /, **options: Any) -> None:
        key = command.extras["key"]
        descriptions, choices = {}, {}
        for option in command.parameters:
            own = f"{key}-option-{option.name}"
            descriptions[option.name] = _localized(own if i18n.has_message(own) else f"option-{option.name}")
            if values := self._choice_values(option):
                choices[option.name] = [
                    app_commands.Choice(name=_localized(f"choice-{value}"), value=value) for value in values
                ]
        app_commands.describe(**descriptions)(command)
        app_commands.choices(**choices)(command)
        if not (name := command.extras["group"]):
            super().add_command(command, **options)
            return
        if not isinstance(group := self.get_command(name), app_commands.Group):
            group = app_commands.Group(
                name=name, description=_localized(f"command-{name}"), auto_locale_strings=False
            )
            super().add_command(group)
        group.add_command(command)

    def _choice_values(self, option: app_commands.Parameter) -> Sequence[Any]:
        games = list(self.client.dispatcher.games)
        listed = [choice.value for choice in option.choices]
        return {"game": games, "topic": [*dict.fromkeys([*listed, *games])]}.get(option.name, listed)
