"""Writing a sheet so that it reads back the same. `words` holds the labels and marks of one language."""

import re
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import replace

from bot.errors import Refusal
from bot.reading.text import HAN, Quote, Typed, escaped, sparingly
from bot.rules.risus.sheet import Item, Sheet, Trait
from bot.rules.risus.text.reading import read_sheet, read_traits
from bot.rules.risus.text.trait_lines import first_bracket, is_summon_word

Words = Mapping[str, str]


def write_traits(traits: Sequence[Trait], words: Words) -> str:
    return "\n".join(_trait_line(replace(trait, current=trait.dice), words) for trait in traits)


def write_sheet(sheet: Sheet, words: Words) -> str:
    """The traits get their label only where a name or a description would otherwise pass for traits."""
    traits = write_traits(sheet.traits, words)
    items = [words["rewards"], *(_item_line(item, words) for item in sheet.items)] if sheet.items else []

    def write(name: str, description: list[str], *label: str) -> str:
        described = [words["description"] + "\n".join(description)] if description else []
        return "\n".join([words["name"] + name, *described, *label, traits, *items])

    lines = sheet.description.splitlines()
    name = sparingly(lambda quote: quote(sheet.name), lambda text: _sample(words, text).name == sheet.name)
    careful = write(name, [_description_line(line, words) for line in lines], words["traits"])
    for text in (write(sheet.name, lines), careful):
        with suppress(Refusal):
            again = read_sheet(text)
            if (again.name, again.description, len(again.traits)) == (
                sheet.name,
                sheet.description,
                len(sheet.traits),
            ):
                return text
    return write(escaped(sheet.name), list(map(escaped, lines)), words["traits"])


def _sample(words: Words, name: str = "x", description: str = "x", below: str = "[x 1]") -> Sheet:
    """What is read from a small sheet that holds one part of the real one."""
    return read_sheet(
        f"{words['name']}{name}\n{words['description']}{description}\n{words['traits']}\n{below}"
    )


def _description_line(line: str, words: Words) -> str:
    def reads_back(text: str) -> bool:
        return _sample(words, description=f"{text}\n{text}").description == f"{line}\n{line}"

    return sparingly(lambda quote: quote(line), reads_back)


def _trait_line(trait: Trait, words: Words) -> str:
    gap = "" if re.search(f"[{HAN}]$", trait.name) else " "
    summon = f" ({words['summon']})" if trait.summon else ""
    # Such a note could pass for more traits, or for the mark.
    lead = ":" if re.search(r"\d\W*$", trait.note) or is_summon_word(Typed.of(trait.note)) else ""

    def reads_back(line: str) -> bool:
        in_brackets = first_bracket(Typed.of(line)) == 0
        return in_brackets and read_traits(line) == _sample(words, below=line).traits == (trait,)

    return sparingly(
        lambda quote: f"[{quote(trait.name)}{gap}{trait.dice}]{summon}{lead} {quote(trait.note)}".strip(),
        reads_back,
    )


def _item_line(item: Item, words: Words) -> str:
    marks = [f"+{item.bonus}" if item.effect == "bonus" else words[item.effect]]
    if item.uses is not None and not (item.refills and item.uses == item.refills):
        marks.append(f"{words['uses']} {item.uses}")
    if item.refills:
        marks.append(
            words["refills-once"] if item.refills == 1 else words["refills"].replace("#", str(item.refills))
        )

    def write(quote: Quote) -> str:
        note = f": {quote(item.note)}" if item.note else ""
        source = f"; {words['source']}{quote(item.source)}" if item.source else ""
        return f"• {quote(item.name)} ({', '.join(marks)}){note}{source}"

    return sparingly(
        write, lambda line: _sample(words, below=f"[x 1]\n{words['rewards']}\n{line}").items == (item,)
    )
