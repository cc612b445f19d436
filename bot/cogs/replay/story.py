"""What a replay is made of, and how a reader meets it: speeches, actions, and fights that hold their own.

These are plain values, in no language yet. Every moment is a snowflake. A picture is known by a key: the id
of a stored one, or a text that says which of Discord's it is.
"""

from collections.abc import Awaitable, Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Literal

from bot import snowflakes
from bot.cogs.replay import spans
from bot.cogs.replay.spans import Span
from bot.phrases import Text
from bot.ui.cards import Tone

PictureKey = int | str


@dataclass(frozen=True)
class Attachment:
    """It is named where it is no picture, or its picture is not at hand."""

    name: str
    picture: PictureKey = ""
    is_spoiler: bool = False


@dataclass(frozen=True)
class Picture:
    webp: bytes
    width: int
    height: int


@dataclass(frozen=True)
class CastMember:
    name: str
    player: str = ""
    sheet: Sequence[Text | None] = ()  # The lines of the sheet's card, as the whole table may see them.
    face: PictureKey = ""


@dataclass(frozen=True)
class Chat:
    """One message. A speaker who has a cast member's name has that member's color."""

    moment: int
    speaker: str
    text: str  # In Discord's Markdown, with mentions already turned into names.
    thread: str = ""  # The thread's name, unless it was said in the channel itself.
    attachments: Sequence[Attachment] = ()
    is_gm: bool = False
    is_onlooker: bool = False
    face: PictureKey = ""
    quotation: str = ""  # What it forwards, or holds in an embed or a poll.
    is_voiced: bool = False  # It came by /say, so its text is as it was typed until it is worded.
    caption: Text = ""  # That it was forwarded, or what it answers.


@dataclass(frozen=True)
class Action:
    """What the bot told the table: a roll with its dice, or a note of something that changed."""

    moment: int
    headline: Text
    details: Sequence[Text] = ()
    tone: Tone = "plain"
    thread: str = ""
    is_roll: bool = False
    attachments: Sequence[Attachment] = ()


@dataclass(frozen=True)
class Handout:
    """Something that the whole table was shown."""

    moment: int
    title: Text
    text: Text = ""
    thread: str = ""
    attachments: Sequence[Attachment] = ()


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


Passage = Chat | Action | Handout | FightStart | Round | FightEnd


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
    pictures: Mapping[PictureKey, Picture] = field(default_factory=dict)


# Why chat is missing. Each has a message `replay-gap-<gap>`.
Gap = Literal["asker", "intent", "permission", "limit", "interrupted"]


@dataclass(frozen=True)
class Message:
    id: int
    channel_id: int
    author_id: int  # It is 0 for a webhook, which speaks under a name of its own choosing.
    author: str
    text: str
    attachments: tuple[Attachment, ...] = ()
    mentions_bot: bool = False
    face: PictureKey = ""  # A webhook's.
    quotation: str = ""
    is_forward: bool = False
    answers: int = 0  # The message that it replies to or, if that is a card, the card's request.


@dataclass(frozen=True)
class Transcript:
    messages: Sequence[Message] = ()  # Oldest first.
    threads: Mapping[int, str] = field(default_factory=dict)  # Their names.
    gap: Gap | None = None
    refusal_tags: Collection[int] = frozenset()  # The `snowflakes.tag_of` each request that was refused.
    downloads: Mapping[PictureKey, Callable[[], Awaitable[bytes]]] = field(default_factory=dict)


_PAUSE_SECONDS = 30 * 60


@dataclass
class Speech:
    """Messages in a row from one speaker. Table talk, which all that onlookers say is, stands apart so that
    it can be folded away."""

    first: Chat
    is_talk: bool
    messages: list[tuple[list[Span], Chat]] = field(default_factory=list)

    def goes_on_with(self, chat: Chat, is_talk: bool) -> bool:
        return (self.first.speaker, self.first.face, self.is_talk) == (chat.speaker, chat.face, is_talk)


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

    def add(self, passage: Chat | Action | Handout | Round) -> None:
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
            and not (action.is_roll or action.attachments)
        ):
            self.blocks[-1] = replace(last, details=[*last.details, *action.details])
        else:
            self.blocks.append(action)

    def _add_chat(self, chat: Chat) -> None:
        words = spans.of_chat(chat.text) + spans.of_quotation(chat.quotation)
        if not words and not chat.attachments:
            return
        is_aside = spans.is_table_talk(words) and not (chat.attachments or chat.is_voiced)
        is_talk = chat.is_onlooker or is_aside
        speech = self.blocks[-1] if self.blocks else None
        if not (isinstance(speech, Speech) and speech.goes_on_with(chat, is_talk)):
            speech = Speech(chat, is_talk)
            self.blocks.append(speech)
        speech.messages.append((words, chat))


Block = Speech | Action | Handout | Round | Place | Pause | Section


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
