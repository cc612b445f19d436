"""What a replay is made of. These are plain values, in no language yet. Every moment is a snowflake."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal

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


@dataclass(frozen=True)
class Transcript:
    messages: Sequence[Message] = ()  # Oldest first.
    threads: Mapping[int, str] = field(default_factory=dict)  # Their names.
    gap: Gap | None = None
