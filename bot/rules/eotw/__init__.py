"""The End of the World: a positive and a negative pool, whose matching dice cancel."""

from bot.rules.eotw.odds import success_chance
from bot.rules.eotw.pools import Attempt, Pool, Roll, pool_for, roll
from bot.rules.eotw.sheet import Sheet
from bot.rules.eotw.stress import take_stress
from bot.rules.eotw.text import read_sheet

__all__ = [
    "Attempt",
    "Pool",
    "Roll",
    "Sheet",
    "pool_for",
    "read_sheet",
    "roll",
    "success_chance",
    "take_stress",
]
