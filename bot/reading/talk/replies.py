"""Short replies with nothing else in them: `mental I guess`, `nah im fine`."""

import difflib
import re
from collections.abc import Sequence

from bot.reading.talk.edits import choice_in
from bot.reading.talk.features import groups_of, tokens_of
from bot.reading.text import Typed
from bot.reading.vocabulary import any_of, words

_PADDING_GROUPS = {"~filler", "~hedge", "~be", "~who", "~article", "~very", "~please", "~of", "~part"}
_CHOICE_GROUPS = {"~good", "~bad", "~category", "~trauma", "~give", "~to", "~yes"}
_DECLINING = re.compile(rf"(?<![a-z]){any_of('says-declining')}(?![a-z])")
_PADDING = re.compile(rf"(?<![a-z]){any_of('says-padding')}(?![a-z])")
_TYPO_LIKENESS = 0.8


def declines(text: str) -> bool:
    """`no thanks` does, and `no friends` does not."""
    rest, found = _DECLINING.subn(" ", _plain(text))
    return bool(found) and not _beyond(_PADDING_GROUPS, _PADDING.sub(" ", rest))


def bare_choice(text: str, choices: Sequence[str]) -> str | None:
    """`bad` is one, and `bad knees` is not."""
    if "?" in _plain(text) or (choice := choice_in(text, choices)) is None:
        return None
    rest = "".join(_beyond(_PADDING_GROUPS | _CHOICE_GROUPS, _PADDING.sub(" ", _plain(text))))
    spellings = (choice, *words(f"says-{choice}"))
    return choice if not rest or difflib.get_close_matches(rest, spellings, cutoff=_TYPO_LIKENESS) else None


def _plain(text: str) -> str:
    return re.sub("['’]", "", Typed.of(text).shape)


def _beyond(groups: set[str], text: str) -> list[str]:
    """Its words that are in none of those groups."""
    tokens = tokens_of(Typed.of(text))
    known = groups_of(tokens)
    return [each.word for each in tokens if each.shape != "mark" and groups.isdisjoint(known.get(each, ()))]
