"""The character file."""

from dataclasses import asdict
from typing import get_args

from bot import limits
from bot.reading.files import Fields, write_json
from bot.rules.risus.sheet import (
    MOST_BONUS,
    MOST_DICE,
    MOST_TRAITS,
    MOST_USES,
    Effect,
    Item,
    Sheet,
    Trait,
    checked_traits,
    new_item,
)


def read_file(fields: Fields) -> Sheet:
    return Sheet(
        name=limits.name(fields.text("name")),
        description=limits.description(fields.text("description", "")),
        out=fields.flag("out"),
        traits=checked_traits(map(_trait, fields.children("traits", MOST_TRAITS, required=True))),
        items=tuple(map(read_item, fields.children("items", limits.LIST))),
    )


def _trait(fields: Fields) -> Trait:
    dice = fields.number("dice", 1, MOST_DICE)
    return Trait(
        name=limits.name(fields.text("name")),
        dice=dice,
        current=fields.number("current", 0, dice, dice),
        note=limits.note(fields.text("note", "")),
        summon=fields.flag("summon"),
    )


def read_item(fields: Fields) -> Item:
    return new_item(
        name=fields.text("name"),
        effect=fields.one_of("effect", get_args(Effect)) if fields.has("effect") else None,
        bonus=fields.number("bonus", 0, MOST_BONUS) if fields.has("bonus") else None,
        uses=fields.number("uses", 0, MOST_USES) if fields.has("uses") else None,
        note=fields.text("note", ""),
        source=fields.text("source", ""),
        refills=fields.number("refills", 0, MOST_USES, 0),
    )


def write_file(sheet: Sheet) -> str:
    return write_json("risus", asdict(sheet))
