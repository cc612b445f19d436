"""The short lines that say how a sheet changed. They are public and stored, so they hold no private text."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from typing import TypeVar

from bot.cogs.eotw import _labels
from bot.phrases import Text, joined, phrase
from bot.rules.eotw.sheet import CATEGORIES, STATS, Gear, Sheet, Trauma
from bot.ui.formatting import moved

T = TypeVar("T")


def changes(before: Sheet, after: Sheet) -> list[Text]:
    lines: list[Text] = []
    if before.name != after.name:
        lines.append(moved(phrase("what-name"), before.name, after.name))
    for stat in STATS:
        if before.value(stat) != after.value(stat):
            lines.append(moved(_labels.name_of(stat), before.value(stat), after.value(stat)))
    for category in CATEGORIES:
        if before.stress(category) != after.stress(category):
            track = phrase("eotw-stress-of", category=_labels.name_of(category))
            lines.append(moved(track, before.stress(category), after.stress(category)))
    lines += [
        phrase("change-lost", what=_labels.feature_label(f))
        for f in _only_in(before.features, after.features)
    ]
    lines += [
        phrase("change-gained", what=_labels.feature_label(f))
        for f in _only_in(after.features, before.features)
    ]
    lines += _gear_changes(
        _only_in(before.equipment, after.equipment), _only_in(after.equipment, before.equipment)
    )
    lines += _trauma_changes(_only_in(before.traumas, after.traumas), _only_in(after.traumas, before.traumas))
    if before.status != after.status:
        lines.append(_labels.status_of(after) or phrase("eotw-status-active"))
    return lines


def _only_in(these: Sequence[T], others: Sequence[T]) -> list[T]:
    return list((Counter(these) - Counter(others)).elements())


def _gear_changes(gone: list[Gear], come: list[Gear]) -> list[Text]:
    lines: list[Text] = []
    for new in come:
        namesakes = [gear for gear in gone if gear.name == new.name]
        if not namesakes:
            lines.append(phrase("change-gained", what=_labels.gear_label(new)))
            continue
        old = next((gear for gear in namesakes if replace(gear, uses=new.uses) == new), namesakes[0])
        gone.remove(old)
        lines.append(_gear_change(old, new))
    return [*(phrase("change-lost", what=_labels.gear_label(old)) for old in gone), *lines]


def _gear_change(old: Gear, new: Gear) -> Text:
    if old.uses is None or new.uses is None or replace(old, uses=new.uses) != new:
        return phrase("labelled", name=new.name, detail=joined(_numbers(old), _numbers(new), by=" → "))
    count = moved(new.name, f"×{old.uses}", f"×{new.uses}")
    return phrase("labelled", name=count, detail=phrase("eotw-gear-empty")) if new.is_empty else count


def _numbers(gear: Gear) -> Text:
    has_numbers = gear.dice or gear.damage or gear.armor
    numbers = _labels.gear_numbers(gear) if has_numbers else phrase("eotw-gear-dice", dice="0")
    return joined(numbers, None if gear.uses is None else f"×{gear.uses}")


def _trauma_changes(gone: list[Trauma], come: list[Trauma]) -> list[Text]:
    lines: list[Text] = []
    for new in come:
        old = next((trauma for trauma in gone if trauma.category == new.category), None)
        if old is None:
            lines.append(phrase("change-gained", what=_labels.trauma_label(new)))
            continue
        gone.remove(old)
        title = _labels.trauma_title(new)
        if (old.name, old.private) != (new.name, new.private):
            lines.append(phrase("change-reworded", what=title))
        if old.severity != new.severity:
            lines.append(moved(phrase("eotw-severity-of", trauma=title), old.severity, new.severity))
        if old.treatment != new.treatment:
            clock = (
                phrase("eotw-clock-next", day=new.treatment.due)
                if new.treatment
                else phrase("eotw-clock-untreated")
            )
            lines.append(
                clock if old.severity != new.severity else phrase("labelled", name=title, detail=clock)
            )
    return lines + [phrase("eotw-change-healed", trauma=_labels.trauma_title(old)) for old in gone]
