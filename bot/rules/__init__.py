"""The games' rules: frozen values in, frozen values out, with the dice passed in and no wording."""

from bot.errors import Refusal
from bot.rules import eotw, risus
from bot.rules.dice import D6, system_d6

__all__ = ["D6", "Refusal", "eotw", "risus", "system_d6"]
