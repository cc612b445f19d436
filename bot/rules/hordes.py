"""A group's attack, as far as both games agree on it."""

from collections.abc import Sequence
from itertools import cycle
from typing import TypeVar

A = TypeVar("A")
T = TypeVar("T")


def spread(attackers: Sequence[A], targets: Sequence[T]) -> list[tuple[A, T]]:
    """Who attacks whom, in the order that the attacks resolve.

    Each attacks once. They are dealt to the targets like cards, so the first targets take any extra.
    """
    return list(zip(attackers, cycle(targets)))
