"""Names for uploads. A card shows a file through `attachment://`, where only plain ASCII is sure to work."""

import re
import unicodedata
from collections.abc import Iterable
from itertools import count

from bot.ui.cards import fingerprint

_STEM_LENGTH = 60
_UNSAFE = re.compile(r"[^A-Za-z0-9-]+")
_SPOILER = re.compile(r"^SPOILER(?=_)")  # Discord hides such a file, and discord.py may rename it.


def upload_names(names: Iterable[str]) -> list[str]:
    """For the files of one message, which differ even where case is ignored."""
    taken: dict[str, str] = {}
    for name in names:
        stem, dot, extension = name.rpartition(".") if "." in name else (name, "", "")
        stem, ending = _ascii_stem(stem), dot + _UNSAFE.sub("", extension)
        numbered = (f"{stem}-{number}{ending}" if number > 1 else stem + ending for number in count(1))
        free = next(each for each in numbered if each.lower() not in taken)
        taken[free.lower()] = free
    return list(taken.values())


def _ascii_stem(stem: str) -> str:
    """Where letters are lost, a fingerprint keeps two names' files apart in a folder of downloads."""
    unaccented = "".join(c for c in unicodedata.normalize("NFKD", stem) if not unicodedata.combining(c))
    kept = _SPOILER.sub("Spoiler", _UNSAFE.sub("_", unaccented)[:_STEM_LENGTH].strip("_-"))
    if kept and not any(c.isalnum() and not c.isascii() for c in unaccented):
        return kept
    has_letters = any(c.isalpha() for c in kept)
    return "-".join(filter(None, ["" if has_letters else "lastcall", kept, fingerprint(stem)]))
