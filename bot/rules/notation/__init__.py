"""Dice notation, such as 4d6kh3+2: `parse` reads a line, and `roll` throws its dice."""

import secrets
from collections.abc import Sequence

from bot.rules.dice import D6
from bot.rules.notation.choices import Choice, choose, is_choice, read_choice
from bot.rules.notation.evaluator import Evaluator, OtherDie
from bot.rules.notation.parser import MOST_SIDES, has_dice, is_notation, parse, parse_each, starts_with_dice
from bot.rules.notation.results import NotationResult
from bot.rules.notation.syntax import Line

__all__ = [
    "MOST_SIDES",
    "Choice",
    "NotationResult",
    "choose",
    "is_choice",
    "is_notation",
    "is_random",
    "parse",
    "parse_each",
    "read_choice",
    "roll",
    "roll_each",
    "starts_with_dice",
]


def is_random(text: str) -> bool:
    """Whether it asks for dice or for a choice, whoever reads it."""
    return has_dice(text) or is_choice(text)


def roll(line: Line | str, d6: D6, other_die: OtherDie = secrets.choice) -> NotationResult:
    """`other_die` picks one of the faces of any die but a d6."""
    return _result(parse(line) if isinstance(line, str) else line, Evaluator(d6, other_die))


def roll_each(lines: Sequence[Line], d6: D6) -> list[NotationResult]:
    """They share the limit on dice."""
    evaluator = Evaluator(d6, secrets.choice)
    return [_result(line, evaluator) for line in lines]


def _result(line: Line, evaluator: Evaluator) -> NotationResult:
    outcomes = tuple(evaluator.outcome(line.root) for _ in range(line.repeats))
    first = outcomes[0]
    successes = first.count.dice if first.count else 0
    return NotationResult(line.expression, successes if first.total is None else first.total, outcomes)
