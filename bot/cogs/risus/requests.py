"""Matching a check that a player declared for themselves to a GM's request that waits for them."""

from dataclasses import replace

from bot.cogs.requests import roll_requests
from bot.cogs.risus._documents import Picker, RequestedCheck, RisusTable


def as_answer(table: RisusTable, declared: Picker) -> Picker:
    """On the terms of the oldest request that it fits: one of its difficulty, or any if it has none."""

    def fits(asked: RequestedCheck) -> bool:
        in_the_open_if_a_team = declared.purpose == "check" or not asked.secret
        return declared.difficulty in (None, asked.difficulty) and in_the_open_if_a_team

    part = roll_requests.waiting_for(table, RequestedCheck, declared.character, fits, secret=declared.secret)
    if part is None:
        return declared
    return replace(
        declared,
        about=part.id if declared.purpose == "check" else 0,
        request=part.value.request,
        difficulty=part.value.difficulty,
        note=declared.note or part.value.note,
        secret=part.value.secret,
    )
