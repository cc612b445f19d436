"""Counts wrong cards under races and kills, at a size too slow for CI: python -m tools.races."""

import argparse
import asyncio
import random
import tempfile
from pathlib import Path

from tests.support.fake_discord import FakeDiscord
from tests.support.fake_rest import Network
from tests.support.races import race


async def run(folder, database_url, **size):
    async with FakeDiscord() as discord:
        discord.network = Network(latency=(0.1, 0.3), edit_window=5, chance=random.Random(size["seed"]))
        return await race(discord, folder, database_url or f"sqlite:///{folder / 'races.db'}", **size)


def main():
    parser = argparse.ArgumentParser(prog="python -m tools.races", description=__doc__)
    parser.add_argument("--tables", type=int, default=6)
    parser.add_argument("--rounds", type=int, default=40)
    parser.add_argument("--kill-every", type=int, default=2, help="kill the bot in one of this many rounds")
    parser.add_argument("--seed", type=int, default=0, help="of the scenes, the pauses and the network")
    parser.add_argument("--database-url", help="an empty database; by default a temporary SQLite file")
    with tempfile.TemporaryDirectory(prefix="lastcall-races-") as folder:
        counts, faults = asyncio.run(run(Path(folder), **vars(parser.parse_args())))
    print(", ".join(f"{name.replace('_', ' ')} {count:,}" for name, count in counts.items()))
    if faults:
        raise SystemExit("\n".join(faults))


if __name__ == "__main__":
    main()
