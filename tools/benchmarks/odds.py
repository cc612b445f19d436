"""The chance of success and of each amount of stress, for 20 positive and 20 negative dice."""

import time

import icepool

from bot.rules.eotw import odds
from bot.rules.eotw.pools import Part, Pool
from tools.benchmarks import Figure

DICE, VALUE, REPEATS = 20, 3, 100


def ours():
    pool = Pool(VALUE, (Part("base", DICE),), (Part("difficulty", DICE),))
    return odds.success_chance(pool), odds.stress_chances(pool)


def theirs():
    good, bad = icepool.d6.pool(DICE), icepool.d6.pool(DICE)
    successes, stress = (good - bad).keep_outcomes(range(1, VALUE + 1)).size(), (bad - good).size()
    return successes.probability(">=", 1), [stress.probability(amount) for amount in range(DICE + 1)]


def _timed(work):
    before = time.process_time()
    return work(), time.process_time() - before


async def against_icepool(_):
    _, start_up = _timed(odds.fill_table)
    answers, seconds = _timed(lambda: [ours() for _ in range(REPEATS)])
    expected, slow = _timed(theirs)
    assert answers[0] == expected
    ratio = slow / (seconds / REPEATS)
    return [
        Figure("the table for every pool, once at start-up", f"{start_up * 1000:.0f} ms of CPU"),
        Figure("20 + 20 dice", f"{seconds / REPEATS * 1000:.2f} ms of CPU"),
        Figure("icepool, with the same answer", f"{slow * 1000:.0f} ms of CPU"),
        Figure("speed against icepool", f"{ratio:.0f}×", "at least 500×", ratio >= 500),
    ]
