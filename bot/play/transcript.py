"""A table's chat, as it was read back from Discord for one replay."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal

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
