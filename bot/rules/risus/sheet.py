"""A character, and what makes one legal."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Literal, Self

from bot import limits
from bot.errors import Refusal
from bot.phrases import Phrase, phrase
from bot.reading.names import fold_letters

MOST_TRAITS = 10
MOST_DICE = 15
MOST_BONUS = 10
MOST_USES = 9999

Effect = Literal["bonus", "reroll", "other"]
OutWhen = Literal["any", "all"]


@dataclass(frozen=True)
class Trait:
    name: str
    dice: int
    current: int
    note: str = ""
    summon: bool = False

    @property
    def damage(self) -> int:
        return self.dice - self.current


@dataclass(frozen=True)
class Item:
    name: str
    effect: Effect = "other"
    bonus: int = 0
    uses: int | None = None
    note: str = ""
    source: str = ""
    refills: int = 0  # The uses that it has again at the next game. With 0, it never refills.

    @property
    def is_supply(self) -> bool:
        """Its count is how many there are, as of coins, and not how often it works."""
        return self.effect == "other" and self.uses is not None and not self.refills

    def refilled(self) -> Self:
        return replace(self, uses=max(self.uses or 0, self.refills)) if self.refills else self


@dataclass(frozen=True)
class Sheet:
    name: str = ""
    description: str = ""
    out: bool = False
    traits: tuple[Trait, ...] = ()
    items: tuple[Item, ...] = ()

    @property
    def usable(self) -> tuple[Trait, ...]:
        return tuple(trait for trait in self.traits if trait.current > 0)

    @property
    def can_fight(self) -> bool:
        """Whether they may attack, heal in a fight, or be attacked."""
        return not self.out

    @property
    def total_dice(self) -> int:
        return sum(trait.dice for trait in self.traits)

    def trait(self, name: str) -> Trait:
        for trait in self.traits:
            if trait.name == name:
                return trait
        raise Refusal("risus-trait-gone", who=self.name, trait=name)

    def with_trait(self, changed: Trait) -> Self:
        return replace(self, traits=tuple(changed if t.name == changed.name else t for t in self.traits))

    def shifted(self, name: str, by: int) -> Self:
        """With that trait's current dice moved, no lower than 0 and no higher than full."""
        trait = self.trait(name)
        return self.with_trait(replace(trait, current=max(0, min(trait.dice, trait.current + by))))


@dataclass(frozen=True)
class HouseRules:
    dice: int = 15
    traits: int = 4
    cap: int = 5
    helpers: int = 5
    out: OutWhen = "any"

    def __post_init__(self) -> None:
        limits.within("creation-dice", self.dice, 1, MOST_TRAITS * MOST_DICE)
        limits.within("traits", self.traits, 1, MOST_TRAITS)
        limits.within("trait-dice", self.cap, 1, MOST_DICE)
        limits.within("helper-face", self.helpers, 4, 5)


def new_item(
    name: str,
    effect: Effect | None,
    bonus: int | None,
    uses: int | None,
    note: str = "",
    source: str = "",
    refills: int = 0,
) -> Item:
    effect = effect or ("bonus" if bonus else "other")
    if effect == "bonus":
        bonus = limits.within("item-bonus", 1 if bonus is None else bonus, 1, MOST_BONUS)
    elif bonus:
        raise Refusal("risus-bonus-needs-effect", item=limits.name(name))
    if refills and uses is None:
        uses = refills
    return Item(limits.name(name), effect, bonus or 0, uses, limits.note(note), limits.note(source), refills)


def with_options(
    item: Item, effect: Effect | None, bonus: int | None, uses: int | None, note: str | None, *, refills: bool
) -> Item:
    """With whichever of these are given. One that refills does so to its uses, or to one."""
    if effect is None and bonus is None:
        effect, bonus = item.effect, item.bonus
    uses = item.uses if uses is None else uses
    full = (uses or 1) if refills else item.refills
    return new_item(item.name, effect, bonus, uses, item.note if note is None else note, refills=full)


def checked_traits(traits: Iterable[Trait]) -> tuple[Trait, ...]:
    traits = tuple(traits)
    if not traits:
        raise Refusal("risus-no-traits")
    limits.at_most("traits", len(traits), MOST_TRAITS)
    seen = set()
    for trait in traits:
        if not 1 <= trait.dice <= MOST_DICE:
            raise Refusal("risus-trait-dice", trait=trait.name, dice=trait.dice, limit=MOST_DICE)
        # Stored sheets have traits that differ only in a quote or a dot, so those stay apart.
        if (name := fold_letters(trait.name)) in seen:
            raise Refusal("risus-trait-twice", trait=trait.name)
        seen.add(name)
    return traits


def excesses(sheet: Sheet, rules: HouseRules) -> list[Phrase]:
    """Each way in which the sheet is built over the table's limits."""
    found = [
        phrase("risus-over-cap", trait=trait.name, dice=trait.dice, limit=rules.cap)
        for trait in sheet.traits
        if trait.dice > rules.cap
    ]
    if len(sheet.traits) > rules.traits:
        found.append(phrase("risus-over-traits", count=len(sheet.traits), limit=rules.traits))
    if (over := sheet.total_dice - rules.dice) > 0:
        found.append(phrase("risus-over-dice", total=sheet.total_dice, limit=rules.dice, over=over))
    return found
