"""The health check: the bot keeps a file fresh while it is connected, and `lastcall health` looks at it."""

import asyncio
import logging
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from bot.errors import OperatorError

log = logging.getLogger(__name__)

_BEAT_SECONDS = 1
STALE_SECONDS = 30


async def beat(file: Path, is_connected: Callable[[], bool]) -> None:
    """Runs on the event loop, so that a bot which hangs goes stale too."""
    warned = False
    try:
        while True:
            try:
                _mark(file, healthy=is_connected())
            except OSError as error:
                if not warned:
                    log.warning("HEALTH_FILE cannot be written, so the health check will fail: %s", error)
                warned = True
            await asyncio.sleep(_BEAT_SECONDS)
    finally:
        with suppress(OSError):
            _mark(file, healthy=False)


def _mark(file: Path, *, healthy: bool) -> None:
    if healthy:
        file.touch()
    else:
        file.unlink(missing_ok=True)


def check(file: Path | None) -> None:
    if file is None:
        raise OperatorError("HEALTH_FILE is not set. Give the bot and this command the same one.")
    try:
        age = time.time() - file.stat().st_mtime
    except OSError:
        raise OperatorError("The bot is not connected to Discord.") from None
    if age > STALE_SECONDS:
        raise OperatorError(f"The bot has shown no sign of life for {age:.0f} seconds.")
