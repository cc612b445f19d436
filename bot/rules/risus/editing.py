"""Building a sheet up, and rewriting one without healing it."""

from collections.abc import Sequence
from dataclasses import replace

from bot.errors import Refusal
from bot.names import fold
from bot.rules.risus.sheet import Sheet, Trait, checked_traits


def add_traits(sheet: Sheet, typed: Sequence[Trait]) -> Sheet:
    """A trait typed again replaces itself, and one typed with 0 dice goes."""
    traits = {fold(trait.name): trait for trait in sheet.traits}
    for trait in typed:
        old = traits.get(fold(trait.name))
        if old is None and trait.dice == 0:
            raise Refusal("risus-trait-needs-a-die", trait=trait.name)
        kept = (
            replace(trait, note=trait.note or old.note, summon=trait.summon or old.summon) if old else trait
        )
        traits[fold(trait.name)] = kept
    remaining = [trait for trait in traits.values() if trait.dice]
    return replace(sheet, traits=checked_traits(remaining) if remaining else ())


def paired(old: Sequence[Trait], new: Sequence[Trait]) -> list[tuple[Trait | None, Trait | None]]:
    """Each new trait with the one that it continues: by name, or else as a rename, in order."""
    by_name = {fold(trait.name): trait for trait in old}
    kept = {fold(trait.name) for trait in new}
    unclaimed = iter([trait for trait in old if fold(trait.name) not in kept])
    pairs: list[tuple[Trait | None, Trait | None]] = [
        (by_name.get(fold(trait.name)) or next(unclaimed, None), trait) for trait in new
    ]
    return pairs + [(dropped, None) for dropped in unclaimed]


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
        if old is None or new is None or old == new or fold(old.name) not in names:
            continue
        index = names.index(fold(old.name))
        if fold(new.name) not in names[:index] + names[index + 1 :]:
            reworded = replace(original.traits[index], name=new.name, note=new.note)
            original = replace(
                original, traits=(*original.traits[:index], reworded, *original.traits[index + 1 :])
            )
    return replace(
        original,
        name=original.name if before.name == after.name else after.name,
        description=original.description if before.description == after.description else after.description,
    )
