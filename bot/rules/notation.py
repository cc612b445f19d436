"""Ordinary dice notation, such as 4d6kh3+2, read by the d20 library and rolled with our dice."""

import re
import secrets
from dataclasses import dataclass
from typing import Any

import d20

from bot.errors import Refusal
from bot.names import excerpt
from bot.rules import limits
from bot.rules.dice import D6, SIDES
from bot.rules.text import Typed

LONGEST = 100
MOST_DICE = 100
MOST_SIDES = 10_000
_DEEPEST = 10  # d20 recurses once for each bracket.
_ALPHABET = re.compile(r"[0-9a-z%+\-*/()<>=!, ]+")
_STARTS_WITH_DICE = re.compile(
    r"(?:(?:x|rep|repeat)?\d+ +)?[( ]*(?:\d*d(?:\d+|%)|\d+df|\d+b\d+)(?:[kdprem][a-z]?|[asn])?(?![a-z])"
)


def starts_with_dice(text: str) -> bool:
    """Whether the text begins with a term that rolls dice, or with a repeat of one."""
    return bool(_STARTS_WITH_DICE.match(Typed.of(text[:LONGEST]).shape))


@dataclass(frozen=True)
class NotationResult:
    expression: str
    working: str  # Markdown: dropped dice are struck out.
    total: int


def roll(typed: str, d6: D6) -> NotationResult:
    expression = Typed.of(typed).shape.replace("×", "*").replace("÷", "/")
    limits.at_most("notation-length", len(expression), LONGEST)
    limits.at_most("brackets", expression.count("("), _DEEPEST)
    terms = re.findall(r"(\d*) ?d ?(\d*)", expression)
    limits.at_most("dice", sum(int(count or 1) for count, _ in terms), MOST_DICE)
    limits.at_most("sides", max((int(sides or 0) for _, sides in terms), default=0), MOST_SIDES)
    if not _ALPHABET.fullmatch(expression) or re.search(r"\d{10}", expression):
        raise Refusal("notation-unreadable", text=excerpt(typed))
    try:
        result = _Roller(d6).roll(expression, stringifier=_Working())
        return NotationResult(expression, str(result), result.total)
    except d20.TooManyRolls:
        raise Refusal("notation-endless", limit=MOST_DICE) from None
    except (d20.RollError, ZeroDivisionError):
        raise Refusal("notation-unreadable", text=excerpt(typed)) from None


class _Working(d20.MarkdownStringifier):  # type: ignore[misc]
    def __init__(self) -> None:
        super().__init__()
        self._nodes |= {_Dice: self._str_dice, _Die: self._str_die}

    def _str_expression(self, node: Any) -> str:
        return str(self._stringify(node.roll))

    def _str_binop(self, node: Any) -> str:
        operator = "×" if node.op == "*" else node.op
        return f"{self._stringify(node.left)} {operator} {self._stringify(node.right)}"


class _Roller(d20.Roller):  # type: ignore[misc]
    """d20 draws from the global generator, and offers no hook short of its own classes."""

    def __init__(self, d6: D6) -> None:
        super().__init__(d20.RollContext(max_rolls=MOST_DICE))
        self.context.d6 = d6

    def _eval_dice(self, node: Any) -> Any:
        dice = _Dice(node.num, node.size, [], context=self.context)
        for _ in range(node.num):
            dice.roll_another()
        return dice


class _Dice(d20.Dice):  # type: ignore[misc]
    def roll_another(self) -> None:
        die = _Die(self.size, [], context=self._context)
        die._add_roll()
        self.values.append(die)


class _Die(d20.Die):  # type: ignore[misc]
    def _add_roll(self) -> None:
        if self.size == 0:
            raise d20.RollValueError("a die needs sides")
        self._context.count_roll()
        if self.size == "%":
            face = secrets.randbelow(10) * 10
        else:
            face = self._context.d6() if self.size == SIDES else secrets.randbelow(self.size) + 1
        self.values.append(d20.Literal(face))
