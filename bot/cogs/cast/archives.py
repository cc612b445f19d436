"""A cast with its pictures, as zips. Each holds the whole text, so they can be attached in any order."""

import io
import zipfile
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from urllib.parse import quote

from bot import limits
from bot.cogs.cast import casts
from bot.cogs.cast.casts import Prepared, Subject
from bot.cogs.characters import exports
from bot.errors import Refusal
from bot.framework.jobs import Job
from bot.phrases import phrase
from bot.reading import files
from bot.storage import pictures
from bot.storage.documents import Record
from bot.table.context import Context
from bot.ui.cards import Card, File
from bot.ui.pictures import EXTENSION, FULL_SIDE, PORTRAIT_SIDE, shrunk

_MOST_PICTURES = 100  # In one zip.


def _path(record: Record[Prepared], subject: Subject) -> str:
    """An NPC is the same person in every encounter. Only what a file's name cannot hold is escaped."""
    place = [record.value.encounter.title] if subject.kind == "handout" else []
    escaped = (
        "".join(each if each.isalnum() else quote(each, safe=" ").replace(".", "%2E") for each in name)
        for name in (*place, subject.name)
    )
    return f"{subject.kind}s/{'/'.join(escaped)}.{EXTENSION}"


def _batches(ids: Mapping[str, int], sizes: Mapping[int, int]) -> Iterator[dict[str, int]]:
    batch: dict[str, int] = {}
    for path, id in ids.items():
        if len(batch) == _MOST_PICTURES or sum(sizes[each] for each in batch.values()) > exports.PART_BYTES:
            yield batch
            batch = {}
        batch[path] = id
    if batch:
        yield batch


async def send(job: Job, records: Sequence[Record[Prepared]], sizes: Mapping[int, int]) -> None:
    """`sizes` are those of the pictures that exist."""
    ids = {
        _path(record, subject): id
        for record in records
        for subject, id in record.value.encounter.pictures.items()
        if id in sizes
    }
    for number, batch in enumerate(_batches(ids, sizes), 1):
        stored = await job.pictures(batch.values())
        held = [File(path, stored[id]) for path, id in batch.items() if id in stored]
        name = exports.part_name(f"cast-{records[0].value.game}", number, "zip")
        archive = await exports.zipped(name, [*casts.as_files(records), *held])
        await job.reply(Card(lines=[phrase("cast-exported-pictures")], files=[archive]))


@dataclass(frozen=True)
class Attached:
    text: str
    pictures: Mapping[str, bytes] = field(default_factory=dict)  # By path.


def read(ctx: Context, data: bytes) -> Attached:
    """A text file, or one of those zips. Every server waits for one thread, so each picture takes a turn."""
    attached = ctx.compute(_opened, data)
    fitted = {
        path: ctx.compute(shrunk, each, PORTRAIT_SIDE if path.startswith("npcs/") else FULL_SIDE)
        for path, each in attached.pictures.items()
    }
    return Attached(attached.text, fitted)


def _opened(data: bytes) -> Attached:
    if not data.startswith(b"PK\x03\x04"):
        return Attached(files.decode(data))
    held = _unzipped(data)
    texts = [each for path, each in held.items() if path.endswith(".txt")]
    if len(texts) != 1:
        raise Refusal("file-not-text")
    by_path = {path: each for path, each in held.items() if path.endswith(f".{EXTENSION}")}
    return Attached(files.decode(texts[0]), by_path)


def _unzipped(data: bytes) -> dict[str, bytes]:
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            entries = [each for each in archive.infolist() if not each.is_dir()]
            # Only with these two does zipfile stop at the size that an entry declares.
            is_bounded = {each.compress_type for each in entries} <= {
                zipfile.ZIP_STORED,
                zipfile.ZIP_DEFLATED,
            }
            size = sum(each.file_size for each in entries)
            if is_bounded and len(entries) <= _MOST_PICTURES + 1 and size <= limits.PICTURE_BYTES:
                return {each.filename: archive.open(each).read(each.file_size) for each in entries}
    except Exception:  # A damaged file can make it raise almost anything.
        raise Refusal("file-not-text") from None
    raise Refusal("cast-zip-too-big", count=_MOST_PICTURES, limit=limits.PICTURE_BYTES // limits.MIB)


async def restore_pictures(ctx: Context, game: str, by_path: Mapping[str, bytes]) -> None:
    connection, ids = ctx.tx.connection, dict[str, int]()
    for record in await casts.of_caller(ctx, game):
        encounter, restored = record.value.encounter, {}
        for subject in encounter.pictures:
            if (path := _path(record, subject)) in by_path:
                ids[path] = ids.get(path) or await pictures.store(connection, by_path[path], ctx.caller.id)
                restored[subject] = ids[path]
        if restored:
            record.value = replace(record.value, encounter=encounter.with_pictures(restored))
    # To make room, storing one deletes those that nothing uses yet, as is so of these until the commit.
    if ids and not set(ids.values()) <= set(await pictures.sizes_owned_by(connection, ctx.caller.id)):
        raise Refusal("pictures-full", limit=limits.PICTURE_SPACE // limits.MIB)
