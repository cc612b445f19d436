"""/session replay, and the Replay button on a session's closing card."""

import asyncio
from collections.abc import Collection, Sequence
from dataclasses import replace

from discord import app_commands

from bot import i18n
from bot.cogs.replay import replays
from bot.cogs.replay.album import Album
from bot.cogs.replay.chat_reader import ChatRange, ChatReader, download
from bot.cogs.replay.epilogue import Epilogue
from bot.cogs.replay.files import replay_files
from bot.cogs.replay.replays import Setting
from bot.cogs.replay.roles import roles_of
from bot.cogs.replay.story import PictureKey
from bot.cogs.replay.wording import Wording
from bot.cogs.sessions import sessions
from bot.cogs.sessions.sessions import Session, name_of
from bot.errors import Refusal
from bot.framework.client import Cog, LastCall
from bot.framework.decorators import command, press
from bot.framework.jobs import Job
from bot.framework.options import Completed, Suggestions
from bot.i18n import Language
from bot.phrases import phrase
from bot.reading import names
from bot.storage import campaigns, forgotten_chat
from bot.storage.history import History
from bot.table.context import Context
from bot.table.events import Event, LogEntry
from bot.table.table import Table
from bot.ui.cards import Card, notice

_GATHERING_SECONDS = 13 * 60  # An interaction can be answered for 15 minutes.


async def _sessions(ctx: Context, _: app_commands.Namespace) -> Suggestions:
    await ctx.reach_ended_campaign()
    return [(name_of(each), str(each.number)) for each in reversed(await sessions.all_of(ctx.tx))]


SessionName = app_commands.Transform[str, Completed(_sessions)]


class Replays(Cog):
    def __init__(self, bot: LastCall) -> None:
        super().__init__(bot)
        self._chat = ChatReader()
        self._askers: set[int] = set()  # Those whose replay is being made.
        self._writing = asyncio.Lock()  # Each thread that writes one takes time from the event loop.

    @command("session replay", reads=True)
    async def replay(self, ctx: Context, session: SessionName | None = None) -> None:
        await ctx.reach_ended_campaign()
        Table(ctx)  # Refuses where no campaign has been played.
        held = await sessions.all_of(ctx.tx)
        latest = held[-1] if held else None
        await self._begin(ctx, _named(session, held, ctx.language) if session else latest)

    @press("session.replay", reads=True, anywhere=True)
    async def replay_pressed(self, ctx: Context) -> None:
        """It outlasts its campaign, but like any button works only in that campaign's channel."""
        if ctx.tx.campaign is None:
            raise Refusal("campaign-gone")
        if not ctx.is_at_table:
            raise Refusal("button-other-table")
        held = {session.id: session for session in await sessions.all_of(ctx.tx)}
        if ctx.press.record_id not in held:
            raise Refusal("replay-session-gone")
        await self._begin(ctx, held[ctx.press.record_id])

    async def _begin(self, ctx: Context, session: Session | None) -> None:
        setting = await replays.setting_of(Table(ctx), session)
        other_tables = await campaigns.channels_in_play(ctx.tx, ctx.caller.guild_id, since=setting.first)

        async def work(job: Job) -> None:
            if ctx.caller.id in self._askers:
                raise Refusal("replay-already-making")
            self._askers.add(ctx.caller.id)
            try:
                await self._send(job, ctx.tx.scope, setting, other_tables, ctx.language)
            finally:
                self._askers.discard(ctx.caller.id)

        ctx.run_job(work)

    async def _send(
        self,
        job: Job,
        campaign_id: int,
        setting: Setting,
        other_tables: Collection[int],
        language: Language,
    ) -> None:
        deadline = asyncio.get_running_loop().time() + _GATHERING_SECONDS
        await job.progress(notice(phrase("replay-making")))
        transcript = await self._chat.read(
            job.interaction,
            ChatRange(setting.channel_id, setting.first, setting.last, other_tables),
            lambda count: job.progress(notice(phrase("replay-reading", count=count))),
        )
        # After the chat, which can take minutes: what was undone or erased meanwhile is left out.
        entries = await _actions(job, campaign_id, setting)
        roles, blanking = await roles_of(job, setting.casting)
        # Read second, so that an action that is erased meanwhile is in one or the other.
        async with self.bot.dispatcher.database.reading() as connection:
            erased = await History(connection, Event).erased_requests(campaign_id)
            forgotten = await forgotten_chat.until(
                connection, (each.author_id for each in transcript.messages)
            )
        kept = [each for each in transcript.messages if each.id > forgotten.get(each.author_id, 0)]
        transcript = replace(transcript, messages=kept)
        setting = replace(setting, not_chat=setting.not_chat | erased)
        mentions = job.mention_names(setting.channel_id) | replays.mentions_of_people(entries, transcript)
        wording = Wording(language, blanking, mentions)
        async with self._writing:
            replay = await asyncio.to_thread(replays.assemble, setting, roles, entries, transcript, wording)

        async def fetch(key: PictureKey) -> bytes | None:
            if isinstance(key, int):
                return (await job.pictures([key])).get(key)
            return await download(self.bot, transcript, key)

        replay = await Album(fetch, self._writing).illustrated(replay, deadline)
        async with self._writing:
            parts = await asyncio.to_thread(replay_files, replay, language)
        for number, files in enumerate(parts, 1):
            lines = [phrase("replay-ready", title=replay.title), *replay.notices] if number == 1 else []
            part = phrase("replay-part", number=number, count=len(parts)) if len(parts) > 1 else None
            await job.reply(Card(lines=[*lines, part], files=files))


async def _actions(job: Job, campaign_id: int, setting: Setting) -> list[LogEntry]:
    during = job.history([campaign_id], first_id=setting.first, last_id=setting.last, changes=True)
    entries = [entry async for entry in during]
    epilogue = Epilogue(setting.first, entries)
    async for entry in job.history([campaign_id], first_id=setting.last + 1, changes=True):
        epilogue.offer(entry)
    return entries + epilogue.entries


def _named(typed: str, held: Sequence[Session], language: Language) -> Session:
    """By its number, its title, or its suggestion's label."""
    if not held:
        raise Refusal("replay-no-sessions")
    by_number = {str(session.number): session for session in held}
    if (number := names.fold(typed).lstrip("#0")) in by_number:
        return by_number[number]
    whole_names = [
        (i18n.plain(name, each), session)
        for session in held
        for name in (session.title, name_of(session), phrase("session-numbered", number=session.number))
        for each in i18n.LANGUAGES
    ]
    labels = [(i18n.plain(name_of(session), language), session) for session in held]
    return names.find(typed, names.exactly(typed, whole_names, labels=False) or labels)
