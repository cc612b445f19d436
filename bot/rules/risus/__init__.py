"""酒吧Risus: count the dice that show 4 or more."""

from bot.rules.risus.checks import Effort, Pool, Roll, check_chance, pay_pump, pool_for, roll
from bot.rules.risus.sheet import Sheet, Trait
from bot.rules.risus.text import read_sheet

__all__ = [
    "Effort",
    "Pool",
    "Roll",
    "Sheet",
    "Trait",
    "check_chance",
    "pay_pump",
    "pool_for",
    "read_sheet",
    "roll",
]
