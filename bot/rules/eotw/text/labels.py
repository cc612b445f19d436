"""Patterns for the words that label a sheet's parts. They search a `Typed` shape."""

import re

from bot.reading.text import HAN, Typed
from bot.reading.vocabulary import any_of, words
from bot.rules.eotw.sheet import CATEGORIES, KINDS, STATS, Category, FeatureKind

CATEGORY = any_of(*CATEGORIES)
KIND = any_of(*KINDS)
KIND_HEADING = any_of(*KINDS, "eotw-positive", "eotw-negative")
STAT = any_of(*STATS)
PLUS_SIGNS, MINUS_SIGNS = "⭕○◯✅✔✓👍➕🟢", "❌✖✗✘❎👎➖🔴"
TRAUMA = any_of("eotw-traumas", "eotw-trauma")
_TRANSLATION = rf"(?: ?\([a-z{HAN}]{{2,10}}\))?"
NAMED_VALUE = re.compile(
    rf"(?<![a-z])(?P<stat>{STAT}){_TRANSLATION}(?: - |-|[ :=(|*]{{0,5}})"
    r"(?P<value>[0-9]{1,6})(?:/5)?\)?"
)


def category_in(shape: str) -> Category | None:
    return next((category for category in CATEGORIES if re.search(any_of(category), shape)), None)


def kind_in(shape: str) -> FeatureKind | None:
    return next((kind for kind in KINDS if re.search(_kind_words(kind), shape)), None)


def _kind_words(kind: FeatureKind) -> str:
    return "(?<![a-z])" + any_of(kind, f"eotw-{kind}")


def says_nothing(entry: Typed) -> bool:
    return entry.shape.rstrip(".。") in words("nothing")
