"""Making all the recovery tests that someone owes."""

from dataclasses import dataclass

from bot.rules.dice import D6
from bot.rules.eotw import pools, purposes, traumas
from bot.rules.eotw.pools import Roll
from bot.rules.eotw.sheet import HouseRules, Sheet, Trauma, defensive

MOST_AT_ONCE = 20  # A light trauma owes one for each day that was skipped, until a test passes.


@dataclass(frozen=True)
class RecoveryTest:
    trauma: Trauma  # As it was before the test.
    roll: Roll


def may_owe_several(sheet: Sheet, today: int) -> bool:
    """Whether a second test could be due once the first has been made."""
    first, *_ = traumas.due(sheet, today)
    outcomes = (traumas.recover(sheet, first, success=success) for success in (True, False))
    return any(traumas.due(each, today) for each in outcomes)


def make_owed(sheet: Sheet, today: int, rules: HouseRules, d6: D6) -> tuple[Sheet, list[RecoveryTest]]:
    """The longest owed first. They stop if their stress fills a track."""
    tests: list[RecoveryTest] = []
    while sheet.can_act and len(tests) < MOST_AT_ONCE and (due := traumas.due(sheet, today)):
        trauma = sheet.traumas[due[0]]
        stat = defensive(trauma.category)
        pool = pools.pool_for(sheet.value(stat), traumas.recovery_attempt(trauma, today), rules.pool)
        roll = pools.roll(pool, d6)
        sheet = purposes.outcome(sheet, "recover", stat, roll, due[0]).steps[-1]
        tests.append(RecoveryTest(trauma, roll))
    return sheet, tests
