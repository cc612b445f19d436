"""The limits that hold in every game, and the checks that state them."""

import re
import unicodedata

from bot.errors import Refusal
from bot.phrases import phrase

POOL = 30
NAME = 60
TRAUMA = 200
NOTE = 300
DESCRIPTION = 1000
RECAP = 2000
SPEECH = 1500
QUOTED = 80
LIST = 50
SEATS = 60
CHARACTERS = 100
GROUP = 12
ENCOUNTERS = 50
TABLE_ENTRIES = 100
REPLAY_MESSAGES = 25_000
REPLAY_PICTURES = 300
NAMES = 2000  # The characters in an option that lists names.
SHEET_TEXT = 24_000  # The fullest legal sheet takes about 16,000 characters.
FILE_BYTES = 256 * 1024
MIB = 1024 * 1024
PICTURE_BYTES = 10 * MIB
PICTURE_PIXELS = 50_000_000
WEBP_PIXELS = 16_000_000  # Its decoder takes four times the memory.
PICTURE_SIDE = 20_000
PICTURE_SPACE = 50 * MIB  # For all of one person's, as they are stored.

# Controls, lone surrogates (no database takes them) and the marks that reverse the text after them.
_UNSTORABLE = re.compile(r"[\x00-\x08\x0e-\x1f\x7f\ud800-\udfff\ufeff\u200b\u202a-\u202e\u2066-\u2069]")
_SPACES = re.compile(r"\s\s+|[^\S\u3000]")


def within(what: str, value: int, low: int, high: int) -> int:
    """`what` names a `what-…` message."""
    if not low <= value <= high:
        raise Refusal("out-of-range", what=phrase(f"what-{what}"), value=value, low=low, high=high)
    return value


def at_most(what: str, count: int, limit: int) -> None:
    if count > limit:
        raise Refusal("too-many", what=phrase(f"what-{what}"), count=count, limit=limit)


def one_line(text: str) -> str:
    return _SPACES.sub(" ", _UNSTORABLE.sub("", text)).strip()


def name(text: str, *, optional: bool = False) -> str:
    text = _no_longer("name", one_line(text), NAME)
    if not optional and all(unicodedata.category(character)[0] in "CZM" for character in text):
        raise Refusal("name-empty")
    return text


def note(text: str | None) -> str:
    return _no_longer("note", one_line(text or ""), NOTE)


def trauma(text: str) -> str:
    """People tell one in a sentence, or not at all."""
    return _no_longer("trauma", one_line(text), TRAUMA)


def recap(text: str) -> str:
    return _no_longer("recap", one_line(text), RECAP)


def speech(text: str) -> str:
    if not (words := _no_longer("speech", _tidy_lines(text), SPEECH)):
        raise Refusal("say-empty")
    return words


def description(text: str) -> str:
    return _no_longer("description", _tidy_lines(text), DESCRIPTION)


def _tidy_lines(text: str) -> str:
    return "\n".join(filter(None, map(one_line, text.splitlines())))


def _no_longer(what: str, text: str, limit: int) -> str:
    if len(text) > limit:
        raise Refusal(
            "too-long", what=phrase(f"what-{what}"), text=excerpt(text), length=len(text), limit=limit
        )
    return text


def excerpt(text: str) -> str:
    """Enough of a user's text to recognize it in a refusal."""
    text = " ".join(text.split())
    return text if len(text) <= QUOTED else text[: QUOTED - 1] + "…"
