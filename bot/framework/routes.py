"""Which cog's method answers each button, draws each live card, and follows each action."""

from collections.abc import Awaitable, Callable

from discord.ext import commands

from bot.framework.decorators import AfterActionRoute, EndingRoute, LiveRoute, PressRoute, routes_of
from bot.table.action_log import Consequence
from bot.table.context import Context, Draw, DrawEnding, Handler

AfterAction = Callable[[Context], Awaitable[list[Consequence] | None]]


class Routes:
    def __init__(self) -> None:
        self.presses: dict[str, tuple[PressRoute, Handler]] = {}
        self.endings: dict[str, DrawEnding] = {}
        self._live: dict[Draw, LiveRoute] = {}
        self._after_action: dict[AfterAction, AfterActionRoute] = {}

    def add(self, cog: commands.Cog) -> None:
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
