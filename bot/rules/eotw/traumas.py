"""Gaining traumas, and recovering from them."""

from dataclasses import replace

from bot import limits
from bot.errors import Refusal
from bot.phrases import phrase
from bot.rules.eotw.pools import Attempt
from bot.rules.eotw.sheet import (
    MOST_TRAUMAS,
    ROW,
    WORST_SEVERITY,
    Category,
    Sheet,
    Trauma,
    Treatment,
    checked,
    differences,
)

DAYS_TO_RECOVER = {1: 1, 2: 7, 3: 30}
MOST_CARE = 20


def add_trauma(sheet: Sheet, trauma: Trauma) -> Sheet:
    if sheet.status in ("clinging", "dead"):
        raise Refusal(f"eotw-unable-{sheet.status}", who=sheet.name)
    limits.within("severity", trauma.severity, 1, WORST_SEVERITY)
    named = replace(trauma, name=limits.trauma(trauma.name))
    return checked(replace(sheet, traumas=(*sheet.traumas, named)))


def replace_trauma(sheet: Sheet, index: int, trauma: Trauma | None) -> Sheet:
    kept = () if trauma is None else (trauma,)
    return replace(sheet, traumas=sheet.traumas[:index] + kept + sheet.traumas[index + 1 :])


def renamings(before: tuple[Trauma, ...], after: tuple[Trauma, ...]) -> list[tuple[str, str, bool]]:
    """For each trauma that is new, renamed, or changed in privacy: its old name, its name, its privacy.

    One that goes as a private one comes may be the same in other words, and doubt means private.
    """
    changes = differences(before, after)
    gone = [old for old, new in changes if old and not new]
    return [
        (earlier.name if earlier else "", new.name, new.private)
        for old, new in changes
        if new and (old is None or (old.name, old.private) != (new.name, new.private))
        for earlier in (gone if old is None and new.private and gone else [old])
    ]


def convert(sheet: Sheet, category: Category, name: str = "", private: bool = False) -> Sheet:
    """Turn all of a category's stress into one trauma."""
    stress = sheet.stress(category)
    if stress == 0:
        raise Refusal("eotw-nothing-to-convert", who=sheet.name, category=phrase(f"choice-{category}"))
    return add_trauma(sheet, Trauma(name, category, -(-stress // ROW), private)).with_stress(category, 0)


def would_be_last(sheet: Sheet, category: Category) -> bool:
    """Whether one more trauma would make a full track fatal."""
    return len(sheet.traumas_in(category)) == MOST_TRAUMAS - 1


def treat(sheet: Sheet, index: int, today: int, plus: int = 0, minus: int = 0) -> Sheet:
    """Treating it again changes the dice for care, and keeps its clock and any test that is owed."""
    trauma = sheet.traumas[index]
    treatment = Treatment(
        trauma.treatment.due if trauma.treatment else today + DAYS_TO_RECOVER[trauma.severity],
        limits.within("plus", plus, 0, MOST_CARE),
        limits.within("minus", minus, 0, MOST_CARE),
    )
    return replace_trauma(sheet, index, replace(trauma, treatment=treatment))


def due(sheet: Sheet, today: int) -> list[int]:
    """The traumas that owe a test, by index, the longest owed first."""
    days = {index: trauma.treatment.due for index, trauma in enumerate(sheet.traumas) if trauma.treatment}
    return sorted((index for index, day in days.items() if day <= today), key=days.__getitem__)


def postpone(sheet: Sheet, today: int) -> Sheet:
    """Forgo the tests that are owed: their clocks start again today."""
    for index in due(sheet, today):
        trauma = sheet.traumas[index]
        care = recovery_attempt(trauma, today)
        restarted = Treatment(today + DAYS_TO_RECOVER[trauma.severity], care.plus, care.minus)
        sheet = replace_trauma(sheet, index, replace(trauma, treatment=restarted))
    return sheet


def recovery_attempt(trauma: Trauma, today: int) -> Attempt:
    if trauma.treatment is None:
        raise Refusal("eotw-untreated")
    if trauma.treatment.due > today:
        raise Refusal("eotw-not-due", day=trauma.treatment.due, today=today)
    return Attempt(plus=trauma.treatment.plus, minus=trauma.treatment.minus)


def recover(sheet: Sheet, index: int, *, success: bool) -> Sheet:
    """The next clock starts on the day that the last ran out, so a long skip can owe several tests."""
    trauma = sheet.traumas[index]
    assert trauma.treatment is not None
    severity = trauma.severity - success
    if severity == 0:
        return replace_trauma(sheet, index, None)
    treatment = replace(trauma.treatment, due=trauma.treatment.due + DAYS_TO_RECOVER[severity])
    return replace_trauma(sheet, index, replace(trauma, severity=severity, treatment=treatment))
