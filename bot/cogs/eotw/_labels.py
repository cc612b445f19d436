"""A sheet's parts, and its changes, in words. A private trauma's text appears only where `own` is passed."""

from collections.abc import Callable, Iterator
from dataclasses import replace

from bot.phrases import Markup, Phrase, Text, joined, phrase
from bot.rules.eotw.growth import KEEP, LOWER, RAISE
from bot.rules.eotw.sheet import (
    CATEGORIES,
    ROW,
    STATS,
    A,
    Category,
    Feature,
    Gear,
    Sheet,
    Trauma,
    differences,
)
from bot.rules.eotw.stress import Hit
from bot.ui.formatting import captioned, moved, with_detail


def name_of(choice: str) -> Phrase:
    """Of a characteristic, a category, a kind of feature or a side."""
    return phrase(f"choice-{choice}")


def vote_label(category: Category, by: int) -> Phrase:
    direction = {RAISE: "raise", KEEP: "keep", LOWER: "lower"}[by]
    return phrase(f"eotw-vote-{direction}", category=name_of(category))


def feature_label(feature: Feature) -> Text:
    return ("＋" if feature.kind == "positive" else "－") + feature.name


def gear_numbers(gear: Gear) -> Text:
    return joined(
        phrase("eotw-gear-dice", dice=f"{gear.dice:+}") if gear.dice else None,
        phrase("eotw-gear-drawback", dice=gear.drawback) if gear.drawback else None,
        phrase("eotw-gear-damage", damage=gear.damage) if gear.damage else None,
        phrase("eotw-gear-armor", armor=gear.armor) if gear.armor else None,
    )


def gear_label(gear: Gear) -> Text:
    name = gear.name if gear.uses is None else f"{gear.name} ×{gear.uses}"
    plain = (gear.dice, gear.damage, gear.armor) in ((1, 0, 0), (0, 0, 0)) and not gear.drawback
    detail = joined(
        None if plain else gear_numbers(gear), phrase("eotw-gear-empty") if gear.is_empty else None
    )
    return with_detail(name, detail)


def gear_option(name: str, gear: Gear) -> Text:
    """All but the name is in brackets, since a phone may send the label in place of its value."""
    left = phrase("eotw-gear-empty") if gear.is_empty else f"×{gear.uses}" if gear.uses else None
    detail = joined(gear_numbers(gear) if gear.dice or gear.damage or gear.armor else None, left)
    return with_detail(name, detail)


def trauma_title(trauma: Trauma, *, own: bool = False) -> Text:
    title = phrase(
        "eotw-trauma-private" if trauma.private else "eotw-trauma", category=name_of(trauma.category)
    )
    return captioned(title, trauma.name) if trauma.name and (own or not trauma.private) else title


def trauma_label(trauma: Trauma, *, own: bool = False) -> Text:
    return with_detail(trauma_title(trauma, own=own), phrase("eotw-severity", severity=trauma.severity))


def clock(trauma: Trauma, today: int) -> Text:
    if trauma.treatment is None:
        return phrase("eotw-clock-untreated")
    due = trauma.treatment.due
    return (
        phrase("eotw-clock-due", day=due)
        if due <= today
        else phrase("eotw-clock-running", day=due, days=due - today)
    )


def trauma_line(trauma: Trauma, today: int, *, own: bool) -> Text:
    return joined(trauma_label(trauma, own=own), clock(trauma, today))


def next_test(trauma: Trauma, today: int) -> Phrase:
    """For a trauma that has just been tested, or skipped."""
    assert trauma.treatment is not None
    due = trauma.treatment.due
    return phrase("eotw-clock-next", day=due) if due > today else phrase("eotw-clock-owed")


def track_line(sheet: Sheet, category: Category, *, named: bool = True) -> Text:
    """Short enough for one line on a phone."""
    boxes = ("■" * sheet.stress(category)).ljust(sheet.limit, "□")
    rows = Markup(" ".join(boxes[start : start + ROW] for start in range(0, sheet.limit, ROW)))
    resistance = sheet.resistance(category)
    figures = phrase("eotw-track", category=name_of(category), stress=sheet.stress(category))
    return joined(
        rows,
        figures if named else f"{sheet.stress(category)}/{sheet.limit}",
        phrase("eotw-resists", resistance=resistance) if resistance else None,
        by=" ",
    )


def values_in_brief(sheet: Sheet) -> Text:
    return joined(*(phrase(f"eotw-brief-{stat}", value=sheet.value(stat)) for stat in STATS), by=" ")


def status_of(sheet: Sheet) -> Text | None:
    if sheet.can_act:
        return None
    return phrase("eotw-status-down" if sheet.npc else f"eotw-status-{sheet.status}")


def hit_working(hit: Hit, amount: Text) -> Text:
    """Such as "3 + damage 2 − armor 1 = 4 stress"."""
    key = "eotw-room-for" if hit.overflow else "eotw-working"
    return phrase(key, working=less_protection(hit, amount), stress=hit.taken)


def less_protection(hit: Hit, amount: Text) -> Text:
    less = [
        phrase("part-minus", what=phrase(f"eotw-part-{what}"), dice=number)
        for what, number in (("armor", hit.armor), ("resistance", hit.resistance))
        if number
    ]
    return joined(amount, *less, by=" ")


def changes(before: Sheet, after: Sheet) -> list[Text]:
    """These lines are public and stored, so they hold no private text."""
    lines: list[Text] = []
    if before.name != after.name:
        lines.append(moved(phrase("what-name"), before.name, after.name))
    for stat in STATS:
        if before.value(stat) != after.value(stat):
            lines.append(moved(name_of(stat), before.value(stat), after.value(stat)))
    for category in CATEGORIES:
        if before.stress(category) != after.stress(category):
            track = phrase("eotw-stress-of", category=name_of(category))
            lines.append(moved(track, before.stress(category), after.stress(category)))
    lines += (_exchange(*pair, feature_label) for pair in differences(before.features, after.features))
    lines += (gear_change(*pair) for pair in differences(before.equipment, after.equipment) if is_news(*pair))
    for pair in differences(before.traumas, after.traumas):
        lines += _trauma_changes(*pair)
    if before.status != after.status:
        lines.append(status_of(after) or phrase("eotw-status-active"))
    return lines


def _exchange(old: A | None, new: A | None, label: Callable[[A], Text]) -> Text:
    if old and new:
        return joined(label(old), label(new), by=" → ")
    only = old or new
    assert only is not None
    return phrase("change-lost" if old else "change-gained", what=label(only))


def is_news(old: Gear | None, new: Gear | None) -> bool:
    """What was gained and all used up is no news, but an empty weapon or armor is still held."""
    return old != new and not (old is None and new and new.is_empty and not (new.damage or new.armor))


def gear_change(old: Gear | None, new: Gear | None) -> Text:
    if not (old and new) or old.name != new.name:
        return _exchange(old, new, gear_label)
    if old.uses is None or new.uses is None or replace(old, uses=new.uses) != new:
        return with_detail(new.name, joined(_numbers(old), _numbers(new), by=" → "))
    count = moved(new.name, f"×{old.uses}", f"×{new.uses}")
    return with_detail(count, phrase("eotw-gear-empty")) if new.is_empty else count


def _numbers(gear: Gear) -> Text:
    has_numbers = gear.dice or gear.damage or gear.armor
    numbers = gear_numbers(gear) if has_numbers else phrase("eotw-gear-dice", dice="0")
    return joined(numbers, None if gear.uses is None else f"×{gear.uses}")


def _trauma_changes(old: Trauma | None, new: Trauma | None) -> Iterator[Text]:
    if old and not new:
        yield phrase("eotw-change-healed", trauma=trauma_title(old))
        return
    if not (old and new) or old.category != new.category:
        yield _exchange(old, new, trauma_label)
        return
    title = trauma_title(new)
    if new.name and not old.name:
        yield phrase("eotw-change-named", trauma=title)
    elif (old.name, old.private) != (new.name, new.private):
        yield phrase("change-reworded", what=title)
    if old.severity != new.severity:
        yield moved(phrase("eotw-severity-of", trauma=title), old.severity, new.severity)
    # A clock that moves on may still be behind the calendar, so the card that moves it tells of that.
    if (old.treatment is None) != (new.treatment is None):
        due = (
            phrase("eotw-clock-next", day=new.treatment.due)
            if new.treatment
            else phrase("eotw-clock-untreated")
        )
        yield due if old.severity != new.severity else with_detail(title, due)
