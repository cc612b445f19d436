"""What a replay is made of, and how a reader meets it: speeches, actions, and fights that hold their own.

These are plain values, in no language yet. Every moment is a snowflake.
"""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Literal

from bot import snowflakes
from bot.cogs.replay import spans
from bot.cogs.replay.spans import Span
from bot.phrases import Text
from bot.ui.cards import Tone


@dataclass(frozen=True)
class CastMember:
    name: str
    player: str = ""
    sheet: Sequence[Text | None] = ()  # The lines of the sheet's card, as the whole table may see them.


@dataclass(frozen=True)
class Chat:
    """One message. A speaker who has a cast member's name has that member's color."""

    moment: int
    speaker: str
    text: str  # In Discord's Markdown, with mentions already turned into names.
    thread: str = ""  # The thread's name, unless it was said in the channel itself.
    attachments: Sequence[str] = ()  # Their names: the page loads nothing.
    is_gm: bool = False


@dataclass(frozen=True)
class Action:
    """What the bot told the table: a roll with its dice, or a note of something that changed."""

    moment: int
    headline: Text
    details: Sequence[Text] = ()
    tone: Tone = "plain"
    thread: str = ""
    is_roll: bool = False


@dataclass(frozen=True)
class FightStart:
    moment: int
    title: Text
    thread: str = ""


@dataclass(frozen=True)
class Round:
    moment: int
    title: Text
    thread: str = ""


@dataclass(frozen=True)
class FightEnd:
    moment: int
    thread: str = ""


Passage = Chat | Action | FightStart | Round | FightEnd


@dataclass(frozen=True)
class Replay:
    title: Text
    campaign: str
    game: Text
    moment: int  # When it began.
    cast: Sequence[CastMember] = ()
    passages: Sequence[Passage] = ()  # Oldest first.
    recap: Text = ""
    notices: Sequence[Text] = ()  # What is missing from it, and why.


# Why chat is missing. Each has a message `replay-gap-<gap>`.
Gap = Literal["asker", "intent", "permission", "limit", "interrupted"]


@dataclass(frozen=True)
class Message:
    id: int
    channel_id: int
    author_id: int  # It is 0 for a webhook, which speaks under a name of its own choosing.
    author: str
    text: str
    attachments: tuple[str, ...] = ()
    mentions_bot: bool = False


@dataclass(frozen=True)
class Transcript:
    messages: Sequence[Message] = ()  # Oldest first.
    threads: Mapping[int, str] = field(default_factory=dict)  # Their names.
    gap: Gap | None = None
    refusal_tags: Collection[int] = frozenset()  # The `snowflakes.tag_of` each request that was refused.


_PAUSE_SECONDS = 30 * 60


@dataclass
class Speech:
    """Messages in a row from one speaker. Table talk is a speech of its own, so that it can be hidden."""

    first: Chat
    is_talk: bool
    messages: list[tuple[list[Span], Chat]] = field(default_factory=list)


@dataclass(frozen=True)
class Place:
    """What follows happened in that thread, or with no name, back in the channel."""

    thread: str


@dataclass(frozen=True)
class Pause:
    until: int


@dataclass
class Section:
    """A fight, or the whole replay."""

    title: Text = ""
    thread: str = ""  # Of its last block.
    blocks: list["Block"] = field(default_factory=list)

    def add(self, passage: Chat | Action | Round) -> None:
        if passage.thread != self.thread:
            self.thread = passage.thread
            self.blocks.append(Place(passage.thread))
        if isinstance(passage, Chat):
            self._add_chat(passage)
        elif isinstance(passage, Action):
            self._add_action(passage)
        else:
            self.blocks.append(passage)

    def _add_action(self, action: Action) -> None:
        """Several changes in a row under the same words are told as one."""
        last = self.blocks[-1] if self.blocks else None
        if (
            isinstance(last, Action)
            and last.headline == action.headline
            and action.details
            and not action.is_roll
        ):
            self.blocks[-1] = replace(last, details=[*last.details, *action.details])
        else:
            self.blocks.append(action)

    def _add_chat(self, chat: Chat) -> None:
        words = spans.of_chat(chat.text)
        if not words and not chat.attachments:
            return
        is_talk = spans.is_table_talk(words)
        speech = self.blocks[-1] if self.blocks else None
        if not (
            isinstance(speech, Speech) and speech.first.speaker == chat.speaker and speech.is_talk == is_talk
        ):
            speech = Speech(chat, is_talk)
            self.blocks.append(speech)
        speech.messages.append((words, chat))


Block = Speech | Action | Round | Place | Pause | Section


def outline(passages: Iterable[Passage]) -> list[Block]:
    """A thread's fight holds what happens in that thread, and the channel's fight holds all the rest."""
    whole, fights, previous = Section(), dict[str, Section](), None
    for passage in passages:
        section = fights.get(passage.thread) or fights.get("") or whole
        seconds = snowflakes.seconds_of(passage.moment)
        if previous is not None and seconds - previous >= _PAUSE_SECONDS:
            section.blocks.append(Pause(passage.moment))
        previous = seconds
        match passage:
            case FightStart(thread=thread):
                fights[thread] = Section(passage.title)
                whole.blocks.append(fights[thread])
            case FightEnd(thread=thread):
                fights.pop(thread, None)
            case _:
                section.add(passage)
    return whole.blocks
