"""Whether a table's dice have fallen unusually."""

import math
from collections.abc import Sequence

ENOUGH_DICE = 30  # The test needs five of each face expected.
UNUSUAL = 0.01


def chance_of_such_a_spread(counts: Sequence[int]) -> float:
    """How often fair dice fall at least this unevenly: Pearson's chi-squared test over six faces."""
    expected = sum(counts) / len(counts)
    statistic = sum((count - expected) ** 2 for count in counts) / expected
    # The closed form of the tail for five degrees of freedom.
    tail = math.sqrt(2 * statistic / math.pi) * math.exp(-statistic / 2) * (1 + statistic / 3)
    return math.erfc(math.sqrt(statistic / 2)) + tail
