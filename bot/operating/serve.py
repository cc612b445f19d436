"""Running the bot until it is told to stop."""

import asyncio
import gc
import logging
import signal
import sys
from contextlib import suppress

from bot.app import create_bot
from bot.config import Settings
from bot.framework.client import LastCall
from bot.operating import connecting, health
from bot.storage.errors import Unavailable


async def serve(settings: Settings, token: str) -> None:
    for handler in logging.getLogger().handlers:
        handler.addFilter(connecting.without_network_tracebacks)
    stop = asyncio.Event()
    for number in (signal.SIGTERM, signal.SIGINT):
        with suppress(NotImplementedError):  # Windows has no such handlers.
            asyncio.get_running_loop().add_signal_handler(number, stop.set)

    bot = create_bot(settings)
    running = asyncio.create_task(_run(bot, token))
    tasks = [running, asyncio.create_task(stop.wait())]
    if settings.health_file:
        tasks.append(asyncio.create_task(health.beat(settings.health_file, lambda: bot.is_connected)))
    try:
        await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
        if running.done():
            running.result()
    finally:
        await bot.close()  # This finishes the work in hand, but does not wake a wait to reconnect.
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)


async def _run(bot: LastCall, token: str) -> None:
    with connecting.explained():
        await bot.login(token)
        with suppress(Unavailable):
            async with bot.dispatcher.database.reading():
                pass  # This connection stays open, so `restore` and `copy` can tell that the bot runs.
        # What is loaded by now lives for good, and every full collection would pause to walk it again.
        gc.collect()
        gc.freeze()
        # By default it collects during most commands, and finds little. The middle generation is then
        # collected sooner, or a long replay would fill it, and one pause would last 60 ms.
        gc.set_threshold(10_000, 1, 50)
        # A command waits for the interpreter's lock dozens of times. While a thread writes a long replay,
        # each wait lasts this long, and by default 5 ms.
        sys.setswitchinterval(0.0002)
        await connecting.wait_for_turn(bot)
        try:
            await bot.connect()
        except AttributeError:
            if bot.ws is not None or bot.shard_count:
                raise
            # When its very first connection fails, discord.py tries to resume it.
            raise connecting.unreachable("its gateway did not answer") from None
