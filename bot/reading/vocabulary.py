"""The words that the bot listens for, from the TOML files under locales/. Every language is always heard.

They are apart from i18n so that the rules, which word nothing, can use them too.
"""

import re
import tomllib
from collections import defaultdict
from functools import cache
from importlib.resources import files


@cache
def _lists() -> dict[str, tuple[str, ...]]:
    lists: dict[str, list[str]] = defaultdict(list)
    for language in sorted(files("bot").joinpath("locales").iterdir(), key=str):
        for path in sorted((each for each in language.iterdir() if each.name.endswith(".toml")), key=str):
            for name, listed in tomllib.loads(path.read_text(encoding="utf-8")).items():
                lists[name] += listed
    return {name: tuple(dict.fromkeys(listed)) for name, listed in lists.items()}


def words(name: str) -> tuple[str, ...]:
    return _lists()[name]


@cache
def any_of(*lists: str) -> str:
    """A pattern for any word of those lists. It tries the longest first."""
    listed = sorted({word for name in lists for word in words(name)}, key=lambda word: (-len(word), word))
    return f"(?:{'|'.join(map(re.escape, listed))})"
