"""A character, and what makes one legal."""

from collections.abc import Callable, Collection
from dataclasses import dataclass, field, replace
from typing import Literal, Self, TypeVar, get_args

from bot import limits
from bot.errors import Refusal
from bot.phrases import Phrase, phrase
from bot.reading.names import fold

Stat = Literal["dexterity", "vitality", "logic", "willpower", "charisma", "empathy"]
Category = Literal["physical", "mental", "social"]
FeatureKind = Literal["positive", "negative"]
Status = Literal["active", "clinging", "out", "dead"]
BasePool = Literal["characteristic", "one"]

STATS: tuple[Stat, ...] = get_args(Stat)
CATEGORIES: tuple[Category, ...] = get_args(Category)
KINDS: tuple[FeatureKind, ...] = get_args(FeatureKind)

LOWEST, HIGHEST = 1, 5
CREATION_POINTS = 16
TOTALS_WITHIN_LIMITS = range(13, 20)  # What a vote can make of 16.
TRACK = 9
ROW = 3
MOST_TRAUMAS = 3
WORST_SEVERITY = 3
CREATION_SEVERITY = 2
GEAR_DICE = (-4, 2)
MOST_DRAWBACK = -GEAR_DICE[0]
MOST_DAMAGE = 9
MOST_ARMOR = 2
MOST_USES = 9999


def category_of(stat: Stat) -> Category:
    return CATEGORIES[STATS.index(stat) // 2]


def offensive(category: Category) -> Stat:
    return STATS[CATEGORIES.index(category) * 2]


def defensive(category: Category) -> Stat:
    return STATS[CATEGORIES.index(category) * 2 + 1]


@dataclass(frozen=True)
class Asset:
    """What a sheet can bring to a test. Two that read the same are equal, whatever their ids."""

    name: str
    id: str = field(default="", kw_only=True, compare=False, repr=False)  # Empty until a table gives it one.


A = TypeVar("A", bound=Asset)


@dataclass(frozen=True)
class Feature(Asset):
    category: Category
    kind: FeatureKind


@dataclass(frozen=True)
class Gear(Asset):
    dice: int = 1
    damage: int = 0
    armor: int = 0
    drawback: int = 0  # Negative dice beside positive ones. With no positive ones, `dice` is below 0 instead.
    uses: int | None = None  # The tests left in it, if it runs out.

    @property
    def is_empty(self) -> bool:
        return self.uses == 0


@dataclass(frozen=True)
class Treatment:
    due: int  # The day of the story on which the next recovery test falls.
    plus: int = 0
    minus: int = 0


@dataclass(frozen=True)
class Trauma(Asset):
    category: Category
    severity: int
    private: bool = False
    treatment: Treatment | None = None


@dataclass(frozen=True)
class Unplaced:
    """Text of a pasted sheet that was not understood. It may be a trauma, so only its owner reads it."""

    heading: str
    text: str


@dataclass(frozen=True)
class Npc:
    damage: int = 0
    armor: int = 0
    limit: int = TRACK


@dataclass(frozen=True)
class Sheet:
    name: str = ""
    values: tuple[int, ...] = ()  # In the order of STATS.
    tracks: tuple[int, ...] = (0, 0, 0)  # Stress, in the order of CATEGORIES.
    features: tuple[Feature, ...] = ()
    equipment: tuple[Gear, ...] = ()
    traumas: tuple[Trauma, ...] = ()
    status: Status = "active"
    npc: Npc | None = None
    unplaced: tuple[Unplaced, ...] = ()
    # These two matter only while a track is full, and decide the status once none is.
    stays_out: bool = False  # They are out of this encounter for some other cause.
    filled_earlier: tuple[Category, ...] = ()  # The tracks that filled in an encounter that has ended.

    @property
    def limit(self) -> int:
        return self.npc.limit if self.npc else TRACK

    @property
    def armor(self) -> int:
        """Only the best single piece counts."""
        return max([self.npc.armor if self.npc else 0, *(gear.armor for gear in self.equipment)])

    @property
    def can_act(self) -> bool:
        return self.status == "active"

    @property
    def can_be_targeted(self) -> bool:
        return self.status in ("active", "clinging")

    @property
    def is_clinging(self) -> bool:
        return self.status == "clinging"

    @property
    def is_alive(self) -> bool:
        return self.status != "dead"

    @property
    def is_on_last_row(self) -> bool:
        return max(self.tracks) > TRACK - ROW

    @property
    def assets(self) -> tuple[Asset, ...]:
        return (*self.traumas, *self.features, *self.equipment)

    def assets_among(self, ids: Collection[str]) -> tuple[Asset, ...]:
        return tuple(asset for asset in self.assets if asset.id in ids)

    def value(self, stat: Stat) -> int:
        return self.values[STATS.index(stat)]

    def stress(self, category: Category) -> int:
        return self.tracks[CATEGORIES.index(category)]

    def resistance(self, category: Category) -> int:
        return self.stress(category) // ROW

    def traumas_in(self, category: Category) -> tuple[Trauma, ...]:
        return tuple(trauma for trauma in self.traumas if trauma.category == category)

    def feature(self, name: str) -> Feature | None:
        """The same name after folding, never a near match."""
        return next((feature for feature in self.features if fold(feature.name) == fold(name)), None)

    def with_value(self, stat: Stat, value: int) -> Self:
        limits.within("characteristic", value, LOWEST, HIGHEST)
        return replace(self, values=tuple(value if each == stat else self.value(each) for each in STATS))

    def with_stress(self, category: Category, stress: int) -> Self:
        return replace(self, tracks=tuple(stress if c == category else self.stress(c) for c in CATEGORIES))


@dataclass(frozen=True)
class HouseRules:
    pool: BasePool = "characteristic"
    cap: int = HIGHEST

    def __post_init__(self) -> None:
        limits.within("creation-cap", self.cap, HIGHEST - 1, HIGHEST)


def new_gear(
    name: str,
    dice: int | None = None,
    damage: int = 0,
    armor: int = 0,
    drawback: int = 0,
    uses: int | None = None,
) -> Gear:
    if dice is None:
        dice = 0 if damage or armor or drawback else 1
    limits.within("gear-drawback", drawback, 0, MOST_DRAWBACK)
    if dice <= 0 and drawback:
        dice, drawback = -drawback, 0
    return Gear(
        limits.name(name),
        limits.within("gear-dice", dice, *GEAR_DICE),
        limits.within("damage", damage, 0, MOST_DAMAGE),
        limits.within("armor", armor, 0, MOST_ARMOR),
        drawback,
        None if uses is None else limits.within("uses", uses, 0, MOST_USES),
    )


def new_unplaced(heading: str, text: str) -> Unplaced:
    return Unplaced(limits.note(heading), limits.description(limits.one_line(text)))


def new_npc(name: str, values: tuple[int, ...], damage: int, armor: int, limit: int) -> Sheet:
    npc = Npc(
        limits.within("damage", damage, 0, MOST_DAMAGE),
        limits.within("armor", armor, 0, MOST_ARMOR),
        limits.within("stress-limit", limit, 1, TRACK),
    )
    return Sheet(limits.name(name), values, npc=npc)


def checked(sheet: Sheet) -> Sheet:
    limits.at_most("features", len(sheet.features), limits.LIST)
    limits.at_most("equipment", len(sheet.equipment), limits.LIST)
    limits.at_most("unplaced", len(sheet.unplaced), limits.LIST)
    if sheet.npc and sheet.traumas:
        raise Refusal("eotw-npc-no-traumas")
    for category in CATEGORIES:
        if len(sheet.traumas_in(category)) > MOST_TRAUMAS:
            raise Refusal("eotw-traumas-full", category=phrase(f"choice-{category}"), limit=MOST_TRAUMAS)
    return sheet


def with_ids(sheet: Sheet, new_id: Callable[[], str]) -> Sheet:
    """Each asset that has no id is given one."""

    def identified(assets: tuple[A, ...]) -> tuple[A, ...]:
        return tuple(asset if asset.id else replace(asset, id=new_id()) for asset in assets)

    if all(asset.id for asset in sheet.assets):
        return sheet
    return replace(
        sheet,
        features=identified(sheet.features),
        equipment=identified(sheet.equipment),
        traumas=identified(sheet.traumas),
    )


def differences(before: tuple[A, ...], after: tuple[A, ...]) -> list[tuple[A | None, A | None]]:
    """Each asset that changed, as it was and as it is. Those that were lost come first."""
    was, now = {each.id: each for each in before}, {each.id: each for each in after}
    gone = [each for each in before if now.get(each.id) != each]
    come = []
    for new in (each for each in after if was.get(each.id) != each):
        if new in gone:  # Taken away and given again, as a correction may do.
            gone.remove(new)
        else:
            come.append(new)
    left = {each.id: each for each in gone}
    changed = [(left.pop(new.id, None), new) for new in come]
    return [*((old, None) for old in left.values()), *changed]


def excesses(sheet: Sheet) -> list[Phrase]:
    if sum(sheet.values) in TOTALS_WITHIN_LIMITS:
        return []
    low, high = TOTALS_WITHIN_LIMITS[0], TOTALS_WITHIN_LIMITS[-1]
    return [phrase("eotw-over-total", total=sum(sheet.values), low=low, high=high)]


def without_secrets(sheet: Sheet) -> Sheet:
    """The sheet as anyone but its owner may read it."""
    traumas = tuple(replace(trauma, name="") if trauma.private else trauma for trauma in sheet.traumas)
    return replace(sheet, traumas=traumas, unplaced=())


def private_texts(sheet: Sheet) -> list[str]:
    traumas = (trauma.name for trauma in sheet.traumas if trauma.private and trauma.name)
    return [*traumas, *(each.text for each in sheet.unplaced)]


def made_private(sheet: Sheet, is_withheld: Callable[[str], bool]) -> Sheet:
    traumas = (replace(each, private=each.private or is_withheld(each.name)) for each in sheet.traumas)
    return replace(sheet, traumas=tuple(traumas))
