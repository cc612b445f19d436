"""Roll lines: an action as it is typed, such as `I go for the wolf with my Sword, pump 1`."""

from bot.reading.lines.meaning import Lexicon, Line, Name, Reading, Seated
from bot.reading.lines.reader import after_prefix, read, split_actors
from bot.reading.lines.secrecy import asks_for_secrecy, without_secrecy

__all__ = [
    "Lexicon",
    "Line",
    "Name",
    "Reading",
    "Seated",
    "after_prefix",
    "asks_for_secrecy",
    "read",
    "split_actors",
    "without_secrecy",
]
