"""Carries an erasure through history, a short transaction at a time."""

import asyncio
import logging

from bot.errors import OperatorError
from bot.framework.dispatcher import Dispatcher
from bot.play.partial_erasure import others_part
from bot.storage import erasure
from bot.storage.transaction import Origin

log = logging.getLogger(__name__)

_PAUSE_SECONDS = 0.005  # Another process does not queue for SQLite's lock: it must find it free.


async def finish_erasure(dispatcher: Dispatcher, user_id: int) -> bool:
    """Returns False if the bot is stopping. The next start takes it up again."""
    dispatcher.keep_open_for_task()
    try:
        await dispatcher.database.note_erasures()  # First: a finished erasure leaves no trace to note.
    except OperatorError as error:
        log.warning("An erasure goes ahead, but a restore would undo it: %s", error)
    while not dispatcher.is_closing:
        batch = await dispatcher.database.write(
            Origin(), lambda tx: erasure.carry_on(tx, user_id, others_part)
        )
        for scope in batch.tables_behind:
            dispatcher.sender.wake(scope)
        if batch.finished:
            return True
        await asyncio.sleep(_PAUSE_SECONDS)
    return False


async def finish_interrupted_erasures(dispatcher: Dispatcher) -> None:
    async with dispatcher.database.reading() as connection:
        user_ids = await erasure.unfinished(connection)
    for user_id in user_ids:
        await finish_erasure(dispatcher, user_id)
