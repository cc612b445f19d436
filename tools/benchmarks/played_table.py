"""One table of 酒吧Risus, played through a running bot, and the CPU that the bot spends on it."""

import time

from tests.support import payloads

_SHEET = "Name: {}\nSword 3, Running 5, Gossip 4, Haggling 3"
_PAUSE_SECONDS = 1  # On Discord's clock, between requests: nobody is then told to slow down.


class PlayedTable:
    def __init__(self, discord, process):
        self.discord, self.channel, self._process = discord, discord.channel(), process
        self.gm, *self.players = map(discord.user, ("Gus", "Amy", "Bob", "Cat", "Dan"))

    @classmethod
    async def opened(cls, discord, process):
        table = cls(discord, process)
        await table.do(table.gm, "campaign start", game="risus", name="The Fort")
        for player in table.players:
            await table.seat(player)
        return table

    async def seat(self, player):
        await self.do(player, "char import", text=_SHEET.format(player.name))

    async def send(self, user, what):
        self.discord.stop_clock(later=_PAUSE_SECONDS)
        return await self.discord.answer(await self.discord.send(user, self.channel, what))

    async def do(self, user, command, /, **options):
        return await self.send(user, payloads.command(command, options))

    def cpu(self):
        """The whole process's so far, in seconds. Linux numbers a process's CPU clock like this."""
        return time.clock_gettime(~self._process.pid << 3 | 2)
