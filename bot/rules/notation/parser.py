"""Reads typed text by grammar.lark, and refuses what is unreadable or past a limit."""

import re
from collections.abc import Sequence
from fractions import Fraction
from functools import cache
from importlib.resources import files
from itertools import pairwise
from typing import cast

from lark import Lark, Token, Transformer, Tree, UnexpectedCharacters, UnexpectedToken, v_args
from lark.exceptions import VisitError

from bot import limits
from bot.errors import Refusal
from bot.limits import excerpt
from bot.reading.lines import without_secrecy
from bot.reading.names import fold
from bot.reading.text import Typed
from bot.rules.notation import syntax
from bot.rules.notation.syntax import Action, Line, Modifier, Node, Selector

LONGEST = 100
MOST_DICE = 100
MOST_SIDES = 10_000
MOST_REPEATS = 20
_MOST_BRACKETS = 10
_LONGEST_WITH_NOTE = 1000  # Longer text is refused unread.

_FUDGE_FACES = range(-1, 2)
_ACTIONS: dict[str, Action] = {
    "k": "keep",
    "p": "drop",
    "d": "drop",
    "rr": "reroll",
    "r": "reroll",
    "ro": "reroll_once",
    "e": "explode",
    "!": "explode",
    "ra": "explode_once",
    "mi": "at_least",
    "ma": "at_most",
}
_D66_ORDERS: dict[str, syntax.Order] = {"a": "ascending", "s": "ascending", "d": "descending"}
_MODIFIER_PARTS = re.compile(r"(r[roa]|m[ia]|.)([hl<>=]*)([0-9]*)")
_HUGE_NUMBER = re.compile(r"[0-9]{10}")
_ARITHMETIC = re.compile(r"[0-9()+*/×÷.,-]*(?:d[0-9%f]|[0-9]b[0-9]|[0-9)]$)")
_A_DIE = re.compile(r"d[0-9%]|[0-9](?:df|b[0-9])")
# Brackets and commas, but for those in a quotation or a spoiler, or after the "#" that starts a note.
_STRUCTURE = re.compile(
    r'"[^"]*"|“[^”]*”|\|\|.+?\|\||(?<![0-9<])(?<![0-9] )#.*|(?<= )# (?![0-9(d]).*|[][(),;]'
)
_BEFORE_NOTE = " ,:;#.。"
_SPEECH_MARKS = "「」『』"


@cache
def _grammar() -> Lark:
    return Lark(files(__package__).joinpath("grammar.lark").read_text(encoding="utf-8"), parser="lalr")


def _pattern(terminal: str) -> str:
    return _grammar().get_terminal(terminal).pattern.to_regexp()


@cache
def _leading_dice() -> re.Pattern[str]:
    repeat, d66, dice, modifier = map(_pattern, ("REPEAT", "D66", "DICE", "MODIFIER"))
    # With no count before it, "df" is more often talk than a Fudge die.
    return re.compile(rf"(?:{repeat})?[( ]*(?!df)(?:{d66}|{dice})(?:(?![a-z0-9])|{modifier}|x[0-9])")


def starts_with_dice(text: str) -> bool:
    """Whether the text begins with a term that rolls dice, or with a repeat of one."""
    return bool(_leading_dice().match(_tidy(text.lstrip()[:LONGEST]).shape))


def is_notation(text: str) -> bool:
    """Whether it is meant as dice or as a sum, though it may not be valid."""
    opening = without_secrecy(text[:_LONGEST_WITH_NOTE])
    return starts_with_dice(opening) or bool(_ARITHMETIC.match(fold(opening)))


def has_dice(text: str) -> bool:
    """Whether it is notation that throws a die, as "1+2d6" does and "1984" does not."""
    return is_notation(text) and bool(_A_DIE.search(fold(text[:LONGEST])))


def parse_each(text: str) -> list[Line]:
    """The rolls of a line such as "2d6+1 to hit, 1d6 damage". Together they keep to the limits of one."""
    if len(text) > _LONGEST_WITH_NOTE:
        return [parse(text)]
    typed, starts, depth = _tidy(text), [0], 0
    for mark in _STRUCTURE.finditer(typed.shape):
        depth = max(0, depth + (mark[0] in "([") - (mark[0] in ")]"))
        if mark[0] in ",;" and not depth and starts_with_dice(typed.text[mark.end() :]):
            starts.append(mark.end())
    if len(starts) == 1:
        return [parse(text)]
    limits.at_most("repeats", len(starts), MOST_REPEATS)
    lines = [parse(typed.text[start : end - 1]) for start, end in pairwise([*starts, len(typed.text) + 1])]
    limits.at_most("repeats", sum(line.repeats for line in lines), MOST_REPEATS)
    limits.at_most("dice", sum(_count_dice(line.root) * line.repeats for line in lines), MOST_DICE)
    return lines


def parse(text: str) -> Line:
    if len(text) > _LONGEST_WITH_NOTE:
        limits.at_most("notation-length", len(text), LONGEST)
    typed = _tidy(text)
    repeat, tree, note = _parsed(typed).children
    end = note.start_pos if isinstance(note, Token) else len(typed.text)
    expression, words = typed[:end].strip(), typed[end:].lstrip(_BEFORE_NOTE)
    _check_text(expression)
    if _is_stray_notation(words):
        raise _unreadable(typed, end)
    try:
        root = _Builder(typed).transform(cast("Tree[Token]", tree))
    except VisitError as error:
        raise error.orig_exc from None
    repeats = int(re.sub("[^0-9]", "", repeat)) if isinstance(repeat, Token) else 1
    if repeat and not any(syntax.dice_in(root)):
        raise _unreadable(typed, 0)
    _check_dice(root, repeats)
    return Line(_spelled(expression), root, repeats, words.text)


def _parsed(typed: Typed) -> Tree[Token]:
    try:
        return _grammar().parse(typed.shape)
    except UnexpectedCharacters as error:
        raise _unreadable(typed, error.pos_in_stream) from None
    except UnexpectedToken as error:
        if error.token.type == "$END" and typed.shape.count("(") > typed.shape.count(")"):
            raise Refusal("notation-unclosed", text=excerpt(typed.text)) from None
        # At the end of the text, lark gives the place of the last token: the one left hanging.
        raise _unreadable(typed, error.token.start_pos) from None


def _tidy(text: str) -> Typed:
    """Discord's own marks are dropped, and 「speech」 is kept from reading as a [label]."""
    typed = Typed.of(limits.one_line(text).strip("`").replace("\\*", "*"))
    pairs = zip(typed.text, typed.shape, strict=True)
    return Typed(typed.text, "".join('"' if written in _SPEECH_MARKS else shape for written, shape in pairs))


def _is_stray_notation(note: Typed) -> bool:
    """As in "2d6 1d4" and "4d6+2 kh3". To take it as a note would give a total that nobody meant."""
    first_word = note.shape.partition(" ")[0]
    is_modifier = len(first_word) > 1 and re.fullmatch(_pattern("MODIFIER"), first_word)
    return bool(is_modifier) or starts_with_dice(note.text)


def _spelled(expression: Typed) -> str:
    """In plain characters, but for the labels."""
    return re.sub(r"(?<=\[)[^]]+", lambda label: expression.group(label).text, expression.shape)


def _unreadable(typed: Typed, position: int | None) -> Refusal:
    if not position:
        return Refusal("notation-unreadable", text=excerpt(typed.text))
    return Refusal("notation-unreadable-part", text=excerpt(typed.text), part=excerpt(typed.text[position:]))


def _check_text(expression: Typed) -> None:
    limits.at_most("notation-length", len(expression.text), LONGEST)
    limits.at_most("brackets", expression.shape.count("("), _MOST_BRACKETS)
    if huge := _HUGE_NUMBER.search(expression.shape):
        raise _unreadable(expression, huge.start())


def _count_dice(root: Node) -> int:
    return sum(term.count if isinstance(term, syntax.Dice) else 2 for term in syntax.dice_in(root))


def _check_dice(root: Node, repeats: int) -> None:
    limits.within("repeats", repeats, 1, MOST_REPEATS)
    limits.at_most("dice", _count_dice(root) * repeats, MOST_DICE)
    unsummed = [term for term in syntax.dice_in(root) if syntax.is_unsummed(term)]
    rolled = check.left if (check := syntax.as_comparison(root)) else root
    if unsummed and not (syntax.is_unsummed(rolled) and unsummed == list(syntax.dice_in(rolled))):
        raise Refusal("notation-unsummed", dice=unsummed[0].text)


def _faces(sides: str) -> range:
    if sides == "f":
        return _FUDGE_FACES
    count = 100 if sides == "%" else int(sides)
    limits.within("sides", count, 1, MOST_SIDES)
    return range(1, count + 1)


def _modifier(token: str, top_face: int) -> tuple[Action, Selector]:
    parts = _MODIFIER_PARTS.fullmatch(token.replace(" ", ""))
    assert parts is not None
    name, test, number = parts.groups()
    action = _ACTIONS[name]
    test = syntax.standard(test) or {"k": "h", "d": "l"}.get(name, "=")
    return action, Selector(test, int(number or (top_face if action == "explode" else 1)))


def _modifiers(tokens: Sequence[Token], top_face: int = 0) -> tuple[Modifier, ...]:
    """Neighbors of one kind act together, so kh1kl1 keeps the highest and the lowest."""
    modifiers: list[Modifier] = []
    for action, selector in (_modifier(token, top_face) for token in tokens):
        joins = modifiers and modifiers[-1].action == action
        earlier = modifiers.pop().selectors if joins else ()
        modifiers.append(Modifier(action, (*earlier, selector)))
    return tuple(modifiers)


def _unspaced(*tokens: Token) -> str:
    return "".join(tokens).replace(" ", "")


@v_args(inline=True)
class _Builder(Transformer[Token, Node]):
    """Has a method for each rule of the grammar."""

    def __init__(self, typed: Typed) -> None:
        super().__init__()
        self._typed = typed

    def number(self, token: Token) -> Node:
        return syntax.Number(str(token), Fraction(token))

    def d66(self, token: Token) -> Node:
        suffix = token.removeprefix("d66")
        return syntax.D66(f"D66{suffix}", _D66_ORDERS.get(suffix, "thrown"))

    def dice(self, token: Token, *modifiers: Token) -> Node:
        count, letter, sides = re.split("([db])", _unspaced(token))
        for modifier in modifiers:  # 4d6d1 drops a die, but 1d4d6 cannot mean to drop them all.
            if re.fullmatch("d[0-9]+", modifier) and int(modifier[1:]) >= int(count or 1):
                raise _unreadable(self._typed, modifier.start_pos)
        faces, text = _faces(sides), _unspaced(token, *modifiers)
        return syntax.Dice(
            text, int(count or 1), faces, _modifiers(modifiers, faces[-1]), summed=letter == "d"
        )

    def brackets(self, inside: Node, modifiers: tuple[Token, ...]) -> Node:
        return syntax.Group((inside,), False, _modifiers(modifiers), _unspaced(*modifiers))

    def group(self, members: tuple[Node, ...], modifiers: tuple[Token, ...]) -> Node:
        return syntax.Group(members, True, _modifiers(modifiers), _unspaced(*modifiers))

    def members(self, *members: Node) -> tuple[Node, ...]:
        return members

    def modifiers(self, *tokens: Token) -> tuple[Token, ...]:
        """Those after a bracket, where there is no die to throw again."""
        for token in tokens:
            if _modifier(token, 0)[0] not in ("keep", "drop"):
                raise _unreadable(self._typed, token.start_pos)
        return tokens

    def labeled(self, operand: Node, label: Token) -> Node:
        return syntax.Labeled(operand, self._typed.text[label.start_pos : label.end_pos][1:-1].strip())

    def signed(self, sign: Token, operand: Node) -> Node:
        return syntax.Signed(str(sign), operand)

    def operation(self, left: Node, sign: Token, right: Node, rounding: Token | None = None) -> Node:
        return syntax.Operation(left, syntax.standard(str(sign)), right, str(rounding or ""))
