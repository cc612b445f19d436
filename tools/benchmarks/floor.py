"""The CPU of whole actions, against that of a discord.py bot that only answers."""

import sys
from functools import partial
from pathlib import Path

from tests.support.fake_discord import FakeDiscord
from tools.benchmarks import Figure
from tools.benchmarks.played_table import PlayedTable

_ROUNDS = 12
_TRAITS = ("Sword", "Running", "Gossip", "Haggling") * 2
_ENEMIES = 6  # With the four players, a fight of ten.
_FLOOR_BOT = [sys.executable, str(Path(__file__).with_name("floor_bot.py"))]


async def against_floor(communities):
    folder = communities.folder
    async with FakeDiscord() as discord, FakeDiscord() as floors_discord:
        process = await discord.run(folder, DATABASE_URL=f"sqlite:///{folder / 'floor.db'}")
        floor = PlayedTable(floors_discord, await floors_discord.run(folder, program=_FLOOR_BOT))
        await discord.connected()
        await floors_discord.connected()
        figures = []
        for measure, prepare, limit in _CASES:
            ours, least = await _costs(partial(prepare, discord, process), floor)
            result = f"{ours / least:.2f}× ({ours * 1000:.2f} against {least * 1000:.2f} ms)"
            figures.append(Figure(f"CPU of {measure}", result, f"at most {limit}×", ours / least <= limit))
        assert await process.stop() == 0
        assert " ERROR " not in process.output, process.output
    return figures


async def _costs(prepare, floor):
    """Of one action, and of one of the floor's answers.

    They take turns, so that whatever else the machine is doing weighs on both. Round 0 warms up.
    """
    ours = least = 0
    for round in range(_ROUNDS + 1):
        table, actions = await prepare()
        await table.until_idle()
        table_before, floor_before = table.cpu(), floor.cpu()
        await _one_by_one(table, actions)
        await _one_by_one(floor, [partial(_pump, floor, floor.gm, "Sword")] * len(actions))
        if round:
            ours += (table.cpu() - table_before) / len(actions) / _ROUNDS
            least += (floor.cpu() - floor_before) / len(actions) / _ROUNDS
    return ours, least


async def _one_by_one(table, actions):
    """In a burst, the card edits of several actions would collapse into one."""
    for action in actions:
        await action()
        await table.until_idle()


async def _pumps(discord, process):
    table = await PlayedTable.opened(discord, process)
    return table, [partial(_pump, table, player, trait) for trait in _TRAITS for player in table.players]


async def _pump(table, player, trait):
    assert trait in (await table.do(player, "pump", trait=trait, extra=1)).public


async def _rolls(discord, process):
    table = await PlayedTable.opened(discord, process)
    return table, [partial(_roll, table, player) for _ in _TRAITS for player in table.players]


async def _roll(table, player):
    assert player.name in (await table.do(player, "roll", dice="5b6>=4")).public


async def _risus_attacks(discord, process):
    """The enemies have a default defense, so each attack is rolled at once."""
    table = await PlayedTable.opened(discord, process)
    await table.do(table.gm, "risus npc", name="Ghoul", traits="Claws 4", count=_ENEMIES)
    for number in range(1, _ENEMIES + 1):
        await table.do(table.gm, "risus defense", who=f"Ghoul {number}", trait="Claws")
    await table.do(table.gm, "risus fight", action="start")
    return table, _attacks(table, "risus attack", trait="Running")


async def _eotw_attacks(discord, process):
    table = await PlayedTable.opened(discord, process, "eotw")
    await table.do(table.gm, "eotw npc", name="Ghoul", stats="3", count=_ENEMIES)
    await table.do(table.gm, "eotw fight", action="start")
    return table, _attacks(table, "eotw attack")


def _attacks(table, command, **options):
    """One by each player, so that every attack changes the board."""

    async def attack(player, target):
        rolled = await table.do(player, command, target=target, **options)
        assert target in rolled.public and not rolled.private, rolled.private

    return [partial(attack, player, f"Ghoul {n}") for n, player in enumerate(table.players, start=1)]


# What is measured, what sets up a table and lists a round's actions, and the ratio allowed.
_CASES = [
    ("/pump", _pumps, 4.5),
    ("/roll 5b6>=4", _rolls, 4.5),
    ("/risus attack in a fight of ten", _risus_attacks, 8),
    ("/eotw attack in a fight of ten", _eotw_attacks, 8),
]
