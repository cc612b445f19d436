"""Dice notation, such as 4d6kh3+2: `parse` reads a line, and `roll` throws its dice."""

import secrets

from bot.rules.dice import D6
from bot.rules.notation.evaluator import Evaluator, OtherDie
from bot.rules.notation.parser import MOST_SIDES, is_notation, parse, starts_with_dice
from bot.rules.notation.results import NotationResult
from bot.rules.notation.syntax import Line

__all__ = ["MOST_SIDES", "NotationResult", "is_notation", "parse", "roll", "starts_with_dice"]


def roll(line: Line | str, d6: D6, other_die: OtherDie = secrets.choice) -> NotationResult:
    """`other_die` picks one of the faces of any die but a d6."""
    line = parse(line) if isinstance(line, str) else line
    evaluator = Evaluator(d6, other_die)
    outcomes = tuple(evaluator.outcome(line.root) for _ in range(line.repeats))
    first = outcomes[0]
    successes = first.count.dice if first.count else 0
    return NotationResult(line.expression, successes if first.total is None else first.total, outcomes)
