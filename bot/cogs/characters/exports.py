"""Sheets as files, and what all exports share. Each holds only what its asker may see."""

import asyncio
import io
import re
import zipfile
from collections.abc import Iterable, Mapping, Sequence
from pathlib import PurePath
from typing import Any

from bot.cogs.characters import npc_marks, profiles
from bot.cogs.characters.parts import Formats, Portability
from bot.reading import names
from bot.storage import pictures
from bot.storage.documents import Record
from bot.table.context import Context
from bot.table.documents import Character, Seat
from bot.table.once_public import Blanking
from bot.ui.cards import File
from bot.ui.pictures import EXTENSION

Portraits = Mapping[int, bytes]  # By id.
PART_BYTES = 4_000_000  # Two files to a message, under Discord's 10 MiB.


def file_name(name: str, extension: str) -> str:
    stem = re.sub(r"[^\w#-]+", "_", name).strip("_")
    return f"{stem or 'character'}.{extension}"


async def portraits_of(ctx: Context, seats: Iterable[Record[Seat[Any]]]) -> Portraits:
    return await pictures.read(ctx.tx.connection, {seat.value.portrait for seat in seats})


def character_files(
    ctx: Context, character: Character[Any], portraits: Portraits, *, for_all: bool = False
) -> list[File]:
    """As the caller may see the sheet, or `for_all` as the table does."""
    game = ctx.games[character.record.value.game]
    formats = game[Formats]
    sheet = game[Portability].pack(ctx, character) if game.find(Portability) else character.sheet
    if for_all or character.owner != ctx.caller.id:
        # A replaced sheet may have in the open what its player has since made private on another.
        theirs = Blanking.at(ctx.tx, [character.id])
        sheet = formats.without_secrets(formats.made_private(sheet, lambda name: theirs.words(name) != name))
    file, text = formats.write_file(sheet), formats.write_text(sheet, ctx.language) + "\n"
    file = profiles.written_into(file, character.record.value.written_profile)
    if character.npc:
        file, text = npc_marks.marked(file, text, ally=character.record.value.ally)
    contents = {"json": file.encode(), "txt": text.encode(), EXTENSION: portraits.get(character.portrait)}
    return [File(file_name(character.name, extension), data) for extension, data in contents.items() if data]


async def sheet_files(
    ctx: Context,
    characters: Sequence[Character[Any]],
    portraits: Portraits,
    folder: str = "characters",
    *,
    for_all: bool = False,
) -> list[File]:
    """The files of each, under names that differ even where the file system ignores case."""
    stems = names.distinct(
        file_name(character.name, "json").removesuffix(".json").lower() for character in characters
    )
    files = []
    for stem, character in zip(stems, characters, strict=True):
        for file in character_files(ctx, character, portraits, for_all=for_all):
            files.append(File(f"{folder}/{stem}{PurePath(file.name).suffix}", file.data))
        await asyncio.sleep(0)  # A table may have a hundred, and other tables play on meanwhile.
    return files


async def zipped(name: str, files: Iterable[File]) -> File:
    def write() -> bytes:
        archive = io.BytesIO()
        with zipfile.ZipFile(archive, "w", zipfile.ZIP_DEFLATED) as writer:
            for file in files:
                writer.writestr(file.name, file.data)
        return archive.getvalue()

    return File(name, await asyncio.to_thread(write))


def part_name(stem: str, number: int, extension: str) -> str:
    return f"{stem}.{extension}" if number == 1 else f"{stem}-{number}.{extension}"
