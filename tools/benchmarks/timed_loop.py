"""Runs `lastcall`, and prints the CPU time of each turn of its event loop that takes over 10 ms."""

import asyncio
import time

from bot.__main__ import main

_run_once = asyncio.BaseEventLoop._run_once


def _timed(loop):
    before = time.thread_time()
    _run_once(loop)
    if (milliseconds := (time.thread_time() - before) * 1000) > 10:
        print(f"long turn: {milliseconds:.0f}", flush=True)


if __name__ == "__main__":
    asyncio.BaseEventLoop._run_once = _timed
    main()
