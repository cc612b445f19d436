"""Numbered NPCs, such as Zombie 1 to Zombie 9, which are listed and named as one."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import product
from typing import Any

from bot import i18n
from bot.phrases import Text, phrase
from bot.reading import names
from bot.table.documents import Character, S

_NUMBERED = re.compile(r"(?P<group>.+) #?[0-9]+")
_COUNT_IN_LABEL = re.compile(r"[(（][^0-9()（）]*([0-9]{1,2})")
_COUNT = re.compile(r"\s*×\s*[0-9]+$")  # As a board or a suggestion writes it.


def groups(characters: Iterable[Character[S]]) -> list[tuple[str, list[Character[S]]]]:
    """Numbered NPCs together under their common name, and anyone else alone."""
    found: dict[tuple[str, int], list[Character[S]]] = defaultdict(list)
    for character in characters:
        numbered = _NUMBERED.fullmatch(character.name) if character.npc else None
        found[(numbered["group"], 0) if numbered else (character.name, character.id)].append(character)
    return [(name if len(members) > 1 else members[0].name, members) for (name, _), members in found.items()]


def one_of(name: str, count: int) -> Text:
    """A group as one attacker's target."""
    return phrase("one-of-group", name=name, count=count)


def without_labels(typed: str, characters: Sequence[Character[S]]) -> str:
    """A phone may send a suggestion's label in place of its value. It may count only part of the group."""
    counts = set(_COUNT_IN_LABEL.findall(typed))
    for count, (name, _), language in product(counts, groups(characters), i18n.LANGUAGES):
        typed = typed.replace(i18n.plain(one_of(name, int(count)), language), name)
    return typed


def find(typed: str, characters: Sequence[Character[S]]) -> list[Character[S]]:
    """The one character of that name, or else all of the group."""
    alone = [(each.name, [each]) for each in characters]
    if names.exactly(typed, alone):
        return names.find(typed, alone)
    name, together = _COUNT.sub("", typed), groups(characters)
    if any(names.fold(name) in names.fold(label) for label, _ in together) or names.exactly(name, together):
        return names.find(name, together)
    return names.find(typed, alone, in_list=True)


def grouped_names(characters: Iterable[Character[Any]]) -> tuple[Text, ...]:
    """Such as: Luna, Zombie ×9."""
    return tuple(counted(name, len(members)) for name, members in groups(characters))


def counted(name: str, count: int) -> str:
    return f"{name} ×{count}" if count > 1 else name
