"""Runs `lastcall`, and prints the CPU time of each turn of its event loop, and of each hold of its writer,
that takes over 10 ms. The writer's is the whole process's, since SQLite works in a thread."""

import asyncio
import time

from bot.__main__ import main
from bot.storage.database import Database

_run_once, _write = asyncio.BaseEventLoop._run_once, Database._write


def _report(what, seconds):
    if seconds > 0.01:
        print(f"long {what}: {seconds * 1000:.0f}", flush=True)


def _timed_turn(loop):
    before = time.thread_time()
    _run_once(loop)
    _report("turn", time.thread_time() - before)


async def _timed_write(database, origin, work):
    before = time.process_time()
    try:
        return await _write(database, origin, work)
    finally:
        _report("write", time.process_time() - before)


if __name__ == "__main__":
    asyncio.BaseEventLoop._run_once, Database._write = _timed_turn, _timed_write
    main()
