"""Tables where five press at once, over a slow Discord, while the bot is killed again and again."""

import asyncio
import random
import sys
from collections import Counter
from contextlib import asynccontextmanager, suppress
from pathlib import Path

from tests.support import payloads
from tests.support.card_audit import card_audit
from tests.support.process import PATIENCE
from tests.support.tables import Inspector

_NAMES = ("Ash", "Birch", "Cedar", "Dahlia", "Elm")
_TRAITS = "Sword 5, Running 4, Gossip 3, Haggling 3"


class KilledError(Exception):
    """The bot died before it answered."""


class KillableBot:
    """On shard 1 of 2, since shard 0 also registers the commands, which is most of a start."""

    def __init__(self, discord, parent):
        self.discord, self._parent, self.kills = discord, parent, 0

    async def kill(self):
        """SIGKILL, and wait for the next one to connect."""
        self.kills += 1
        logins = len(self.discord.logins)
        self._parent.stdin.write(b"again\n")
        await self.discord.until(lambda: len(self.discord.logins) > logins)
        await self.discord.connected(1)


@asynccontextmanager
async def killable_bot(discord, folder, database_url):
    discord.shards = 2
    forking = [sys.executable, Path(__file__).parent / "forking.py"]
    parent = await discord.run(folder, program=forking, DATABASE_URL=database_url, SHARD_COUNT=2, SHARD_IDS=1)
    try:
        await discord.connected(1)
        yield KillableBot(discord, parent)
    finally:
        parent.stdin.close()
        assert await parent.exited() == 0, parent.output
    assert " ERROR " not in parent.output, parent.output


class BusyTable:
    """A GM and five players, who press what they see. Being refused is part of playing."""

    def __init__(self, bot, chance, pace):
        self.bot, self.discord, self._chance, self._pace = bot, bot.discord, chance, pace
        self.channel, self.gm = self.discord.channel(shard=1), self.discord.user("Gus")
        self.players = {name: self.discord.user(name) for name in _NAMES}
        self.scenes = [self.volley, self.volley, self.new_round, self.request, self.departure, self.end_fight]
        self.erased = None  # The character whom the last scene erased.
        self.wrong = Counter()  # At the last check. A card that stays wrong is counted once.
        self._kills_seen = 0

    async def play(self, scene):
        """It stops at a kill, so that what the kill left is what is checked."""
        self._kills_seen, self.erased = self.bot.kills, None
        with suppress(KilledError):
            await scene()

    async def open(self):
        await self._do(self.gm, "campaign start", game="risus", name="The Fort")
        await self._do(self.gm, "risus npc", name="Ogre", traits="Club 5, Hide 5, Roar 5")
        await self._together(self._join(name) for name in _NAMES)

    async def volley(self):
        """An NPC attacks all five, who defend within a second or a second apart."""
        await self._do(self.gm, "risus attack", who="Ogre", trait="Club", target=", ".join(_NAMES))
        await self._all_answer("risus.defend", "risus.pick.defend", within=self._chance.choice([1, 5]))

    async def new_round(self):
        await self._do(self.gm, "risus fight", action="start")
        attacker = self._chance.choice(list(self.players.values()))

        async def attack():
            await self._pause(0.25)
            await self._do(attacker, "risus attack", target="Ogre", trait="Sword")

        await self._together([self._press(self.gm, "risus.next"), attack()])

    async def request(self):
        await self._do(self.gm, "risus ask", difficulty=2)
        await self._all_answer("risus.answer", "risus.pick.check", within=1)
        await self._do(self.gm, "undo")

    async def departure(self):
        """Someone who is awaited deletes their character, or all their data, from a DM."""
        self.erased = name = self._chance.choice(_NAMES)
        player = self.players[name]
        await self._join(name)
        await self._do(self.gm, "risus ask", difficulty=1, who=name)
        path, options = self._chance.choice([("me forget", {}), ("char delete", {"name": name})])
        asked, verb = (
            await self._send(player, payloads.command(path, options), player.dm),
            path.replace(" ", "."),
        )
        if payloads.button_for(asked.messages[0], verb):
            await self._send(player, payloads.press(asked.messages[0], verb), player.dm)

    async def end_fight(self):
        await self._do(self.gm, "risus fight", action="end")
        await self._together(self._join(name) for name in _NAMES)
        await self._do(self.gm, "risus rest", hours=24, who=", ".join([*_NAMES, "Ogre"]))

    async def _join(self, name):
        await self._do(self.players[name], "char import", text=f"Name: {name}\n{_TRAITS}")

    async def _all_answer(self, verb, picker_verb, within):
        async def answer(player):
            await self._pause(self._chance.uniform(0, within))
            opened = await self._press(player, verb)
            if opened and opened.messages and payloads.button_for(opened.messages[0], picker_verb):
                await self._send(player, payloads.press(opened.messages[0], picker_verb))

        await self._together(map(answer, self.players.values()))

    async def _together(self, actions):
        for outcome in await asyncio.gather(*actions, return_exceptions=True):
            if isinstance(outcome, Exception):
                raise outcome

    async def _pause(self, seconds):
        await asyncio.sleep(seconds * self._pace)

    async def _do(self, user, command, /, **options):
        return await self._send(user, payloads.command(command, options))

    async def _press(self, user, verb):
        shown = [each for each in self.discord.shown_in(self.channel) if payloads.button_for(each, verb)]
        return await self._send(user, payloads.press(shown[-1], verb)) if shown else None

    async def _send(self, user, what, channel=None):
        if self.bot.kills == self._kills_seen:
            exchange = await self.discord.send(user, channel or self.channel, what, shard=1)
            await self.discord.until(lambda: exchange.answered or self.bot.kills > self._kills_seen)
            if exchange.answered:
                return exchange
        raise KilledError


async def race(discord, folder, database_url, *, tables, rounds, kill_every, pace=1, seed=0):
    """In each round every table plays a scene, and once all is quiet its cards are checked.

    `pace` scales people's pauses. Returns the counts, and a description of each wrong card.
    """
    chance, counts, faults = random.Random(seed), Counter(), []
    database = Inspector(database_url)
    async with (
        killable_bot(discord, folder, database_url) as bot,
        card_audit(discord, database_url) as audit,
    ):
        busy = [BusyTable(bot, random.Random(chance.random()), pace) for _ in range(tables)]
        await asyncio.gather(*(table.open() for table in busy))
        for round in range(1, rounds + 1):
            playing = asyncio.gather(*(table.play(chance.choice(table.scenes)) for table in busy))
            if round % kill_every == 0:
                await asyncio.sleep(chance.uniform(0, 2) * pace)
                await bot.kill()
            await playing
            await _until_quiet(discord, database)
            for table in busy:
                shown, wrong = await audit.check(table.channel, table.erased)
                newly_wrong = Counter(wrong) - table.wrong
                table.wrong = Counter(wrong)
                counts.update(checks=1, cards=shown, wrong=newly_wrong.total())
                faults += [f"round {round}: {fault}" for fault in newly_wrong.elements()]
        counts.update(kills=bot.kills, interactions=len(discord.exchanges))
        counts.update(rate_limited=sum(request.status == 429 for request in discord.requests))
    await database.close()
    return counts, faults


async def _until_quiet(discord, database):
    """No table is behind, and Discord has heard nothing since that was last true."""
    heard = None
    async with asyncio.timeout(PATIENCE):
        while True:
            caught_up = not discord.in_flight and not await database.rows("SELECT 1 FROM card_changes")
            if caught_up and heard == len(discord.requests):
                return
            heard = len(discord.requests) if caught_up else None
            await asyncio.sleep(0.3)
