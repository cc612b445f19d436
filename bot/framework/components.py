"""A message's components, as the JSON that Discord takes, and the arguments that send them.

Buttons are answered by their ids, so discord.py's own classes would only be built to be turned into this.
"""

import hashlib
import io
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, Self

import discord
from discord import ComponentType

from bot.ui.cards import File

Component = dict[str, Any]
Upload = tuple[File, str | None]  # With its alt text.
MOST_ROWS = 5  # Of a plain message.


def component(kind: ComponentType, **fields: object) -> Component:
    return {"type": kind.value, **fields}


def text_display(content: str) -> Component:
    return component(ComponentType.text_display, content=content)


def beside(texts: list[Component], file: File, alt: str | None) -> Component:
    thumbnail = component(ComponentType.thumbnail, media=_attached(file), description=alt)
    return component(ComponentType.section, components=texts, accessory=thumbnail)


def placed(file: File, alt: str | None) -> Component:
    """A file shows only where a component places it."""
    if alt:
        return component(ComponentType.media_gallery, items=[{"media": _attached(file), "description": alt}])
    return component(ComponentType.file, file=_attached(file))


def _attached(file: File) -> dict[str, str]:
    return {"url": f"attachment://{file.name}"}


class _View(discord.ui.LayoutView):
    """Hands the JSON to discord.py. Being stopped, it is not held in memory."""

    def __init__(self, components: list[Component], *, is_plain: bool = False) -> None:
        super().__init__(timeout=None)
        self._components, self._is_plain = components, is_plain
        self.stop()

    def to_components(self) -> list[Component]:
        return self._components

    def has_components_v2(self) -> bool:
        return not self._is_plain


@dataclass(frozen=True)
class Rendered:
    """A card, ready to send."""

    container: Component
    files: Sequence[Upload]
    mentioned: Sequence[int]
    ping: Sequence[int]  # Those of them whom a new message notifies.
    notification: str  # What their phones show, if it notifies anyone.

    @property
    def components(self) -> list[Component]:
        return [*([text_display(mentions_of(self.mentioned))] if self.mentioned else []), self.container]

    @cached_property
    def digest(self) -> str:
        """Equal for two cards that look the same."""
        return hashlib.sha256(repr(self.container).encode()).hexdigest()[:16]

    def tagged(self, id: int) -> Self:
        return replace(self, container=self.container | {"id": id})

    def as_message(self) -> dict[str, Any]:
        """The arguments that send it."""
        view = _View(self.components)
        return {"view": view, "files": self._uploads(), "allowed_mentions": _allowing(self.ping)}

    def as_new(self) -> dict[str, Any]:
        """For a message that may notify. A phone shows no text for Components V2, so one that does starts
        as a plain message, which `Messenger.complete` edits. Should that fail, its buttons still work."""
        if not self.notification:
            return self.as_message()
        rows = [
            each for each in self.container["components"] if each["type"] == ComponentType.action_row.value
        ]
        view = _View(rows[:MOST_ROWS], is_plain=True)
        return {"content": self.notification, "view": view, "allowed_mentions": _allowing(self.ping)}

    def as_edit(self) -> dict[str, Any]:
        """The arguments that turn any message into it. Components V2 allow no content or embeds."""
        return {
            "content": None,
            "embeds": [],
            "view": _View(self.components),
            "attachments": self._uploads(),
            "allowed_mentions": _allowing(self.mentioned),  # It notifies nobody, and keeps their highlight.
        }

    def _uploads(self) -> list[discord.File]:
        return [discord.File(io.BytesIO(file.data), file.name, description=alt) for file, alt in self.files]


def mentions_of(user_ids: Sequence[int]) -> str:
    return " ".join(f"<@{user_id}>" for user_id in user_ids)


def _allowing(user_ids: Sequence[int]) -> discord.AllowedMentions:
    users = [discord.Object(user_id) for user_id in user_ids]
    return discord.AllowedMentions(everyone=False, roles=False, replied_user=False, users=users)
