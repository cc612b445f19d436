import argparse
import asyncio
import os
import platform
import sqlite3
import tempfile
from pathlib import Path

from tools.benchmarks import erasure, floor, neighbor, odds, old, serving, storage
from tools.benchmarks.community import Communities

BENCHMARKS = {
    "storage": storage.transaction,
    "scale": serving.scale,
    "old": old.old_tables,
    "floor": floor.against_floor,
    "latency": serving.latency,
    "stall": serving.stall,
    "burst": serving.burst,
    "odds": odds.against_icepool,
    "memory": serving.memory,
    "neighbor": neighbor.heavy_commands,
    "erasure": erasure.long_history,
}


async def run(names, folder):
    communities = Communities(folder)
    for name in names:
        print(f"\n{name} (load average {os.getloadavg()[0]:.1f})", flush=True)
        for figure in await BENCHMARKS[name](communities):
            verdict = figure.target and f"{'met' if figure.met else 'MISSED'}: {figure.target}"
            print(f"  {figure.measure:<44}{figure.result:<36}{verdict}".rstrip(), flush=True)


def main():
    parser = argparse.ArgumentParser(prog="python -m tools.benchmarks", description="Linux only.")
    parser.add_argument("names", nargs="*", help=f"any of {', '.join(BENCHMARKS)}; all by default")
    names = parser.parse_args().names or list(BENCHMARKS)
    if unknown := set(names) - BENCHMARKS.keys():
        parser.error(f"no such benchmark: {', '.join(sorted(unknown))}")
    print(f"Python {platform.python_version()}, SQLite {sqlite3.sqlite_version}, {os.cpu_count()} cores")
    with tempfile.TemporaryDirectory(prefix="lastcall-benchmarks-") as folder:
        asyncio.run(run(names, Path(folder)))


if __name__ == "__main__":
    main()
