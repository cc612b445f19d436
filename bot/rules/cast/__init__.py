"""A GM's cast as text: encounters, each with its NPCs and notes."""

from bot.rules.cast.encounters import Encounter, Role, require_room, write_cast
from bot.rules.cast.reading import Unreadable, read_cast

__all__ = ["Encounter", "Role", "Unreadable", "read_cast", "require_room", "write_cast"]
