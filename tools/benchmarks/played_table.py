"""One table, played through a running bot, and the CPU that the bot spends on it."""

import asyncio
import time
from pathlib import Path

from tests.support import payloads

_SHEETS = {
    "risus": "Name: {}\nSword 3, Running 5, Gossip 4, Haggling 3",
    "eotw": "Name: {}\nDexterity 3, Vitality 3, Logic 3, Willpower 2, Charisma 3, Empathy 2",
}
_PAUSE_SECONDS = 1  # On Discord's clock, between requests: nobody is then told to slow down.


class PlayedTable:
    def __init__(self, discord, process, game="risus"):
        self.discord, self.channel, self._process, self._game = discord, discord.channel(), process, game
        self.gm, *self.players = map(discord.user, ("Gus", "Amy", "Bob", "Cat", "Dan"))

    @classmethod
    async def opened(cls, discord, process, game="risus"):
        table = cls(discord, process, game)
        await table.do(table.gm, "campaign start", game=game, name="The Fort")
        for player in table.players:
            await table.seat(player)
        return table

    async def seat(self, player):
        await self.do(player, "char import", text=_SHEETS[self._game].format(player.name))

    async def send(self, user, what):
        self.discord.stop_clock(later=_PAUSE_SECONDS)
        return await self.discord.answer(await self.discord.send(user, self.channel, what))

    async def do(self, user, command, /, **options):
        return await self.send(user, payloads.command(command, options))

    def cpu(self):
        """The whole process's so far, in seconds. Linux numbers a process's CPU clock like this."""
        return time.clock_gettime(~self._process.pid << 3 | 2)

    async def until_idle(self):
        """Until the bot has done all that follows its answer: it sleeps, and awaits nothing from Discord."""
        before = None
        while before != (now := self.cpu()) or self.discord.in_flight or not self._is_asleep():
            before = now
            await asyncio.sleep(0.002)

    def _is_asleep(self):
        """On a busy machine, a thread that uses no CPU may only be waiting for a core, or for the disk."""
        threads = Path(f"/proc/{self._process.pid}/task").glob("*/stat")
        return all(thread.read_text().rpartition(") ")[2].startswith("S") for thread in threads)
