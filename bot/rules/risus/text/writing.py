"""Writing a sheet so that it reads back the same. `words` holds the labels and marks of one language."""

import re
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace

from bot.errors import Refusal
from bot.reading.text import HAN, escaped
from bot.rules.risus.sheet import Item, Sheet, Trait
from bot.rules.risus.text.reading import read_sheet, read_traits

Words = Mapping[str, str]
Quote = Callable[[str], str]


def write_traits(traits: Sequence[Trait], words: Words) -> str:
    return "\n".join(_trait_line(replace(trait, current=trait.dice), words) for trait in traits)


def write_sheet(sheet: Sheet, words: Words) -> str:
    """The traits get their label only where a name or a description would otherwise pass for traits."""
    traits = write_traits(sheet.traits, words)
    items = [words["rewards"], *(_item_line(item, words) for item in sheet.items)] if sheet.items else []

    def write(name: str, description: list[str], *label: str) -> str:
        described = [words["description"] + "\n".join(description)] if description else []
        return "\n".join([words["name"] + name, *described, *label, traits, *items])

    def reads_back(text: str) -> bool:
        again = read_sheet(text)
        return (again.name, again.description, len(again.traits)) == (
            sheet.name,
            sheet.description,
            len(sheet.traits),
        )

    lines = sheet.description.splitlines()
    return _first_that(
        reads_back,
        lambda: write(sheet.name, lines),
        lambda: write(sheet.name, lines, words["traits"]),
        lambda: write(
            _name(sheet.name, words), [_description_line(line, words) for line in lines], words["traits"]
        ),
        lambda: write(escaped(sheet.name), list(map(escaped, lines)), words["traits"]),
    )


def _first_that(reads_back: Callable[[str], bool], *writers: Callable[[], str]) -> str:
    """The plainest spelling that reads back. The last always does."""
    for write in writers[:-1]:
        with suppress(Refusal):
            if reads_back(text := write()):
                return text
    return writers[-1]()


def _sample(words: Words, *, name: str = "x", description: str = "x", below: str = "[x 1]") -> Sheet:
    """What is read from a small sheet that holds one part of the real one."""
    return read_sheet(
        f"{words['name']}{name}\n{words['description']}{description}\n{words['traits']}\n{below}"
    )


def _name(name: str, words: Words) -> str:
    return _first_that(
        lambda text: _sample(words, name=text).name == name, lambda: name, lambda: escaped(name)
    )


def _description_line(line: str, words: Words) -> str:
    def reads_back(text: str) -> bool:
        return _sample(words, description=f"{text}\n{text}").description == f"{line}\n{line}"

    return _first_that(reads_back, lambda: line, lambda: escaped(line))


def _trait_line(trait: Trait, words: Words) -> str:
    def write(quote_name: Quote, quote_note: Quote, lead: str = "") -> Callable[[], str]:
        gap = "" if re.search(f"[{HAN}]$", trait.name) else " "
        summon = f" ({words['summon']})" if trait.summon else ""
        return lambda: (
            f"[{quote_name(trait.name)}{gap}{trait.dice}]{summon}{lead} {quote_note(trait.note)}".strip()
        )

    def reads_back(line: str) -> bool:
        return read_traits(line) == _sample(words, below=line).traits == (trait,)

    spellings = [write(str, str), write(str, str, ":"), write(str, escaped), write(escaped, str)]
    return _first_that(reads_back, *spellings, write(escaped, escaped))


def _item_line(item: Item, words: Words) -> str:
    def write(quote_name: Quote, quote_rest: Quote) -> Callable[[], str]:
        effect = f"+{item.bonus}" if item.effect == "bonus" else words[item.effect]
        uses = "" if item.uses is None else f", {words['uses']} {item.uses}"
        note = f": {quote_rest(item.note)}" if item.note else ""
        source = f"; {words['source']}{quote_rest(item.source)}" if item.source else ""
        return lambda: f"• {quote_name(item.name)} ({effect}{uses}){note}{source}"

    def reads_back(line: str) -> bool:
        return _sample(words, below=f"[x 1]\n{words['rewards']}\n{line}").items == (item,)

    return _first_that(
        reads_back, write(str, str), write(str, escaped), write(escaped, str), write(escaped, escaped)
    )
