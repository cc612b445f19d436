"""The decorators that make a cog's methods into commands, buttons and live cards, and their routes."""

import functools
from collections.abc import Awaitable, Callable, Hashable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from typing import Any, TypeVar

import discord
from cachetools import LRUCache
from discord.ext import commands

from bot.table.action_log import Consequence
from bot.table.context import Context, Draw, DrawEnding, Handler, LiveCards

F = TypeVar("F", bound=Callable[..., Any])
Method = Callable[..., Awaitable[None]]
OptionsTest = Callable[[Context, Mapping[str, object]], bool]
Choices = Callable[[Iterable[str]], Sequence[str]]  # From the keys of the bot's games.


@dataclass(frozen=True)
class CommandRoute:
    path: str
    reads: bool
    private_options: OptionsTest | None
    choices: Mapping[str, Choices]


@dataclass(frozen=True)
class PressRoute:
    verbs: Sequence[str]
    reads: bool
    anywhere: bool


@dataclass(frozen=True)
class LiveRoute:
    game: str | None


@dataclass(frozen=True)
class EndingRoute:
    topic: str


@dataclass(frozen=True)
class AfterActionRoute:
    game: str | None


Route = CommandRoute | PressRoute | LiveRoute | EndingRoute | AfterActionRoute


def command(
    path: str,
    *,
    reads: bool = False,
    private_options: OptionsTest | None = None,
    choices: Mapping[str, Choices] | None = None,
) -> Callable[[Method], Method]:
    """A slash command such as "risus roll", run in a transaction. The locale files describe it.

    One that only `reads` does not queue behind writers. Discord shows what was typed behind a public
    reply, so when `private_options` holds, the reply is private and the table's cards are posted apart.
    `choices` is for options whose choices are not known until the bot is built.
    """
    route = CommandRoute(path, reads, private_options, choices or {})

    def decorate(method: Method) -> Method:
        @functools.wraps(method)  # So that discord.py reads the options from the method's own signature.
        async def callback(
            cog: commands.Cog, interaction: discord.Interaction[Any], /, **options: Any
        ) -> None:
            handler = functools.partial(method, cog)
            await interaction.client.dispatcher.on_command(interaction, route, handler, options)

        vars(callback)["route"] = route
        return callback

    return decorate


def always(ctx: Context, options: Mapping[str, object]) -> bool:
    return True


def if_secret(ctx: Context, options: Mapping[str, object]) -> bool:
    return bool(options.get("secret"))


def each_game(games: Iterable[str]) -> list[str]:
    return list(games)


def press(*verbs: str, reads: bool = False, anywhere: bool = False) -> Callable[[F], F]:
    """Handles the buttons, menus and forms with these verbs. They work only in their own campaign's
    channel, while it lasts, unless `anywhere`."""
    return _routed(PressRoute(verbs, reads, anywhere))


def live(game: str | None = None) -> Callable[[F], F]:
    """Draws a card, with a key, for each thing of some kind that waits at the table. It may go only by
    the documents' present values, and by which thread the caller is in: its cards are reused."""
    return _routed(LiveRoute(game))


def ending(topic: str) -> Callable[[F], F]:
    """Draws a card whose key starts with that word once it no longer waits, in place of an action's card."""
    return _routed(EndingRoute(topic))


def after_action(game: str | None = None) -> Callable[[F], F]:
    """Runs after every action at a game's tables, undo included. It may return `Consequence`s."""
    return _routed(AfterActionRoute(game))


def _routed(route: Route) -> Callable[[F], F]:
    def decorate(method: F) -> F:
        vars(method)["route"] = route
        return method

    return decorate


def routes_of(cog: commands.Cog) -> Iterator[tuple[Route, Callable[..., Any]]]:
    """Each decorated method, inherited ones included, in the order written."""
    return ((route, getattr(cog, name)) for name, route in _routes_by_name(type(cog)).items())


@cache
def _routes_by_name(cls: type) -> dict[str, Route]:
    members = {name: member for base in reversed(cls.__mro__) for name, member in vars(base).items()}
    routes = {name: getattr(member, "route", None) for name, member in members.items()}
    return {name: route for name, route in routes.items() if isinstance(route, Route)}


AfterAction = Callable[[Context], Awaitable[list[Consequence] | None]]
_DRAWINGS_KEPT = 64


class Routes:
    """Which cog's method answers each button, draws each live card, and follows each action."""

    def __init__(self) -> None:
        self.presses: dict[str, tuple[PressRoute, Handler]] = {}
        self.endings: dict[str, DrawEnding] = {}
        self.last_drawn: LRUCache[Hashable, LiveCards] = LRUCache(_DRAWINGS_KEPT)
        self._live: dict[Draw, LiveRoute] = {}
        self._after_action: dict[AfterAction, AfterActionRoute] = {}

    def add(self, cog: commands.Cog) -> None:
        self.last_drawn.clear()
        for route, method in routes_of(cog):
            match route:
                case PressRoute():
                    if taken := self.presses.keys() & route.verbs:
                        raise ValueError(f"{method.__qualname__} wants a verb that is taken: {min(taken)}")
                    self.presses |= dict.fromkeys(route.verbs, (route, method))
                case LiveRoute():
                    self._live[method] = route
                case EndingRoute():
                    self.endings[route.topic] = method
                case AfterActionRoute():
                    self._after_action[method] = route

    def remove(self, cog: commands.Cog) -> None:
        self.last_drawn.clear()
        own = {method for _, method in routes_of(cog)}
        self.presses = {verb: found for verb, found in self.presses.items() if found[1] not in own}
        self.endings = {topic: method for topic, method in self.endings.items() if method not in own}
        for method in own:
            self._live.pop(method, None)
            self._after_action.pop(method, None)

    def live(self, game: str) -> list[Draw]:
        return [draw for draw, route in self._live.items() if route.game in (None, game)]

    def after_action(self, game: str) -> list[AfterAction]:
        return [hook for hook, route in self._after_action.items() if route.game in (None, game)]
