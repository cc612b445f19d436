"""/me: a person's language, and their rights over what is stored."""

import io
import json
import zipfile
from collections import defaultdict
from collections.abc import AsyncIterable, AsyncIterator, Mapping
from contextlib import suppress
from dataclasses import asdict, dataclass
from functools import partial
from itertools import accumulate
from typing import Any, Literal

from bot.cogs.cast import casts, handouts
from bot.cogs.characters import exports
from bot.cogs.records.housekeeping import finish_erasure
from bot.cogs.records.log import log_line, send_parts
from bot.errors import Refusal
from bot.framework.client import Cog
from bot.framework.decorators import command, press
from bot.framework.jobs import Job
from bot.i18n import LANGUAGES
from bot.phrases import phrase
from bot.storage import ballots, campaigns, erasure, pictures
from bot.storage.documents import Record
from bot.storage.errors import Unavailable
from bot.storage.transaction import PREFERENCES_ID, Origin, Transaction
from bot.table.announcements import full_story
from bot.table.context import Context
from bot.table.documents import Gm, Preferences, Seat, Setup
from bot.table.events import LogEntry
from bot.table.once_public import Blanking, Withheld
from bot.table.table import with_unique_names
from bot.ui.cards import Button, Card, File, NeedsConfirmation, notice
from bot.ui.marks import named_card
from bot.ui.pictures import file_name

_CAMPAIGNS_NAMED = 10


class Me(Cog):
    @command("me language")
    async def language(self, ctx: Context, language: Literal["en", "zh-TW", "auto"] | None = None) -> None:
        """Set the language of the caller's private replies."""
        if language is None:
            choices = [
                Button(phrase(f"choice-{each}"), "me.language", arg=each) for each in ("en", "zh-TW", "auto")
            ]
            ctx.reply_private(
                Card(
                    lines=[phrase("language-now", language=phrase(f"choice-{ctx.language}"))], choices=choices
                )
            )
        else:
            _set_language(ctx, language)

    @press("me.language", anywhere=True)
    async def language_pressed(self, ctx: Context) -> None:
        _set_language(ctx, ctx.press.arg)

    @command("me export", reads=True)
    async def export(self, ctx: Context) -> None:
        holdings = await _holdings(ctx)

        async def send(job: Job) -> None:
            await send_parts(ctx, phrase("me-exported"), holdings.scopes, partial(_parts, ctx, holdings), job)
            await _send_pictures(job, holdings.picture_sizes)

        ctx.run_job(send)

    @command("me forget", reads=True)
    async def forget(self, ctx: Context) -> None:
        """Ask for Confirm."""
        question = phrase("forget-confirm")
        if run_alone := await _campaigns_run_alone(ctx):
            named, unnamed = run_alone[:_CAMPAIGNS_NAMED], run_alone[_CAMPAIGNS_NAMED:]
            question = phrase("forget-confirm-only-gm", campaigns=tuple(named), more=len(unnamed))
        raise NeedsConfirmation(question, "me.forget", ctx.caller.id)

    @press("me.forget", anywhere=True)
    async def forget_confirmed(self, ctx: Context) -> None:
        if ctx.press.record_id != ctx.caller.id:
            raise Refusal("button-not-yours")
        await erasure.begin(ctx.tx, ctx.caller.id)
        ctx.reply_private(notice(phrase("forgetting")))
        ctx.run_job_after_answer(partial(self._finish_forgetting, ctx.caller.id))

    async def _finish_forgetting(self, user_id: int, job: Job) -> None:
        # If the database fails, housekeeping finishes it. If the reply fails, it is done all the same.
        with suppress(Unavailable, Refusal):
            if await finish_erasure(self.bot.dispatcher, user_id):
                await job.reply(notice(phrase("forgotten")))


def _set_language(ctx: Context, choice: str) -> None:
    user_id = ctx.caller.id
    preferences = Preferences(next((language for language in LANGUAGES if language == choice), None))
    if record := ctx.tx.get(Preferences, PREFERENCES_ID, user_id):
        record.value = preferences
    else:
        ctx.tx.add(preferences, scope=user_id, owner=user_id, id=PREFERENCES_ID)
    ctx.reply_private(notice(phrase("language-now", language=phrase(f"choice-{ctx.language}"))))


@dataclass(frozen=True)
class _Holdings:
    """All but their history, which may be too long to read in one go."""

    documents: list[Record[Any]]
    open_ballots: list[dict[str, Any]]
    casts: list[File]
    handouts: list[dict[str, str]]
    scopes: set[int]  # Where there may be history of theirs.
    blanking: Blanking
    portraits: exports.Portraits
    picture_sizes: dict[int, int]  # By id.

    @property
    def seats(self) -> list[Record[Seat[Any]]]:
        return [record for record in self.documents if issubclass(record.kind.type, Seat)]


async def _holdings(ctx: Context) -> _Holdings:
    user_id = ctx.caller.id
    await ctx.tx.load_owned(user_id)
    owned = [record for record in ctx.tx.loaded(object) if record.owner == user_id]
    scopes = {record.scope for record in owned} | await ctx.history.scopes_acted_in(user_id)
    withheld, handed = [], []
    for scope in scopes - {user_id}:
        table = Transaction(ctx.tx.connection, Origin(campaign_id=scope))
        await table.load()  # What is at it now, and not its archive.
        withheld += [each.value for each in table.all(Withheld)]
        handed += await handouts.handed_to(table, user_id)
    return _Holdings(
        owned,
        [asdict(ballot) for ballot in await ballots.of_voter(ctx.tx, user_id)],
        casts.as_files(await casts.of_caller(ctx)),
        handed,
        scopes,
        Blanking(withheld),
        await exports.portraits_of(ctx, (seat for seat in ctx.tx.loaded(Seat) if seat.owner == user_id)),
        await pictures.sizes_owned_by(ctx.tx.connection, user_id),
    )


async def _parts(
    ctx: Context, holdings: _Holdings, entries: AsyncIterable[LogEntry], mentions: Mapping[str, str]
) -> AsyncIterator[list[File]]:
    """The files of each message. The first holds all but the later parts of a very long history."""
    user_id = ctx.caller.id
    characters = await exports.sheet_files(ctx, with_unique_names(holdings.seats), holdings.portraits)
    others = [*([await exports.zipped("characters.zip", characters)] if characters else []), *holdings.casts]
    documents = [_document(record, user_id) for record in holdings.documents]
    data = _DataFile(
        1,
        user_id=str(user_id),
        documents=documents,
        open_ballots=holdings.open_ballots,
        handouts=holdings.handouts,
    )
    seats, language = {seat.id for seat in holdings.seats}, ctx.language
    async for entry in entries:
        if entry.actor_id == user_id or _openly_involves(entry, seats):
            if data.is_full:
                yield [data.finish(), *others]
                data, others = _DataFile(data.number + 1, user_id=str(user_id)), []
            view = holdings.blanking.card(named_card(full_story(entry), mentions))
            data.add(log_line(entry, view, language, whole=True))
    yield [data.finish(), *others]


async def _send_pictures(job: Job, sizes: Mapping[int, int]) -> None:
    """Each is named by its id, which is how their documents refer to it."""
    parts = defaultdict(list)
    for id, bytes_so_far in zip(sizes, accumulate(sizes.values()), strict=True):
        parts[bytes_so_far // exports.PART_BYTES].append(id)
    for number, ids in enumerate(parts.values(), 1):
        files = [File(file_name(id), data) for id, data in (await job.pictures(ids)).items()]
        archive = await exports.zipped(exports.part_name("pictures", number, "zip"), files)
        await job.reply(Card(lines=[phrase("me-exported-pictures")], files=[archive]))


def _openly_involves(entry: LogEntry, seats: set[int]) -> bool:
    in_effect = entry.state not in ("undone", "note")
    return in_effect and not entry.secret and not seats.isdisjoint(entry.subjects | entry.changed)


def _document(record: Record[Any], user_id: int) -> dict[str, Any]:
    return {
        "campaign": None if record.scope == user_id else str(record.scope),
        "kind": record.kind.name,
        "content": json.loads(record.kind.encode(record.value)),
    }


class _DataFile:
    """A JSON object that ends with a list of actions. It is compressed as they come, so that it stays small
    in memory."""

    def __init__(self, number: int, **fields: object) -> None:
        self.number, self._name = number, exports.part_name("my-data", number, "json")
        self._compressed = io.BytesIO()
        self._archive = zipfile.ZipFile(self._compressed, "w", zipfile.ZIP_DEFLATED)
        self._json = self._archive.open(self._name, "w")
        opening = json.dumps(fields, ensure_ascii=False, indent=1).removesuffix("\n}")
        self._json.write(f'{opening},\n "actions": ['.encode())
        self._has_actions = False

    @property
    def is_full(self) -> bool:
        return self._has_actions and self._compressed.tell() >= exports.PART_BYTES

    def add(self, action: dict[str, Any]) -> None:
        comma = "," if self._has_actions else ""
        self._json.write(f"{comma}\n  {json.dumps(action, ensure_ascii=False)}".encode())
        self._has_actions = True

    def finish(self) -> File:
        """It stays zipped only if it is too large to send plain."""
        self._json.write(b"\n ]\n}\n")
        self._json.close()
        with self._archive:
            if self._archive.getinfo(self._name).file_size <= exports.PART_BYTES:
                return File(self._name, self._archive.read(self._name))
        return File(exports.part_name("my-data", self.number, "zip"), self._compressed.getvalue())


async def _campaigns_run_alone(ctx: Context) -> list[str]:
    """The names of the running campaigns, in any server, whose only GM is the caller."""
    tx, user_id = ctx.tx, ctx.caller.id
    await tx.load_owned(user_id)
    run_by_caller = {gm.scope for gm in tx.loaded(Gm) if gm.owner == user_id}
    running = {each.id for each in await campaigns.among(tx, run_by_caller) if not each.ended}
    for scope in running:
        await tx.load_scope(scope)
    alone = running - {gm.scope for gm in tx.loaded(Gm) if gm.owner != user_id}
    return [setup.value.name for setup in tx.loaded(Setup) if setup.scope in alone]
