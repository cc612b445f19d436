"""Putting a replay together from a table's history and its chat."""

from bisect import bisect
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from heapq import merge
from operator import itemgetter
from typing import Any, TypeVar

from bot import i18n, limits
from bot.cogs.creation import drafts
from bot.cogs.replay.actions import passages_of
from bot.cogs.replay.quoting import quotable
from bot.cogs.replay.roles import Casting, Role
from bot.cogs.replay.story import Chat, Message, Replay, Transcript
from bot.cogs.replay.wording import Wording
from bot.cogs.sessions import sessions
from bot.cogs.sessions.sessions import Session, name_of
from bot.i18n import Language
from bot.phrases import phrase
from bot.reading import names
from bot.table.documents import Gm, Person
from bot.table.events import LogEntry, RollEvent
from bot.table.table import Table
from bot.ui.marks import with_marks

T = TypeVar("T")


@dataclass(frozen=True)
class Setting:
    """What a replay takes from the table's documents."""

    front: Replay  # With no cast or passages yet.
    casting: Casting
    channel_id: int
    gms: Sequence[Person]
    not_chat: set[int]  # The requests that made characters, were asked about, or have been erased.

    @property
    def first(self) -> int:
        return self.front.moment

    @property
    def last(self) -> int:
        return self.casting.last


async def setting_of(table: Table[Any], session: Session | None) -> Setting:
    """With no session, that of the whole campaign."""
    ctx, campaign = table.ctx, table.tx.campaign
    assert campaign is not None
    front = Replay(table.name, table.name, phrase(f"choice-{table.game.key}"), campaign.id)
    if session:
        front = replace(front, title=name_of(session), moment=session.first, recap=with_marks(session.recap))
    came = [each.character for each in await sessions.who_came(table, session)] if session else []
    last = session.last if session else 0
    if not last and campaign.ended:
        last = (await ctx.history.recent(campaign.id, 1))[0].id
    gms = [gm.value.person for gm in table.tx.all(Gm)]
    casting = Casting(campaign.id, table.game, ctx.caller, last or ctx.caller.request_id, session, came)
    return Setting(front, casting, campaign.channel_id, gms, await drafts.message_ids(table.tx))


def assemble(
    setting: Setting,
    roles: Sequence[Role],
    entries: Sequence[LogEntry],
    transcript: Transcript,
    wording: Wording,
) -> Replay:
    """A long one takes seconds, so call this in a thread."""
    seen = [entry for entry in entries if not entry.aside]
    threads = _thread_names(setting, seen, transcript, wording.language)
    speakers = _Speakers(setting.gms, roles, seen, transcript.messages)
    requests = {entry.id for entry in entries} | setting.not_chat
    messages = list(quotable(transcript, requests))
    chat = [_chat_of(message, speakers, threads.get(message.channel_id, "")) for message in messages]
    actions = passages_of([speakers.in_character(entry) for entry in entries], threads)
    passages = list(merge(chat, actions, key=lambda passage: passage.moment))
    spoke = {each.speaker for each in passages if isinstance(each, Chat)}
    cast = [
        replace(role.member, player=speakers.people.get(role.player_id, ""))
        for role in sorted(roles, key=lambda role: role.id)
        if role.came or role.member.name in spoke
    ]
    gaps = [phrase(f"replay-gap-{transcript.gap}", limit=limits.REPLAY_MESSAGES)] if transcript.gap else []
    replay = wording.reworded(replace(setting.front, cast=cast, passages=passages, notices=gaps))
    return wording.with_replies(replay, {each.id: each.answers for each in messages if each.answers})


def _chat_of(message: Message, speakers: "_Speakers", thread: str) -> Chat:
    role = speakers.role_of(message.author_id, message.id)
    return Chat(
        message.id,
        role.member.name if role else speakers.name_of(message),
        message.text,
        thread,
        message.attachments,
        is_gm=speakers.is_gm(message.author_id, message.id),
        is_onlooker=speakers.is_onlooker(message),
        face=role.member.face if role else message.face,
        quotation=message.quotation,
        caption=phrase("replay-page-forwarded") if message.is_forward else "",
    )


def mentions_of_people(entries: Sequence[LogEntry], transcript: Transcript) -> dict[str, str]:
    """What a mention shows, for each who has spoken or acted."""
    people = {message.author_id: message.author for message in transcript.messages}
    people |= {entry.event.actor.user_id: entry.event.actor.name for entry in entries}
    return {f"<@{user_id}>": f"@{name}" for user_id, name in people.items() if user_id}


def _thread_names(
    setting: Setting, entries: Sequence[LogEntry], transcript: Transcript, language: Language
) -> dict[int, str]:
    """A thread that was deleted, or that the bot could not look at, is known only by its rolls."""
    unnamed = {entry.channel_id for entry in entries} - {0, setting.channel_id, *transcript.threads}
    threads = dict(transcript.threads) | {
        id: i18n.plain(phrase("replay-thread", number=number), language)
        for number, id in enumerate(sorted(unnamed), 1)
    }
    return dict(zip(threads, names.distinct(threads.values()), strict=True))


class _Speakers:
    """Under which name each message stands."""

    def __init__(
        self,
        gms: Sequence[Person],
        roles: Sequence[Role],
        entries: Sequence[LogEntry],
        messages: Sequence[Message],
    ) -> None:
        self._gm_ids = {gm.user_id for gm in gms}
        # History has their nicknames in the server, which Discord leaves out of old messages.
        self.people = {message.author_id: message.author for message in messages}
        self.people |= {each.user_id: each.name for each in (*gms, *(e.event.actor for e in entries))}
        self._usual = {role.player_id: role for role in reversed(roles)}
        self._played: dict[int, list[tuple[int, Role]]] = defaultdict(list)  # By player: when, and whom.
        self._as_gm: dict[int, list[tuple[int, bool]]] = defaultdict(list)  # When, and whether as one.
        by_id = self._by_id = {role.id: role for role in roles}
        for entry in sorted(entries, key=lambda entry: entry.id):
            own = [by_id[id] for id in entry.subjects & by_id.keys() if by_id[id].player_id == entry.actor_id]
            if len(own) == 1 and not entry.secret:
                self._played[entry.actor_id].append((entry.id, own[0]))
            if entry.actor_id and (own or entry.event.by_gm):
                self._as_gm[entry.actor_id].append((entry.id, entry.event.by_gm))

    def is_gm(self, user_id: int, moment: int) -> bool:
        """At the time: a player may since have become one, or a GM have stepped down to play."""
        if acted := self._as_gm.get(user_id):
            return _as_of(moment, acted)
        return user_id in self._gm_ids

    def role_of(self, user_id: int, moment: int) -> Role | None:
        """A player speaks as the character that they last acted with, or else as the first they will."""
        if not user_id or self.is_gm(user_id, moment):
            return None
        played = self._played.get(user_id)
        return _as_of(moment, played) if played else self._usual.get(user_id)

    def name_of(self, message: Message) -> str:
        return self.people[message.author_id] if message.author_id else message.author

    def is_onlooker(self, message: Message) -> bool:
        """A webhook is somebody's voice, and at a table with no sheets there is no telling who played."""
        if not (message.author_id and self._usual):
            return False
        return not any(message.author_id in each for each in (self._usual, self._gm_ids, self._as_gm))

    def in_character(self, entry: LogEntry) -> LogEntry:
        """All that is told of a secret roll is who made it, and the story knows them by their character."""
        event = entry.event
        if not (entry.secret and isinstance(event, RollEvent)) or event.by_gm:
            return entry
        if not (role := self._by_id.get(event.roller) or self.role_of(entry.actor_id, entry.id)):
            return entry
        return replace(entry, event=replace(event, actor=replace(event.actor, name=role.member.name)))


def _as_of(moment: int, timeline: Sequence[tuple[int, T]]) -> T:
    """What held at their last action before it, or else at their first."""
    return timeline[max(0, bisect(timeline, moment, key=itemgetter(0)) - 1)][1]
