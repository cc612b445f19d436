"""Discord's own marks in a user's words: spoilers, mentions, custom emojis and timestamps."""

from collections.abc import Mapping
from dataclasses import replace

from bot.i18n import MARK, marks_in_words
from bot.phrases import Joined, Markup, Phrase, Text, joined
from bot.reading.text import SPOILER
from bot.ui.cards import Card


def with_marks(words: str) -> Text:
    """The marks work, and all else is escaped. A card pings only those in its `ping`."""
    pieces = [_with_mentions(piece) for piece in SPOILER.split(words)]
    return Joined("||", tuple(pieces)) if len(pieces) > 1 else pieces[0]


def _with_mentions(words: str) -> Text:
    parts: list[Text] = []
    position = 0
    for mark in MARK.finditer(words):
        parts += [words[position : mark.start()], Markup(mark[0])]
        position = mark.end()
    return joined(*parts, words[position:], by="") if parts else words


def named(text: Text, names: Mapping[str, str]) -> Text:
    """For a file, where Discord fills in no names. `names` has what each mention shows."""
    match text:
        case Markup() if MARK.fullmatch(text.markdown):
            return marks_in_words(text.markdown, names)
        case Phrase():
            return replace(text, args={name: named(value, names) for name, value in text.args.items()})
        case Joined():
            return replace(text, parts=tuple(named(part, names) for part in text.parts))
        case tuple():
            return tuple(named(part, names) for part in text)
    return text


def named_card(card: Card, names: Mapping[str, str]) -> Card:
    lines = [line and named(line, names) for line in card.lines]
    return replace(card, title=card.title and named(card.title, names), lines=lines)
