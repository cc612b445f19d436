"""A whole /pump, in this checkout and in the first release, which is taken from git."""

import io
import itertools
import subprocess
import sys
import zipfile
from contextlib import AsyncExitStack
from pathlib import Path

from tests.support.fake_discord import FakeDiscord
from tools.benchmarks import Figure
from tools.benchmarks.played_table import PlayedTable

_RELEASE = "da945b6"
_ROUNDS = 20
_TRAITS = ("Sword", "Running", "Gossip", "Haggling") * 2
_CHECKOUT = Path(__file__).parents[2]


async def against_release(communities):
    released = communities.folder / "release"
    _extract_release(released)
    async with AsyncExitStack() as stack:
        tables = [
            await _table(await stack.enter_async_context(FakeDiscord()), source, communities.folder / name)
            for source, name in ((_CHECKOUT, "now.db"), (released, "then.db"))
        ]
        costs = dict.fromkeys(tables, 0)
        # They take turns, so that whatever else the machine is doing weighs on both. Round 0 warms up.
        for round, table in itertools.product(range(_ROUNDS + 1), tables):
            cost = await _pump_then_rest(table)
            if round:
                costs[table] += cost / _ROUNDS
    now, then = costs.values()
    result = f"{now / then:.2f}× ({now * 1000:.2f} against {then * 1000:.2f} ms)"
    return [Figure("CPU of /pump, against the release", result, "at most 1.2×", now / then <= 1.2)]


def _extract_release(folder):
    archive = subprocess.check_output(["git", "archive", "--format=zip", _RELEASE], cwd=_CHECKOUT)
    zipfile.ZipFile(io.BytesIO(archive)).extractall(folder)
    # Its one dependency that this checkout no longer has.
    subprocess.check_call([sys.executable, "-m", "pip", "install", "--quiet", "--target", folder, "d20<2"])


async def _table(discord, source, file):
    start = f"import sys; sys.path.insert(0, {str(source)!r}); from bot.__main__ import main; main()"
    process = await discord.run(
        file.parent, program=[sys.executable, "-c", start], DATABASE_URL=f"sqlite:///{file}"
    )
    await discord.connected()
    return await PlayedTable.opened(discord, process)


async def _pump_then_rest(table):
    """Returns the CPU of one pump."""
    pumps, before = list(itertools.product(_TRAITS, table.players)), table.cpu()
    for trait, player in pumps:
        pumped = await table.do(player, "pump", trait=trait, extra=1)
        assert "→" in str(pumped.messages)  # The release's cards are embeds, which `public` does not read.
    cost = (table.cpu() - before) / len(pumps)
    await table.do(table.gm, "risus rest", hours=24)
    return cost
