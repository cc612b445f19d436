from collections import Counter

import pytest

from bot.rules.hordes import spread


def test_attackers_are_dealt_to_the_targets_in_turn():
    assert spread([1, 2, 3, 4, 5], "ab") == [(1, "a"), (2, "b"), (3, "a"), (4, "b"), (5, "a")]


@pytest.mark.parametrize(("attackers", "shares"), [(10, [3, 3, 2, 2]), (4, [1, 1, 1, 1]), (2, [1, 1, 0, 0])])
def test_no_target_takes_two_more_attacks_than_another(attackers, shares):
    taken = Counter(target for _, target in spread(range(attackers), "abcd"))
    assert [taken[target] for target in "abcd"] == shares
