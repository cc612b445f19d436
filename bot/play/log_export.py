"""A table's log as Markdown and as JSON Lines."""

import io
import json
from collections.abc import AsyncIterable, AsyncIterator
from datetime import date
from typing import Any

from bot import i18n, snowflakes
from bot.i18n import Language
from bot.phrases import Text, joined, phrase
from bot.play import exports
from bot.play.announcements import may_see, view_of
from bot.play.events import LogEntry
from bot.play.table import Table
from bot.ui.cards import Card, File


async def log_parts(table: Table[Any], entries: AsyncIterable[LogEntry]) -> AsyncIterator[list[File]]:
    """The caller's view of it, in as many parts as uploads need, each as soon as it is full."""
    part = _Part(table, 1)
    async for entry in entries:
        if view := view_of(table.ctx, entry):
            if part.is_full:
                yield part.files()
                part = _Part(table, part.number + 1)
            part.add(entry, view)
    yield part.files()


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


class _Part:
    def __init__(self, table: Table[Any], number: int) -> None:
        self.number = number
        self._title, self._ctx, self._language = table.name, table.ctx, table.ctx.language
        self._markdown, self._json_lines = io.BytesIO(), io.BytesIO()
        self._day: date | None = None
        self._holds_secrets = False

    @property
    def is_full(self) -> bool:
        return max(self._markdown.tell(), self._json_lines.tell()) >= exports.PART_BYTES

    def add(self, entry: LogEntry, view: Card) -> None:
        line = log_line(entry, view, self._language, whole=may_see(self._ctx, entry))
        self._json_lines.write(f"{json.dumps(line, ensure_ascii=False)}\n".encode())

        when, secrecy = snowflakes.time_of(entry.id), self._secrecy(entry)
        self._holds_secrets |= secrecy is not None
        if when.date() != self._day:
            self._day = when.date()
            self._markdown.write(f"## {self._day}\n\n".encode())
        replaced = phrase("mark-replaced") if entry.state == "replaced" else None
        lead = joined(phrase("bold", text=f"{when:%H:%M}"), entry.event.actor.name, secrecy, replaced)
        self._markdown.write(self._paragraph([lead, *_lines(view)]))

    def files(self) -> list[File]:
        warning = self._paragraph([phrase("log-holds-secrets")]) if self._holds_secrets else b""
        title = f"# {i18n.markdown(self._title, self._language)}\n\n".encode()
        top = title + warning + self._paragraph([phrase("log-times")])
        return [
            File(exports.part_name("log", self.number, "md"), top + self._markdown.getvalue()),
            File(exports.part_name("log", self.number, "jsonl"), self._json_lines.getvalue()),
        ]

    def _secrecy(self, entry: LogEntry) -> Text | None:
        """The mark for an action of which this reader sees more than the table did."""
        if entry.secret and may_see(self._ctx, entry):
            return phrase("bold", text=phrase("log-still-secret"))
        if entry.event.gm_effects and self._ctx.is_gm:
            return phrase("log-npc-changes")
        return None

    def _paragraph(self, lines: list[Text]) -> bytes:
        written = [i18n.for_file(line, self._language) for line in lines]
        # Without a blank line after it, a note's quote would run on into the dice.
        text = "".join(line + ("\n\n" if line.startswith("> ") else "  \n") for line in written)
        return f"{text.rstrip()}\n\n".encode()


def _lines(view: Card) -> list[Text]:
    return [line for line in (view.title, *view.lines) if line]
