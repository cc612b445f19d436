"""Files for people to keep. Each holds only what its asker may see."""

import asyncio
import io
import json
import re
import zipfile
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from bot import i18n, names, snowflakes
from bot.i18n import Language
from bot.phrases import Text, joined, phrase
from bot.play.announcements import may_see, view_of
from bot.play.context import Context
from bot.play.documents import Character
from bot.play.events import LogEntry
from bot.play.table import Table, with_unique_names
from bot.rules import npc_marks
from bot.ui.cards import Card, File

_BATCH = 200
_PART_BYTES = 4_000_000  # Two files to a message, under Discord's 10 MiB.


def file_name(name: str, extension: str) -> str:
    stem = re.sub(r"[^\w#-]+", "_", name).strip("_")
    return f"{stem or 'character'}.{extension}"


def visible_sheet(ctx: Context, character: Character[Any]) -> Any:
    game = ctx.games[character.record.value.game]
    sheet = game.portability.pack(ctx, character) if game.portability else character.sheet
    return sheet if character.owner == ctx.caller.id else game.formats.without_secrets(sheet)


def character_files(ctx: Context, character: Character[Any]) -> list[File]:
    formats, sheet = ctx.games[character.record.value.game].formats, visible_sheet(ctx, character)
    file, text = formats.write_file(sheet), formats.write_text(sheet, ctx.language) + "\n"
    if character.npc:
        file, text = npc_marks.marked(file, text, ally=character.record.value.ally)
    return [
        File(file_name(character.name, "json"), file.encode()),
        File(file_name(character.name, "txt"), text.encode()),
    ]


def sheet_files(ctx: Context, characters: Sequence[Character[Any]]) -> list[File]:
    """A JSON file for each, under names that differ even where the file system ignores case."""
    stems = names.distinct(
        file_name(character.name, "json").removesuffix(".json").lower() for character in characters
    )
    return [
        File(f"characters/{stem}.json", character_files(ctx, character)[0].data)
        for stem, character in zip(stems, characters, strict=True)
    ]


def zipped(name: str, files: Iterable[File]) -> File:
    archive = io.BytesIO()
    with zipfile.ZipFile(archive, "w", zipfile.ZIP_DEFLATED) as writer:
        for file in files:
            writer.writestr(file.name, file.data)
    return File(name, archive.getvalue())


async def campaign_archives(table: Table[Any]) -> list[File]:
    first, *others = await log_files(table)
    sheets = sheet_files(table.ctx, with_unique_names(table.tx.all(table.game.seat)))
    parts = [
        ("campaign.zip", sheets + first),
        *((f"campaign-{n}.zip", part) for n, part in enumerate(others, 2)),
    ]
    return [await asyncio.to_thread(zipped, name, files) for name, files in parts]


async def log_files(table: Table[Any]) -> list[list[File]]:
    """The record as Markdown and as JSON Lines, in as many parts as uploads need."""
    ctx = table.ctx
    written: list[tuple[bytes, bytes]] = []
    cursor = 0
    # A batch at a time, so that other tables play on while a long record is written.
    while batch := await ctx.history.recent(ctx.tx.scope, _BATCH, before=cursor):
        cursor = batch[-1].number
        for entry in batch:
            if view := view_of(ctx, entry):
                line = json.dumps(
                    log_line(entry, view, ctx.language, whole=may_see(ctx, entry)), ensure_ascii=False
                )
                written.append((_markdown(entry, view, ctx.language).encode(), f"{line}\n".encode()))
    title = f"# {i18n.markdown(table.name, ctx.language)}\n\n".encode()
    return [
        [
            File(f"log{suffix}.md", title + b"".join(text for text, _ in part)),
            File(f"log{suffix}.jsonl", b"".join(line for _, line in part)),
        ]
        for number, part in enumerate(_parts(written[::-1]), 1)
        for suffix in [f"-{number}" if number > 1 else ""]
    ]


def _parts(written: list[tuple[bytes, bytes]]) -> Iterator[list[tuple[bytes, bytes]]]:
    start = size = 0
    for index, pair in enumerate(written):
        size += max(map(len, pair))
        if size > _PART_BYTES:
            yield written[start:index]
            start, size = index, max(map(len, pair))
    yield written[start:]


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


def _lines(view: Card) -> list[Text]:
    return [line for line in (view.title, *view.lines) if line]


def _markdown(entry: LogEntry, view: Card, language: Language) -> str:
    when = f"{snowflakes.time_of(entry.id):%Y-%m-%d %H:%M} UTC"
    heading = joined(
        when, entry.event.actor.name, phrase("mark-replaced") if entry.state == "replaced" else None
    )
    lines = [i18n.for_file(line, language) for line in _lines(view)]
    return f"### {i18n.markdown(heading, language)}\n\n" + "  \n".join(lines) + "\n\n"
