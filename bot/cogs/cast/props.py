"""The lines of a cast that hold a handout (`!`) or a random table (`?`)."""

import re

from bot import limits
from bot.cogs.cast.casts import Handout, RandomTable
from bot.errors import Refusal
from bot.reading.text import Typed

# Not `???`, which may be an NPC's name, nor a picture in Markdown.
MARK = r"(?:[-*+•] ?)?(?P<mark>[!！](?!\[)|[?？])(?! ?[!！?？:：])"
BREAK = "␤"  # Stands for a line break, so that several lines pass through the layout as one.
_NOTE_AFTER = re.compile(" > |＞")


def is_prop(line: Typed) -> bool:
    return re.match(MARK, line.text) is not None


def read_prop(line: Typed) -> tuple[Handout | RandomTable, str]:
    """With the note that ends its line, if any."""
    stated, *note = (part.strip() for part in _NOTE_AFTER.split(line.text.replace(BREAK, "\n"), maxsplit=1))
    opening = re.match(MARK, stated)
    assert opening is not None
    words = Typed.of(stated[opening.end() :])
    colon = len(re.split("[:\n]", words.shape)[0])
    name, body = limits.name(words[:colon].strip("* ").text), words[colon + 1 :].strip()
    if opening["mark"] in "!！":
        return Handout(stated, name, limits.description(body.text)), "".join(note)
    return RandomTable(stated, name, _entries(body)), "".join(note)


def _entries(listed: Typed) -> tuple[str, ...]:
    """Where semicolons part them, an entry may hold commas."""
    entries = [
        entry
        for line in listed.with_parentheses_whole().lines()
        for entry in line.split(";" if ";" in line.shape else "(?<![0-9]),|,(?![0-9]{3})")
    ]
    if not entries:
        raise Refusal("cast-no-entries")
    limits.at_most("entries", len(entries), limits.TABLE_ENTRIES)
    return tuple(entry.text for entry in entries)
