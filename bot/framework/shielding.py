"""Stops waiting for a request to Discord without canceling it.

discord.py takes a lock while it sits out a global rate limit. If that request is canceled the lock is never
released, and no later one is sent. So whatever has a timeout, or may be canceled, makes its requests here.
"""

import asyncio
from collections.abc import Coroutine
from typing import Any, TypeVar

T = TypeVar("T")

_running: set[asyncio.Task[Any]] = set()  # The event loop keeps only weak references to them.


def start(request: Coroutine[Any, Any, T]) -> asyncio.Task[T]:
    task = asyncio.create_task(request)
    _running.add(task)
    task.add_done_callback(_forget)
    return task


async def result_of(task: asyncio.Task[T]) -> T:
    """Unlike `asyncio.shield`, it logs no error of a request that nobody waits for any more."""
    await asyncio.wait([task])
    return task.result()


async def shielded(request: Coroutine[Any, Any, T]) -> T:
    return await result_of(start(request))


def _forget(task: asyncio.Task[Any]) -> None:
    _running.discard(task)
    if not task.cancelled():
        task.exception()
