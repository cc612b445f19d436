"""What stays of a shared roll once a player is erased. Their dice stay, unnamed, since the others' results
depend on them."""

from dataclasses import replace

from bot.cogs.eotw._results import TestRolled, Uncounted
from bot.cogs.records.partial_erasure import UNNAMED, Remaining, without_erased
from bot.rules.eotw.pools import Part, Roll


@without_erased.register
def _test(test: TestRolled, others: Remaining) -> TestRolled:
    target_name = UNNAMED if test.target in others.erased else test.target_name
    test = replace(test, helpers=tuple(map(others.name, test.helpers)), target_name=target_name)
    if test.character not in others.erased:
        return test
    roll = unnamed(test.roll)
    return replace(test, name=UNNAMED, roll=roll, note="", weapon="", uncounted=Uncounted(), plan=None)


def unnamed(roll: Roll) -> Roll:
    def masked(parts: tuple[Part, ...]) -> tuple[Part, ...]:
        return tuple(replace(part, name=part.name and UNNAMED) for part in parts)

    pool = replace(roll.pool, positive=masked(roll.pool.positive), negative=masked(roll.pool.negative))
    return replace(roll, pool=pool)
