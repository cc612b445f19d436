"""Exact odds, against icepool's."""

from fractions import Fraction

import icepool
import pytest

from bot.rules import fairness
from bot.rules.eotw import odds as eotw
from bot.rules.eotw.pools import Attempt, Part, Pool, pool_for
from bot.rules.risus import checks
from bot.ui.formatting import percent


def successes(dice, face):
    return dice @ (icepool.d6 >= face)


@pytest.mark.parametrize(
    ("dice", "face", "helpers"), [(1, 5, 0), (5, 4, 0), (4, 6, 0), (5, 4, 7), (30, 4, 30)]
)
def test_risus_checks_and_teams(dice, face, helpers):
    expected = successes(dice, face) + successes(helpers, 5)
    for difficulty in (1, 2, 3, dice + helpers, dice + helpers + 1):
        chance = checks.check_chance([checks.Pool(dice, face), checks.Pool(helpers, 5)], difficulty)
        assert chance == expected.probability(">=", difficulty)


@pytest.mark.parametrize(("attack", "defense"), [(1, 1), (5, 2), (2, 5), (30, 30)])
def test_risus_attacks(attack, defense):
    expected = (successes(attack, 4) > successes(defense, 4)).probability(True)
    assert checks.hit_chance([checks.Pool(attack)], checks.Pool(defense)) == expected


@pytest.mark.parametrize(("positive", "negative"), [(1, 0), (4, 0), (1, 3), (4, 1), (5, 5), (3, 8), (9, 4)])
@pytest.mark.parametrize("value", [1, 3, 5])
def test_eotw(value, positive, negative):
    good, bad = icepool.d6.pool(positive), icepool.d6.pool(negative)
    pool = Pool(value, (Part("base", positive),), (Part("difficulty", negative),))
    left = (good - bad).keep_outcomes(range(1, value + 1)).size()
    assert eotw.success_chance(pool) == left.probability(">=", 1)
    resistance = value // 2
    stress = (bad - good).size().map(lambda dice: max(0, dice - resistance))
    chances = eotw.stress_chances(pool, resistance)
    assert chances == [stress.probability(amount) for amount in range(len(chances))]
    assert sum(chances) == 1


def test_the_two_readings_of_the_base_pool():
    chances = [
        eotw.success_chance(pool_for(3, Attempt(difficulty=1), base)) for base in ("characteristic", "one")
    ]
    assert list(map(percent, chances)) == ["89.6%", "41.7%"]


@pytest.mark.parametrize(
    ("chance", "shown"),
    [
        ("0", "0%"),
        ("1", "100%"),
        ("1/2", "50.0%"),
        ("1/16", "6.3%"),
        ("1/3000", "<0.1%"),
        ("2999/3000", ">99.9%"),
    ],
)
def test_what_is_not_certain_never_shows_as_certain(chance, shown):
    assert percent(Fraction(chance)) == shown


def test_fairness_matches_the_chi_squared_table():
    # A statistic of 11.07 is the 5% point for five degrees of freedom.
    assert fairness.chance_of_such_a_spread([1000 + 74, 1000 - 74, 1008, 992, 1000, 1000]) == pytest.approx(
        0.05, abs=0.001
    )
    assert fairness.chance_of_such_a_spread([5] * 6) == 1
