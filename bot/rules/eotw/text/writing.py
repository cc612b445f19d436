"""Writing a sheet, or one part of it, as text that reads back the same."""

import re
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import TypeVar

from bot.errors import Refusal
from bot.reading.counts import count_in_name
from bot.reading.text import Quote, Typed, sparingly
from bot.rules.eotw.sheet import (
    CATEGORIES,
    CREATION_SEVERITY,
    LOWEST,
    STATS,
    Category,
    Feature,
    Gear,
    Sheet,
    Trauma,
    Unplaced,
)
from bot.rules.eotw.text import parts
from bot.rules.eotw.text.parts import CATEGORY, says_nothing
from bot.rules.eotw.text.reading import read_sheet

T = TypeVar("T")
Words = Mapping[str, str]  # The reader's labels, and the names of the characteristics.


def write_sheet(sheet: Sheet, words: Words) -> str:
    values = write_values(sheet.values, words)
    blank = f"{words['name']}?\n{str(LOWEST) * len(STATS)}\n"

    def line(label: str, field: str, entries: Sequence[T], write: Callable[[T, Quote], str]) -> str:
        def read(text: str) -> object:
            return getattr(read_sheet(blank + words[label] + text), field)

        return words[label] + _listed(entries, write, read, words["comma"]) if entries else ""

    name = sparingly(
        lambda quote: f"{words['name']}{quote(sheet.name)}\n{values}",
        lambda text: read_sheet(text) == Sheet(sheet.name, sheet.values),
    )
    lines = [
        name,
        *(line(c, "features", [f for f in sheet.features if f.category == c], _feature) for c in CATEGORIES),
        line("equipment", "equipment", sheet.equipment, partial(_gear, words)),
        line("traumas", "traumas", _untreated(sheet.traumas), partial(_trauma, words)),
        *(line("unplaced", "unplaced", [each], _unplaced) for each in sheet.unplaced),
    ]
    return "\n".join(filter(None, lines))


def write_values(values: Sequence[int], words: Words) -> str:
    return words["comma"].join(f"{words[stat]} {value}" for stat, value in zip(STATS, values, strict=True))


def write_features(features: Sequence[Feature], category: Category) -> str:
    own = [feature for feature in features if feature.category == category]
    return _listed(own, _feature, lambda text: parts.read_features(Typed.of(text), category))


def write_equipment(equipment: Sequence[Gear], words: Words) -> str:
    return _listed(equipment, partial(_gear, words), lambda text: parts.read_equipment(Typed.of(text)))


def write_traumas(traumas: Sequence[Trauma], words: Words) -> str:
    return _listed(
        _untreated(traumas), partial(_trauma, words), lambda text: parts.read_traumas(Typed.of(text))
    )


def _untreated(traumas: Sequence[Trauma]) -> list[Trauma]:
    return [replace(trauma, treatment=None) for trauma in traumas]


def _feature(feature: Feature, quote: Quote) -> str:
    return ("+" if feature.kind == "positive" else "-") + quote(feature.name)


def _gear(words: Words, gear: Gear, quote: Quote) -> str:
    traits = [
        f"{words[key]} {number}" for key, number in (("damage", gear.damage), ("armor", gear.armor)) if number
    ]
    if gear.dice != (0 if traits else 1) or gear.drawback or says_nothing(Typed.of(gear.name)):
        traits.append(f"{words['dice']} {gear.dice:+}")
    if gear.drawback:
        traits.append(f"{words['drawback']} {gear.drawback}")
    uncounted = " ×∞" if count_in_name(gear.name)[0] else ""  # Or its name would be read as a count.
    count = uncounted if gear.uses is None else f" ×{gear.uses}"
    return quote(gear.name) + count + (f" ({', '.join(traits)})" if traits else "")


def _trauma(words: Words, trauma: Trauma, quote: Quote) -> str:
    traits = [] if trauma.severity == CREATION_SEVERITY else [f"{words['severity']} {trauma.severity}"]
    if not trauma.private:
        traits.append(words["public"])
    name = quote(trauma.name)
    # Without brackets after it, such a name would read as another trauma's label, or as none.
    if not traits and (re.search(CATEGORY, Typed.of(name).shape) or says_nothing(Typed.of(name))):
        traits.append(f"{words['severity']} {trauma.severity}")
    return f"{words[trauma.category]}{name}{' (' + ', '.join(traits) + ')' if traits else ''}".strip()


def _unplaced(unplaced: Unplaced, quote: Quote) -> str:
    return ": ".join(quote(text) for text in (unplaced.heading, unplaced.text) if text)


def _listed(
    entries: Sequence[T], write: Callable[[T, Quote], str], read: Callable[[str], object], between: str = "\n"
) -> str:
    """Each entry with the escapes that it needs alone, unless entries then run into each other."""

    def reads_as(expected: Sequence[T], text: str) -> bool:
        return read(text) == tuple(expected)

    text = between.join(sparingly(partial(write, each), partial(reads_as, [each])) for each in entries)
    with suppress(Refusal):
        if reads_as(entries, text):
            return text
    return sparingly(
        lambda quote: between.join(write(each, quote) for each in entries), partial(reads_as, entries)
    )
