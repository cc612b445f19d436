"""What a table of The End of the World stores."""

from collections import Counter
from collections.abc import Collection
from dataclasses import dataclass, field, replace
from typing import Any, ClassVar, Self

from bot import limits
from bot.cogs.creation.questions import Draft
from bot.cogs.eotw._labels import changes, gear_change, is_news, name_of
from bot.cogs.requests.roll_requests import RequestedRoll
from bot.cogs.things.documents import Share, Stashed
from bot.phrases import Text, phrase
from bot.reading.names import distinct
from bot.rules.eotw.fights import TurnOrder
from bot.rules.eotw.purposes import Purpose
from bot.rules.eotw.sheet import KINDS, Category, FeatureKind, Gear, HouseRules, Sheet, Stat, with_ids
from bot.storage.documents import document, new_id
from bot.table import participants
from bot.table.context import Context
from bot.table.documents import Character, OfCharacter, Seat
from bot.table.pickers import OpenPicker
from bot.table.read_context import ReadContext
from bot.table.table import Table

EotwTable = Table[Sheet]
EotwCharacter = Character[Sheet]
Json = dict[str, Any]

document("eotw.rules")(HouseRules)
_USUAL_RULES = HouseRules()


@document("eotw.fight")
@dataclass(frozen=True, kw_only=True)
class Fight(TurnOrder, participants.Fight):
    pass


def _seat_with_ids(seat: Json) -> Json:
    """Version 1 had no ids. Its plans and its posted menus hold keys such as "mental 1" and "Rope #2", so
    each asset takes for its id the key that it had."""
    traumas, features, equipment = (
        seat["sheet"].get(part, []) for part in ("traumas", "features", "equipment")
    )
    keys, counts = [], Counter[str]()
    for trauma in traumas:
        counts[trauma["category"]] += 1
        keys.append(f"{trauma['category']} {counts[trauma['category']]}")
    keys += [asset["name"] for asset in features + equipment]
    for asset, key in zip(traumas + features + equipment, distinct(keys), strict=True):
        asset["id"] = key
    return seat


@document("eotw.seat", undo="outcome", upgrades=[_seat_with_ids])
@dataclass(frozen=True)
class EotwSeat(Seat[Sheet]):
    game: ClassVar[str] = "eotw"
    sheet: Sheet
    shares: dict[str, tuple[Share, ...]] = field(default_factory=dict)  # By the id of a piece of equipment.

    def __post_init__(self) -> None:
        # Not from a counter on the sheet: undo would turn that back, and an id would be used twice.
        object.__setattr__(self, "sheet", with_ids(self.sheet, lambda: str(new_id())))

    @classmethod
    def describe(cls, before: Self | None, after: Self | None) -> list[Text]:
        return changes(before.sheet, after.sheet) if before and after else []


@document("eotw.stashed")
@dataclass(frozen=True)
class StashedGear(Stashed[Gear]):
    thing: Gear

    @classmethod
    def describe(cls, before: Self | None, after: Self | None) -> list[Text]:
        old, new = (each.thing if each else None for each in (before, after))
        return [gear_change(old, new)] if is_news(old, new) else []


@document("eotw.draft", undo="never")
@dataclass(frozen=True)
class EotwDraft(Draft[Sheet]):
    game: ClassVar[str] = "eotw"
    sheet: Sheet


@document("eotw.calendar")
@dataclass(frozen=True)
class Calendar:
    day: int = 0


def _plan_with_weapons(plan: Json) -> Json:
    """Version 1 had one key for the weapons of a whole group."""
    weapon = plan.pop("weapon", "")
    return plan | {"weapons": [weapon] if weapon else []}


def its_plan_with_weapons(holder: Json) -> Json:
    return holder | {"plan": _plan_with_weapons(holder["plan"])} if holder.get("plan") else holder


@document("eotw.plan", undo="never", upgrades=[_plan_with_weapons])
@dataclass(frozen=True, kw_only=True)
class Plan(OpenPicker):
    """A test as it is declared, by any route. It is stored while its builder is open."""

    purpose: Purpose = "test"
    stat: Stat | None = None
    difficulty: int = 0
    plus: int = 0
    minus: int = 0
    push: bool = False
    using: tuple[str, ...] = ()  # The ids of assets. In a group, each member uses those that are their own.
    weapons: tuple[str, ...] = ()  # Likewise: the one that each attacker named.
    declined: tuple[str, ...] = ()  # The weapons that they had when they chose to go unarmed.
    helpers: tuple[int, ...] = ()  # Those named. Any who answer the call in `help` count too.
    target: int = 0
    group: tuple[int, ...] = ()  # All who attack, when several do. `character` is the first.
    targets: tuple[int, ...] = ()  # A group's, in place of `target`.
    trauma: int = 0  # The index of the one recovering. That test is rolled at once, so its plan is not kept.
    part: int = 0  # The part of a GM's request that it answers.
    help: int = 0
    note: str = ""
    secret: bool = False

    @property
    def is_attack(self) -> bool:
        return self.purpose == "attack"

    def without(self, assets: Collection[str]) -> Self:
        using, weapons = (tuple(id for id in ids if id not in assets) for ids in (self.using, self.weapons))
        return replace(self, using=using, weapons=weapons)


@document("eotw.help", upgrades=[its_plan_with_weapons])
@dataclass(frozen=True)
class HelpWanted:
    plan: Plan


@document("eotw.helping")
@dataclass(frozen=True)
class Helper:
    help: int
    character: int


@document("eotw.asked")
@dataclass(frozen=True, kw_only=True)
class RequestedTest(RequestedRoll):
    stat: Stat

    @property
    def title(self) -> Text:
        return phrase("eotw-request", stat=name_of(self.stat), difficulty=self.difficulty)

    @staticmethod
    def check_difficulty(difficulty: int) -> None:
        limits.within("difficulty", difficulty, 0, limits.POOL)


@document("eotw.stumbled", undo="outcome")
@dataclass(frozen=True)
class FailedSprint:
    """A failed sprint, for the GM to judge."""

    character: int


@document("eotw.respite", undo="loose")
@dataclass(frozen=True)
class CanCheckWounds(OfCharacter):
    """An encounter has ended, and this character has made no test and been in no fight since."""

    character: int


@document("eotw.conversion", undo="never")
@dataclass(frozen=True, kw_only=True)
class Conversion(OpenPicker):
    """A third trauma, awaiting Confirm."""

    category: Category
    name: str
    private: bool = False


@document("eotw.vote")
@dataclass(frozen=True)
class Vote:
    candidates: tuple[int, ...]
    voters: tuple[int, ...]  # Their characters.


@document("eotw.voted-on")
@dataclass(frozen=True)
class VotedOn(OfCharacter):
    """This character has had their vote, or declined it."""

    character: int
    by_ballot: bool = False


@document("eotw.progress", undo="never")
@dataclass(frozen=True)
class Progress:
    """The candidates on whom its owner has finished voting. It holds no choice, and goes with the ballots."""

    vote: int
    finished: tuple[int, ...]
    warned: bool  # They voted knowing that the outcome may give them away.


@document("eotw.shift")
@dataclass(frozen=True)
class Shift:
    """One of a category's two values must move, and its owner picks which."""

    character: int
    category: Category
    by: int
    from_vote: bool = False


@document("eotw.owed")
@dataclass(frozen=True)
class OwedFeature:
    """After a vote it lacks a name; after advancement, a category."""

    character: int
    kind: FeatureKind
    name: str = ""
    category: Category | None = None
    optional: bool = False


@document("eotw.advancing")
@dataclass(frozen=True)
class Advancing:
    """The table's choice for a character, until a GM confirms it."""

    character: int
    positive: str = ""
    negative: str = ""
    session: int = 0  # The one that it is for, if any.

    @property
    def features(self) -> list[tuple[str, FeatureKind]]:
        """Those chosen so far, the positive first."""
        return [
            (name, kind) for name, kind in zip((self.positive, self.negative), KINDS, strict=True) if name
        ]

    @property
    def is_complete(self) -> bool:
        return bool(self.positive and self.negative)


@document("eotw.advanced")
@dataclass(frozen=True)
class AdvancedAfter:
    """The newest session for which Advance has been pressed."""

    session: int


@document("eotw.last-advance")
@dataclass(frozen=True)
class LastAdvance(OfCharacter):
    """The newest session for which this character has advanced."""

    character: int
    session: int


def table_of(ctx: Context) -> EotwTable:
    return Table(ctx, EotwSeat)


def rollers_of(table: EotwTable, plan: Plan) -> list[EotwCharacter]:
    return table.among(plan.group) or [table.require(plan.character)]


def rules_of(ctx: ReadContext) -> HouseRules:
    record = ctx.tx.one(HouseRules)
    return record.value if record else _USUAL_RULES


def today(ctx: ReadContext) -> int:
    record = ctx.tx.one(Calendar)
    return record.value.day if record else 0
