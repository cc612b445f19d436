"""The short lines that say how a sheet changed."""

from bot.phrases import Text, phrase
from bot.rules.risus.editing import paired
from bot.rules.risus.sheet import Item, Sheet, Trait
from bot.ui.formatting import moved


def changes(before: Sheet, after: Sheet) -> list[Text]:
    lines: list[Text] = []
    if before.name != after.name:
        lines.append(moved(phrase("what-name"), before.name, after.name))
    if before.description != after.description:
        lines.append(phrase("change-reworded", what=phrase("what-description")))
    for old, new in paired(before.traits, after.traits):
        if old and new:
            lines += _trait_changes(old, new)
        elif trait := new or old:
            lines.append(phrase("change-gained" if new else "change-lost", what=f"{trait.name} {trait.dice}"))
    if before.out != after.out:
        lines.append(phrase("risus-change-out" if after.out else "risus-change-back"))
    return lines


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


def item_changes(before: Item | None, after: Item | None) -> list[Text]:
    if before and after:
        return [moved(phrase("risus-uses-of", item=after.name), before.uses or 0, after.uses or 0)]
    item = before or after
    return [phrase("change-gained" if after else "change-lost", what=item.name)] if item else []
