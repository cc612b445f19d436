"""A table's log as Markdown and as JSON Lines, and sending any export that holds history."""

import io
import json
from collections.abc import AsyncIterable, AsyncIterator, Callable, Collection, Sequence
from datetime import date
from typing import Any

from bot import i18n, snowflakes
from bot.cogs.characters import exports
from bot.framework.jobs import Job
from bot.i18n import Language
from bot.phrases import Text, joined, phrase
from bot.table.announcements import may_see, tables_view, view_of
from bot.table.context import Context
from bot.table.events import LogEntry
from bot.table.once_public import Blanking
from bot.table.table import Table
from bot.ui.cards import Card, File


async def log_parts(
    table: Table[Any], entries: AsyncIterable[LogEntry], private_folder: str = ""
) -> AsyncIterator[list[File]]:
    """What the table saw, and apart from it what only the caller may see. Each part comes once it is full."""
    blanking = Blanking.at(table.tx)
    shared = _Log(table, "log", phrase("log-times"))
    private = _Log(table, f"{private_folder}private", phrase("log-private"))
    async for entry in entries:
        seen_by_all, own = tables_view(entry), view_of(table.ctx, entry)
        if seen_by_all:
            shared.add(entry, blanking.card(seen_by_all), whole=not entry.secret)
        if own and own != seen_by_all:
            private.add(entry, blanking.card(own), whole=may_see(table.ctx, entry))
        for log in (shared, private):
            if log.size >= exports.PART_BYTES:
                yield log.take_part()
    last = [log for log in (shared, private) if log.size or (log is shared and not log.parts)]
    if last and shared.size + private.size < exports.PART_BYTES:
        yield [file for log in last for file in log.take_part()]
    else:
        for log in last:
            yield log.take_part()


def log_line(entry: LogEntry, view: Card, language: Language, *, whole: bool) -> dict[str, Any]:
    return {
        "id": str(entry.id),
        "time": snowflakes.time_of(entry.id).isoformat(),
        "by": entry.event.actor.name,
        "state": entry.state,
        "secret": entry.secret,
        "dice": list(entry.dice) if whole else [],
        "text": [i18n.plain(line, language) for line in _lines(view)],
    }


class _Log:
    def __init__(self, table: Table[Any], name: str, preface: Text) -> None:
        self._title, self._name, self._preface = table.name, name, preface
        self._language = table.ctx.language
        self.parts = 0
        self._start_part()

    def _start_part(self) -> None:
        self._markdown, self._json_lines = io.BytesIO(), io.BytesIO()
        self._day: date | None = None

    @property
    def size(self) -> int:
        return max(self._markdown.tell(), self._json_lines.tell())

    def add(self, entry: LogEntry, view: Card, *, whole: bool) -> None:
        line = log_line(entry, view, self._language, whole=whole)
        self._json_lines.write(f"{json.dumps(line, ensure_ascii=False)}\n".encode())

        when = snowflakes.time_of(entry.id)
        if when.date() != self._day:
            self._day = when.date()
            self._markdown.write(f"## {self._day}\n\n".encode())
        replaced = phrase("mark-replaced") if entry.state == "replaced" else None
        lead = joined(phrase("bold", text=f"{when:%H:%M}"), entry.event.actor.name, replaced)
        self._markdown.write(self._paragraph([lead, *_lines(view)]))

    def take_part(self) -> list[File]:
        self.parts += 1
        title = f"# {i18n.markdown(self._title, self._language)}\n\n".encode()
        top = title + self._paragraph([self._preface])
        files = [
            File(exports.part_name(self._name, self.parts, "md"), top + self._markdown.getvalue()),
            File(exports.part_name(self._name, self.parts, "jsonl"), self._json_lines.getvalue()),
        ]
        self._start_part()
        return files

    def _paragraph(self, lines: list[Text]) -> bytes:
        written = [i18n.for_file(line, self._language) for line in lines]
        # Without a blank line after it, a note's quote would run on into the dice.
        text = "".join(line + ("\n\n" if line.startswith("> ") else "  \n") for line in written)
        return f"{text.rstrip()}\n\n".encode()


def _lines(view: Card) -> list[Text]:
    return [line for line in (view.title, *view.lines) if line]


Parts = Callable[[AsyncIterable[LogEntry]], AsyncIterator[Sequence[File]]]


def send_export(ctx: Context, caption: Text, scopes: Collection[int], parts: Parts) -> None:
    """`parts` turns the history of those scopes into the files of each message."""

    async def work(job: Job) -> None:
        async for files in parts(job.history(scopes)):
            await job.reply(Card(lines=[caption], files=files))

    ctx.run_job(work)
