"""Rewriting a sheet without healing it."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from bot.reading.names import fold
from bot.rules.risus.sheet import Sheet, Trait, checked_traits


def with_new_trait(sheet: Sheet, name: str, dice: int) -> Sheet:
    return replace(sheet, traits=checked_traits((*sheet.traits, Trait(name, dice, dice))))


def with_traits_of(sheet: Sheet, other: Sheet, names: Sequence[str]) -> Sheet:
    """With those traits as they are on the other sheet, and without any of them that it lacks."""
    named = set(map(fold, names))
    theirs = {fold(trait.name): trait for trait in other.traits if fold(trait.name) in named}
    in_place = [
        theirs.pop(fold(trait.name), None) if fold(trait.name) in named else trait for trait in sheet.traits
    ]
    return replace(sheet, traits=checked_traits([*filter(None, in_place), *theirs.values()]))


def paired(old: Sequence[Trait], new: Sequence[Trait]) -> list[tuple[Trait | None, Trait | None]]:
    """Each new trait with the one that it continues: by spelling, by name, or else as a rename, in order."""
    unclaimed = list(old)
    continued: dict[int, Trait] = {}
    keys: list[Callable[[str], object]] = [str, fold, lambda name: None]
    for key in keys:
        for index, trait in enumerate(new):
            same = [each for each in unclaimed if key(each.name) == key(trait.name)]
            if same and index not in continued:
                continued[index] = same[0]
                unclaimed.remove(same[0])
    pairs: list[tuple[Trait | None, Trait | None]] = [
        (continued.get(index), trait) for index, trait in enumerate(new)
    ]
    return pairs + [(dropped, None) for dropped in unclaimed]


def renames(before: Sheet, after: Sheet) -> dict[str | None, str]:
    """The new name of each trait that has one, by its old name."""
    pairs = paired(before.traits, after.traits)
    return {old.name: new.name for old, new in pairs if old and new and old.name != new.name}


def with_traits(sheet: Sheet, typed: Sequence[Trait]) -> Sheet:
    """Replace the traits; each keeps the damage of the one that it continues."""
    traits = (
        replace(new, current=max(0, new.dice - (old.damage if old else 0)))
        for old, new in paired(sheet.traits, checked_traits(typed))
        if new is not None
    )
    return replace(sheet, traits=tuple(traits))


def only_words_differ(before: Sheet, after: Sheet) -> bool:
    return all(
        old is not None and new is not None and (old.dice, old.summon) == (new.dice, new.summon)
        for old, new in paired(before.traits, after.traits)
    )


def carry_edit(original: Sheet, before: Sheet, after: Sheet) -> Sheet:
    """Make the owner's edit of a table's copy in the original too, and leave out what GMs changed."""
    if not only_words_differ(before, after):
        original = replace(original, traits=after.traits)
    for old, new in paired(before.traits, after.traits):
        names = [fold(trait.name) for trait in original.traits]
        spellings = [trait.name for trait in original.traits]
        if old is None or new is None or old == new or fold(old.name) not in names:
            continue
        index = spellings.index(old.name) if old.name in spellings else names.index(fold(old.name))
        if new.name == spellings[index] or fold(new.name) not in names[:index] + names[index + 1 :]:
            reworded = replace(original.traits[index], name=new.name, note=new.note)
            original = replace(
                original, traits=(*original.traits[:index], reworded, *original.traits[index + 1 :])
            )
    return replace(
        original,
        name=original.name if before.name == after.name else after.name,
        description=original.description if before.description == after.description else after.description,
    )
