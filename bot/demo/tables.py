"""The practice server: its people, and its channels, each set up when it is first visited."""

from collections.abc import Sequence
from typing import Any

from simcord import ChannelHandle, Env, MemberActor

from bot import i18n
from bot.cogs.cast.casts import NpcLines
from bot.cogs.cast.reading import read_cast
from bot.demo import drawings
from bot.i18n import Language
from bot.phrases import Text, phrase
from bot.table.game import Game

_PLAYERS = 3


# By game: the command that opens its picker, and the options of its `npc` command.
PICKERS = {"risus": "risus roll", "eotw": "eotw test"}
NPCS: dict[str, dict[str, Text]] = {
    "risus": {"name": phrase("demo-risus-npc"), "traits": phrase("demo-risus-npc-traits"), "count": 2},
    "eotw": {"name": phrase("demo-eotw-npc"), "stats": "3", "damage": 1, "limit": 3, "count": 2},
}


class Tables:
    def __init__(self, env: Env, language: Language) -> None:
        self.language, self._env = language, env
        self._guild = env.create_guild("Last Call")
        self.gm, *self.players = self._new_group()
        self.newcomer = self._new_member(phrase("demo-newcomer"))  # Has no character yet.
        self._practice: dict[str, ChannelHandle] = {}
        self._samples: dict[str, ChannelHandle] = {}

    def words(self, text: Text) -> str:
        return i18n.plain(text, self.language)

    async def practice(self, game: Game[Any]) -> ChannelHandle:
        """A campaign with three characters, and someone to attack."""
        if game.key not in self._practice:
            channel = await self._start(game, phrase("demo-channel"), self.gm, self.players)
            if game.key in NPCS:
                options = {
                    name: value if isinstance(value, int) else self.words(value)
                    for name, value in NPCS[game.key].items()
                }
                await self.gm.slash(channel, f"{game.key} npc", **options)
            self._practice[game.key] = channel
        return self._practice[game.key]

    async def sample(self, game: Game[Any]) -> ChannelHandle:
        """A finished session. Another group plays it, so that the visitor's characters are untouched."""
        if game.key not in self._samples:
            gm, *players = group = self._new_group()
            channel = await self._start(game, phrase("demo-sample-channel"), gm, players)
            await gm.slash(channel, "session start", title=self.words(phrase(f"demo-{game.key}-session")))
            for line in self.words(phrase(f"demo-{game.key}-chat")).splitlines():
                speaker, _, said = line.partition(": ")
                await group[int(speaker)].send(channel, said)
            await gm.slash(channel, "session end", recap=self.words(phrase(f"demo-{game.key}-recap")))
            self._samples[game.key] = channel
        return self._samples[game.key]

    async def prepare_scene(self, game: Game[Any]) -> str:
        """Put it in the GM's cast, with a face for each NPC and a map for its handout. Returns its title."""
        channel, cast = await self.practice(game), self.words(phrase(f"demo-{game.key}-scene"))
        (scene,) = read_cast(cast, game[NpcLines].read).encounters
        pictures = {role.name: drawings.face(role.name) for role in scene.roles}
        pictures |= {handout.name: drawings.sketch_map() for handout in scene.handouts}
        replies = [await self.gm.slash(channel, "cast", file=("cast.txt", cast.encode()))]
        for name, png in pictures.items():
            replies.append(await self.gm.slash(channel, "cast", picture=("drawn.png", png), **{"for": name}))
        for reply in filter(None, (each.response for each in replies)):  # The visitor did not ask for these.
            self._env.backend.delete_message(channel.id, reply.id)
        return scene.title

    async def _start(
        self, game: Game[Any], name: Text, gm: MemberActor, players: Sequence[MemberActor]
    ) -> ChannelHandle:
        channel = self._guild.create_text_channel(self.words(name))
        await self._env.settle()
        campaign = self.words(phrase("demo-campaign"))
        await gm.slash(channel, "campaign start", game=game.key, name=campaign, language=self.language)
        for number, player in enumerate(players, 1):
            sheet = self.words(phrase(f"demo-{game.key}-sheet-{number}"))
            await player.slash(channel, "char import", text=sheet)
            await player.slash(channel, "char edit", portrait=("face.png", drawings.face(sheet)))
        return channel

    def _new_group(self) -> list[MemberActor]:
        """A GM, and then the players."""
        players = [phrase("demo-player", number=number + 1) for number in range(_PLAYERS)]
        return [self._new_member(name) for name in (phrase("demo-gm"), *players)]

    def _new_member(self, name: Text) -> MemberActor:
        return self._guild.add_member(self._env.create_user(self.words(name)))
