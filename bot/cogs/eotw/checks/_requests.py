"""Matching a test that a player declared for themselves to a GM's request that waits for them."""

from dataclasses import replace

from bot.cogs.eotw._documents import EotwTable, Plan, RequestedTest
from bot.cogs.requests import roll_requests


def as_answer(table: EotwTable, plan: Plan, *, any_difficulty: bool = False) -> Plan:
    """On the terms of the oldest request for its characteristic and difficulty, if one waits."""

    def fits(asked: RequestedTest) -> bool:
        return asked.stat == plan.stat and (any_difficulty or asked.difficulty == plan.difficulty)

    if plan.part or plan.purpose != "test":
        return plan
    part = roll_requests.waiting_for(table, RequestedTest, plan.character, fits, secret=plan.secret)
    if part is None:
        return plan
    asked = part.value
    return replace(
        plan, part=part.id, difficulty=asked.difficulty, note=plan.note or asked.note, secret=asked.secret
    )
