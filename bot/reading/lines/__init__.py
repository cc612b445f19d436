"""Roll lines: a check as it is typed in chat, such as `Swordplay pump 1 vs 2 I draw!`."""

from bot.reading.lines.meaning import Lexicon, Line, Name
from bot.reading.lines.reader import after_prefix, opens_with_attack, read
from bot.reading.lines.secrecy import asks_for_secrecy, without_secrecy

__all__ = [
    "Lexicon",
    "Line",
    "Name",
    "after_prefix",
    "asks_for_secrecy",
    "opens_with_attack",
    "read",
    "without_secrecy",
]
