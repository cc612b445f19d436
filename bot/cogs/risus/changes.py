"""The short lines that say how a sheet changed."""

from bot.phrases import Text, phrase
from bot.rules.risus import fights
from bot.rules.risus.editing import paired
from bot.rules.risus.sheet import Item, Sheet, Trait
from bot.ui.formatting import moved


def changes(before: Sheet, after: Sheet) -> list[Text]:
    lines: list[Text] = []
    if before.name != after.name:
        lines.append(moved(phrase("what-name"), before.name, after.name))
    if before.description != after.description:
        lines.append(phrase("change-reworded", what=phrase("what-description")))
    summons = _summons_that_paid(before, after)
    for old, new in paired(before.traits, after.traits):
        if (old, new) in summons:
            continue
        if old and new:
            lines += _trait_changes(old, new)
        elif trait := new or old:
            lines.append(phrase("change-gained" if new else "change-lost", what=f"{trait.name} {trait.dice}"))
    if before.out != after.out:
        lines.append(_status_change(before, after))
    # Last and as one, so that a hit's label never lands on it, and its own covers every summon.
    if cost := tuple(moved(new.name, old.current, new.current) for old, new in summons):
        lines.append(phrase("caused-by-leaving", change=cost) if after.out else cost)
    return lines


def _summons_that_paid(before: Sheet, after: Sheet) -> list[tuple[Trait, Trait]]:
    """Before and after, if what they lost is just what leaving a fight costs."""
    paid = fights.pay_for_leaving(before)
    summons = [(old, new) for old, new in zip(before.traits, paid.traits, strict=True) if old != new]
    has_left = after.out or after == paid
    return summons if has_left and all(new in after.traits for _, new in summons) else []


def _status_change(before: Sheet, after: Sheet) -> Text:
    if not after.out:
        return phrase("risus-change-back")
    lost = {trait.name for trait in before.usable if not trait.summon} - {each.name for each in after.usable}
    return phrase("risus-change-knocked-out" if lost or not before.usable else "risus-change-out")


def _trait_changes(old: Trait, new: Trait) -> list[Text]:
    lines: list[Text] = []
    if old.name != new.name:
        lines.append(phrase("change-renamed", before=old.name, after=f"{new.name} {new.current}/{new.dice}"))
    if old.dice != new.dice:
        lines.append(moved(phrase("risus-full-dice", trait=new.name), old.dice, new.dice))
    if old.current != new.current and (old.dice == new.dice or old.damage or new.damage):
        lines.append(moved(new.name, old.current, new.current))
    if old.summon != new.summon:
        lines.append(
            phrase("risus-change-summon" if new.summon else "risus-change-not-summon", trait=new.name)
        )
    if old.note != new.note:
        lines.append(phrase("risus-change-note", trait=new.name))
    return lines


def item_label(item: Item) -> Text:
    return item.name if item.uses is None else f"{item.name} ×{item.uses}"


def item_changes(before: Item | None, after: Item | None) -> list[Text]:
    if before and after:
        what = after.name if after.is_supply else phrase("risus-uses-of", item=after.name)
        return [moved(what, before.uses or 0, after.uses or 0)]
    if after and after.uses == 0 and not after.refills:  # Gained, and all used up.
        return []
    item = before or after
    return [phrase("change-gained" if after else "change-lost", what=item_label(item))] if item else []
