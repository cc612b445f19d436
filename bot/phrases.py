"""Things to say, held as values until the reader's language is known."""

from __future__ import annotations

from dataclasses import dataclass, field

from typing_extensions import TypeAliasType


@dataclass(frozen=True)
class Phrase:
    """A message of the locale files, with its arguments."""

    key: str
    args: dict[str, Text] = field(default_factory=dict)


@dataclass(frozen=True)
class Markup:
    """Markdown that the bot wrote itself, and so is not escaped."""

    markdown: str


@dataclass(frozen=True)
class Pictured(Markup):
    """Markup that a card draws as the application's emojis, where it has them all. It is never stored."""

    emojis: tuple[str, ...]


@dataclass(frozen=True)
class Joined:
    separator: str
    parts: tuple[Text, ...]


# A plain string is always a user's text. A tuple is a list in the reader's punctuation.
Text = TypeAliasType("Text", "int | str | Phrase | Markup | Joined | tuple[Text, ...]")


def phrase(key: str, /, **args: Text) -> Phrase:
    return Phrase(key, args)


def joined(*parts: Text | None, by: str = " · ") -> Joined:
    """The parts that have something to say, on one line."""
    return Joined(by, tuple(part for part in parts if part is not None and not is_blank(part)))


def is_blank(text: Text) -> bool:
    return not text.parts if isinstance(text, Joined) else text in ("", ())
