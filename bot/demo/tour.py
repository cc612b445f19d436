"""The welcome card, and where its buttons lead. Each uses the commands that a person would."""

from dataclasses import dataclass
from typing import Any

from simcord import ChannelHandle, MemberActor

from bot import i18n
from bot.demo.tables import PICKERS, Tables
from bot.framework.client import LastCall
from bot.framework.render import Renderer
from bot.phrases import phrase
from bot.ui.cards import Button, Card, Press, in_phone_rows, notice
from bot.ui.formatting import small


@dataclass(frozen=True)
class View:
    """Which channel the visitor sees, and as whom."""

    channel: ChannelHandle
    viewer: MemberActor


class Tour:
    def __init__(self, bot: LastCall, tables: Tables, game: str) -> None:
        self.tables, self._bot = tables, bot
        self._game = bot.dispatcher.games[game]
        self._welcomes: dict[str, Any] = {}  # Each game's newest welcome message.
        self._steps = {
            "demo.welcome": self.welcome,
            "demo.roll": self._first_roll,
            "demo.encounter": self._encounter,
            "demo.scene": self._scene,
            "demo.create": self._creation,
            "demo.replay": self._replay,
        }

    def handles(self, custom_id: str) -> bool:
        return Press.is_id(custom_id) and Press.parse(custom_id).verb in self._steps

    async def press(self, custom_id: str, viewer: MemberActor) -> View:
        press = Press.parse(custom_id)
        self._game = self._bot.dispatcher.games[press.arg]
        return await self._steps[press.verb](viewer)

    async def welcome(self, viewer: MemberActor) -> View:
        """Go to the game's practice table, and bring its welcome down to the end."""
        channel = await self.tables.practice(self._game)
        if earlier := self._welcomes.pop(self._game.key, None):
            await earlier.delete()
        self._welcomes[self._game.key] = await self._post(channel, self._welcome_card())
        return View(channel, viewer)

    async def _first_roll(self, viewer: MemberActor) -> View:
        channel = await self.tables.practice(self._game)
        player = viewer if viewer in self.tables.players else self.tables.players[0]
        await player.slash(channel, PICKERS[self._game.key])
        return View(channel, player)

    async def _encounter(self, _: MemberActor) -> View:
        channel, gm = await self.tables.practice(self._game), self.tables.gm
        cast = self.tables.words(phrase(f"demo-{self._game.key}-encounter"))
        title = cast.splitlines()[0].removeprefix("# ")
        await self._post(channel, notice(phrase("demo-hint-encounter")))
        await gm.slash(channel, "cast", file=("cast.txt", cast.encode()), encounter=title)
        return View(channel, gm)

    async def _scene(self, _: MemberActor) -> View:
        channel, gm = await self.tables.practice(self._game), self.tables.gm
        title = await self.tables.prepare_scene(self._game)
        await self._post(channel, notice(phrase("demo-hint-scene")))
        await gm.slash(channel, "cast", encounter=title)
        return View(channel, gm)

    async def _creation(self, _: MemberActor) -> View:
        channel, newcomer = await self.tables.practice(self._game), self.tables.newcomer
        await self._post(channel, notice(phrase("demo-hint-create")))
        await newcomer.slash(channel, "char create", where="here")
        return View(channel, newcomer)

    async def _replay(self, viewer: MemberActor) -> View:
        channel = await self.tables.sample(self._game)
        await viewer.slash(channel, "session replay")
        back = Button(phrase("demo-button-back"), "demo.welcome", arg=self._game.key, style="primary")
        await self._post(channel, Card(lines=[phrase("demo-hint-replay")], rows=[[back]]))
        return View(channel, viewer)

    def _welcome_card(self) -> Card:
        """A game gets the buttons for which it has the material."""
        key = self._game.key
        offered = {
            "roll": self._game.key in PICKERS,
            "encounter": i18n.has_message(f"demo-{key}-encounter"),
            "scene": i18n.has_message(f"demo-{key}-scene"),
            "create": True,
            "replay": i18n.has_message(f"demo-{key}-chat"),
        }
        steps = [
            Button(phrase(f"demo-button-{step}"), f"demo.{step}", arg=key, style="primary")
            for step, is_offered in offered.items()
            if is_offered
        ]
        other_games = [
            Button(phrase("demo-button-switch", game=phrase(f"choice-{other}")), "demo.welcome", arg=other)
            for other in self._bot.dispatcher.games
            if other != key
        ]
        lines = [phrase("demo-welcome"), small(phrase("demo-typing", ideas=phrase(f"demo-{key}-ideas")))]
        return Card(phrase(f"choice-{key}"), lines, [*in_phone_rows(steps), other_games], tone="good")

    async def _post(self, channel: ChannelHandle, card: Card) -> Any:
        rendered = Renderer(self._bot.dispatcher.outlets.symbols, self.tables.language).card(card)
        return await self._bot.get_partial_messageable(channel.id).send(**rendered.as_message())
