"""Sends an export that holds history, a part at a time, after the request's transaction."""

from collections.abc import AsyncIterable, AsyncIterator, Callable, Collection, Sequence

from bot.framework.jobs import Job
from bot.phrases import Text
from bot.play.context import Context
from bot.play.events import LogEntry
from bot.ui.cards import Card, File

Parts = Callable[[AsyncIterable[LogEntry]], AsyncIterator[Sequence[File]]]


def send_export(ctx: Context, caption: Text, scopes: Collection[int], parts: Parts) -> None:
    """`parts` turns the history of those scopes into the files of each message."""

    async def work(job: Job) -> None:
        async for files in parts(job.history(scopes)):
            await job.reply(Card(lines=[caption], files=files))

    ctx.run_job(work)
