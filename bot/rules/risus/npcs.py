"""An NPC from a line of a cast, or from an exported file."""

from bot import limits
from bot.errors import Refusal
from bot.reading.files import Fields
from bot.rules.risus.sheet import Sheet, Trait, checked_traits
from bot.rules.risus.text import read_traits


def read_npc(name: str, stats: str) -> Sheet:
    """A lone number makes the name its one trait."""
    name = limits.name(name)
    if stats.isdecimal() and len(stats) < 3:
        return Sheet(name, traits=checked_traits([Trait(name, int(stats), int(stats))]))
    return Sheet(name, traits=checked_traits(read_traits(stats)))


def as_npc(sheet: Sheet, numbers: Fields) -> Sheet:
    if sheet.items:
        raise Refusal("risus-npc-no-items")
    return sheet
