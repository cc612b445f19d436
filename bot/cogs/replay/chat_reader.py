"""Reads a table's chat back from Discord, for a replay. Nothing that it reads is stored."""

import asyncio
import logging
import re
from collections import ChainMap
from collections.abc import Awaitable, Callable, Collection, Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from weakref import WeakValueDictionary

import discord

from bot import limits
from bot.cogs.replay import spans
from bot.cogs.replay.story import Attachment, Gap, Message, PictureKey, Transcript
from bot.framework.errors import FAILURES, cause_of, reason
from bot.framework.incoming import mention_names
from bot.framework.shielding import shielded
from bot.reading import posts

log = logging.getLogger(__name__)

Channel = discord.TextChannel | discord.VoiceChannel | discord.StageChannel | discord.Thread
Body = discord.Message | discord.MessageSnapshot
Progress = Callable[[int], Awaitable[None]]  # It takes the count of messages read so far.

_PAGE = 100  # Discord's most.
_PROGRESS_PAGES = 10
_REQUESTS_AT_ONCE = 3  # Discord's limit of 50 requests a second is shared with every table's cards.
_READING_SECONDS = 12 * 60  # An interaction can be answered for 15 minutes.
_DOWNLOAD_SECONDS = 20
_COMMAND = re.compile(r"<(/[^:<>]+):\d+>")


@dataclass(frozen=True)
class ChatRange:
    """Which chat is a replay's: that in a channel and its public threads, between two snowflakes."""

    channel_id: int
    first: int
    last: int
    other_tables: Collection[int] = ()  # Channels and threads that have a campaign of their own.


class ChatReader:
    def __init__(self) -> None:
        self._requests = asyncio.Semaphore(_REQUESTS_AT_ONCE)
        self._turns: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()

    async def read(
        self, interaction: discord.Interaction, wanted: ChatRange, progress: Progress
    ) -> Transcript:
        if gap := _obstacle(interaction):
            return Transcript(gap=gap)
        reading = _Reading(interaction.client, wanted, self._requests)
        try:
            # Discord limits each channel's requests, so those who ask at one table take turns.
            async with (
                asyncio.timeout(_READING_SECONDS),
                self._turns.setdefault(wanted.channel_id, asyncio.Lock()),
            ):
                await reading.run(progress)
        except (*FAILURES, TimeoutError) as error:
            log.warning("The chat of channel %s could not be read: %s", wanted.channel_id, reason(error))
            return reading.transcript("interrupted" if cause_of(error) == "outage" else "permission")
        return reading.transcript("limit")


async def download(client: discord.Client, transcript: Transcript, key: str) -> bytes | None:
    """Always from Discord's own CDN. An animated emoji comes as a still."""
    kind, _, id = key.partition(" ")
    emoji = discord.PartialEmoji.from_str(f"<:emoji:{id}>", client=client) if kind == "emoji" else None
    read = emoji.read if emoji else transcript.downloads.get(key)
    with suppress(*FAILURES):  # It is then named, as one that is too large is.
        async with asyncio.timeout(_DOWNLOAD_SECONDS):
            return await read() if read else None
    return None


def _obstacle(interaction: discord.Interaction) -> Gap | None:
    """A thread has its channel's permissions, so those where they asked hold for all of the table."""
    if not interaction.permissions.read_message_history:
        return "asker"
    if not interaction.client.intents.message_content:
        return "intent"
    granted, is_member = interaction.app_permissions, interaction.client.get_guild(interaction.guild_id or 0)
    return None if is_member and granted.view_channel and granted.read_message_history else "permission"


async def _page_before(channel: Channel, message_id: int) -> list[discord.Message]:
    return [message async for message in channel.history(limit=_PAGE, before=discord.Object(message_id))]


@dataclass
class _Reading:
    """Newest first, and evenly across the threads, so that if it stops, all is read back to one moment."""

    client: discord.Client
    wanted: ChatRange
    requests: asyncio.Semaphore
    messages: list[Message] = field(default_factory=list)
    threads: dict[int, str] = field(default_factory=dict)
    refusal_tags: set[int] = field(default_factory=set)
    replied_to: set[int | None] = field(default_factory=set)  # Earlier releases refused by replying.
    names: dict[str, str] = field(default_factory=dict)  # Of roles and channels, by their marks.
    downloads: dict[PictureKey, Callable[[], Awaitable[bytes]]] = field(default_factory=dict)
    unread_before: dict[Channel, int] | None = None  # Once the threads are found.

    async def run(self, progress: Progress) -> None:
        channel_id = self.wanted.channel_id
        channel = self.client.get_channel(channel_id) or await shielded(self.client.fetch_channel(channel_id))
        assert isinstance(channel, Channel)
        threads = (
            await shielded(self._threads_of(channel)) if isinstance(channel, discord.TextChannel) else []
        )
        self.threads = {thread.id: thread.name for thread in threads}
        self.names = mention_names(channel.guild, channel_id)
        self.names |= {thread.mention: f"#{thread.name}" for thread in threads}
        unread = self.unread_before = dict.fromkeys([channel, *threads], self.wanted.last)
        count = pages = 0
        while unread and len(self.messages) <= limits.REPLAY_MESSAGES:
            count += await self._read_page(max(unread, key=unread.__getitem__), unread)
            pages += 1
            if pages % _PROGRESS_PAGES == 0:
                await progress(count)

    async def _threads_of(self, channel: discord.TextChannel) -> list[discord.Thread]:
        """The public ones that were in use at the time."""
        found = {thread.id: thread for thread in await channel.guild.active_threads()}
        async for thread in channel.archived_threads(limit=None):  # The last to be archived comes first.
            if thread.archive_timestamp < discord.utils.snowflake_time(self.wanted.first):
                break
            found[thread.id] = thread
        return [
            thread
            for thread in found.values()
            if thread.parent_id == channel.id
            and not thread.is_private()
            and thread.id not in self.wanted.other_tables
            and thread.id < self.wanted.last
            and (thread.last_message_id or self.wanted.last) >= self.wanted.first
        ]

    async def _read_page(self, channel: Channel, unread: dict[Channel, int]) -> int:
        """Returns how many messages it held."""
        try:
            async with self.requests:
                page = await shielded(_page_before(channel, unread[channel]))
        except discord.NotFound:  # A thread that has just been deleted.
            page = []
        page = [message for message in page if message.id >= self.wanted.first]
        own = [message for message in page if message.author == self.client.user]
        cards = (part for message in own for part in message.components)
        self.refusal_tags |= {
            card.id for card in cards if isinstance(card, discord.components.Container) and card.id
        }
        self.replied_to |= {message.reference.message_id for message in own if message.reference}
        said = (self._plain(message) for message in page if self._is_speech(message))
        self.messages += [each for each in said if each.text or each.quotation or each.attachments]
        if len(page) == _PAGE:
            unread[channel] = page[-1].id
        else:
            del unread[channel]
        return len(page)

    def _is_speech(self, message: discord.Message) -> bool:
        """The bot's own cards are left out: the replay draws them from history, as they stand now."""
        is_for_the_table = message.author != self.client.user and message.id not in self.replied_to
        return is_for_the_table and not message.is_system()

    def _plain(self, message: discord.Message) -> Message:
        forwarded = message.message_snapshots
        bodies: list[Body] = [message, *forwarded]
        quoted = [*(each.content for each in forwarded), *_poll_of(message)]
        quoted += (words for body in bodies for words in _enclosed_in(body) if words)
        people = {user.mention: f"@{user.display_name}" for user in message.mentions}

        def named(text: str) -> str:
            return _COMMAND.sub(r"\1", spans.with_names(text, ChainMap(people, self.names)))

        return Message(
            id=message.id,
            channel_id=message.channel.id,
            author_id=0 if message.webhook_id else message.author.id,
            author=limits.one_line(message.author.display_name),
            text=named(self._text_of(message)),
            mentions_bot=self.client.user in message.mentions,
            attachments=tuple(each for body in bodies for each in self._attachments_of(body)),
            face=self._face_of(message),
            quotation=named("\n".join(filter(None, quoted))),
            is_forward=bool(forwarded),
            answers=0 if forwarded else self._answered_by(message),
        )

    def _attachments_of(self, body: Body) -> Iterator[Attachment]:
        """Only what was uploaded to Discord can be downloaded: an embed's picture may be anywhere."""
        for file in body.attachments:
            is_picture = (file.content_type or "").startswith("image/")
            key = f"file {file.id}" if is_picture else ""
            if is_picture and file.size <= limits.PICTURE_BYTES:
                self.downloads[key] = file.read
            yield Attachment(file.filename, key, file.is_spoiler())
        yield from (Attachment(sticker.name) for sticker in body.stickers)

    def _face_of(self, message: discord.Message) -> PictureKey:
        """A proxy bot gives each voice its own. People's own avatars are no part of the story."""
        if not (message.webhook_id and (avatar := message.author.avatar)):
            return ""
        key = f"avatar {avatar.key}"
        self.downloads[key] = avatar.replace(size=128, format="png").read
        return key

    def _answered_by(self, message: discord.Message) -> int:
        if message.type != discord.MessageType.reply or not message.reference:
            return 0
        card = message.reference.resolved
        if isinstance(card, discord.Message) and card.author == self.client.user:
            if card.interaction_metadata:
                return card.interaction_metadata.id
            return (card.reference and card.reference.message_id) or card.id
        return message.reference.message_id or 0

    def _text_of(self, message: discord.Message) -> str:
        """A mention that only calls the bot to a post's lines is left out."""
        assert self.client.user is not None
        unaddressed = re.sub(f"<@!?{self.client.user.id}>", "", message.content)
        return unaddressed.strip() if posts.lines_in(unaddressed) else message.content

    def transcript(self, why_unfinished: Gap) -> Transcript:
        if self.unread_before is None:
            return Transcript(gap=why_unfinished)
        whole_from = max(self.unread_before.values(), default=0)
        messages = sorted((each for each in self.messages if each.id >= whole_from), key=lambda each: each.id)
        is_whole = not self.unread_before and len(messages) <= limits.REPLAY_MESSAGES
        gap = None if is_whole else why_unfinished
        newest = messages[-limits.REPLAY_MESSAGES :]
        return Transcript(newest, self.threads, gap, self.refusal_tags, self.downloads)


def _poll_of(message: discord.Message) -> list[str]:
    if not (poll := message.poll):
        return []
    return [f"📊 {poll.question}", *(f"• {answer.text} ({answer.vote_count})" for answer in poll.answers)]


def _enclosed_in(body: Body) -> Iterator[str | None]:
    """The words of its embeds and components. The preview of a link is not something that was said."""
    for embed in body.embeds:
        if body.content and (embed.type != "rich" or (embed.url and embed.url in body.content)):
            continue
        title = f"[{embed.title}]({embed.url})" if embed.title and embed.url else embed.title or embed.url
        yield from (embed.author.name, title and f"**{title}**", embed.description)
        yield from (f"**{each.name}** {each.value}" for each in embed.fields)
        yield from (embed.image.url, embed.footer.text)
    yield from _texts_in(body.components)


def _texts_in(components: Iterable[discord.Component]) -> Iterator[str]:
    for component in components:
        if isinstance(component, discord.TextDisplay):
            yield component.content
        yield from _texts_in(getattr(component, "children", ()))
