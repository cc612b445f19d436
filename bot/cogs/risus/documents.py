"""What a 酒吧Risus table stores."""

from collections.abc import Collection
from dataclasses import dataclass, field, replace
from typing import Any, ClassVar, Literal, Self

from bot.cogs.creation.questions import Draft
from bot.cogs.requests.roll_requests import RequestedRoll
from bot.cogs.risus.changes import changes, item_changes
from bot.cogs.things.documents import Lot, Share, Stashed, summed
from bot.phrases import Text, joined, phrase
from bot.rules.risus.checks import checked_difficulty
from bot.rules.risus.healing import PendingHeal
from bot.rules.risus.sheet import HouseRules, Item, Sheet
from bot.storage.documents import UndoPolicy, document
from bot.storage.redaction import HeldInCommon
from bot.table import participants
from bot.table.context import Context
from bot.table.documents import Character, Described, OfCharacter, Person, Seat, Shared
from bot.table.events import FollowUp
from bot.table.pickers import OpenPicker
from bot.table.read_context import ReadContext
from bot.table.table import Table

RisusTable = Table[Sheet]
RisusCharacter = Character[Sheet]
Purpose = Literal["check", "lead", "help", "attack", "defend", "heal"]

document("risus.rules")(HouseRules)
_USUAL_RULES = HouseRules()


def _seat_undo(before: Seat[Sheet] | None, after: Seat[Sheet] | None) -> UndoPolicy:
    """An original may be edited again from another table, which must not block undo at this one."""
    seat = after or before
    return "loose" if seat and seat.place == "home" else "outcome"


@document("risus.seat", undo=_seat_undo)
@dataclass(frozen=True)
class RisusSeat(Seat[Sheet]):
    game: ClassVar[str] = "risus"
    sheet: Sheet

    @classmethod
    def describe(cls, before: Self | None, after: Self | None) -> list[Text]:
        return changes(before.sheet, after.sheet) if before and after else []


@document("risus.draft", undo="never")
@dataclass(frozen=True)
class RisusDraft(Draft[Sheet]):
    game: ClassVar[str] = "risus"
    sheet: Sheet


@document("risus.reroll-offer", undo="never")
@dataclass(frozen=True)
class RerollOffer:
    """A result's card has Reroll for as long as this lasts."""

    card: str
    rollers: tuple[int, ...]  # Those who could reroll.
    sheets: tuple[int, ...]  # Everyone in the roll.


@document("risus.barred")
@dataclass(frozen=True)
class Barred:
    item: int


def _list_traits(defense: dict[str, Any]) -> dict[str, Any]:
    return {"character": defense["character"], "traits": [defense["trait"]]}


@document("risus.defense", upgrades=[_list_traits])
@dataclass(frozen=True)
class StandingDefense(OfCharacter):
    character: int
    traits: tuple[str | None, ...] = ()  # In order of preference. With none named, it is their best.

    @property
    def label(self) -> Text:
        named = (trait or phrase("risus-no-trait") for trait in self.traits)
        return joined(*named, by=" → ") if self.traits else phrase("risus-best-trait")


@dataclass(frozen=True)
class Choice:
    """An effort that someone has declared. It is checked against their sheet again when it rolls."""

    character: int
    trait: str | None
    pump: int = 0
    bonus: int = 0
    items: tuple[int, ...] = ()

    def without(self, erased: Collection[int]) -> Self:
        """If its character is among those erased, with nothing that names a part of their sheet."""
        return replace(self, trait=None, pump=0, items=()) if self.character in erased else self


@document("risus.picker", undo="never")
@dataclass(frozen=True, kw_only=True)
class Declaration(OpenPicker):
    """An action, however it was asked for, but for its trait. A picker stores it until one is tapped."""

    purpose: Purpose
    about: int = 0  # The team or attack, or the part of a request.
    request: int = 0
    targets: tuple[int, ...] = ()
    difficulty: int | None = None
    pump: int = 0
    bonus: int = 0
    items: tuple[int, ...] = ()
    note: str = ""
    secret: bool = False
    last_trait: str | None = None  # What they used for this the last time.
    group: tuple[int, ...] = ()  # All who attack together, `character` first.

    @property
    def is_attack(self) -> bool:
        return self.purpose == "attack"

    @property
    def may_set_difficulty(self) -> bool:
        """Not where a GM's request or an open team has set it."""
        return self.purpose in ("check", "lead") and not (self.request or self.about)

    @property
    def may_say(self) -> bool:
        """Not where the roll's note is someone else's: a GM's, a leader's or an attacker's."""
        return self.may_set_difficulty or self.purpose in ("attack", "heal")

    def choice(self, trait: str | None) -> Choice:
        return Choice(self.character, trait, self.pump, self.bonus, self.items)


@document("risus.asked")
@dataclass(frozen=True, kw_only=True)
class RequestedCheck(RequestedRoll):
    @property
    def title(self) -> Text:
        return phrase("risus-request", difficulty=self.difficulty)

    @staticmethod
    def check_difficulty(difficulty: int) -> None:
        checked_difficulty(difficulty)


@document("risus.team")
@dataclass(frozen=True)
class Team(HeldInCommon):
    leader: Choice
    difficulty: int | None = None
    note: str = ""
    request: int = 0
    asked: tuple[int, ...] = ()  # Those in the request. Each is in the team only while it waits for them.

    def without_owners_note(self) -> Self:
        return self if self.request else replace(self, note="")  # A request's is the GM's.


@document("risus.helping")
@dataclass(frozen=True)
class TeamHelper:
    team: int
    choice: Choice


def _fight_undo(before: "Fight | None", after: "Fight | None") -> UndoPolicy:
    """Undoing the attack that opened a fight leaves it open, if others have joined in."""
    return "loose" if before is None and after and after.by_attack else "strict"


@document("risus.fight", undo=_fight_undo)
@dataclass(frozen=True)
class Fight(participants.Fight):
    by_attack: bool = False  # Nobody started it, so it goes when all that happened in it is undone.


def _count_targets(attack: dict[str, Any]) -> dict[str, Any]:
    return attack | {"aimed_at": attack.get("aimed_at") or len(attack["targets"])}


@document("risus.attack", upgrades=[_count_targets])
@dataclass(frozen=True)
class Attack(HeldInCommon):
    fight: int
    attacker: Choice
    targets: tuple[int, ...]
    aimed_at: int = field(kw_only=True)  # How many targets were declared. Each costs its die for good.
    defenses: tuple[Choice, ...] = ()
    again: bool = False
    by_proxy: bool = False
    round: int = 0  # The one whose turn it took.
    note: str = ""
    # In a group's attack: each member and their target, in order. `attacker` is then the first's choice.
    pairs: tuple[tuple[int, int], ...] = ()
    skipped: tuple[int, ...] = ()

    @property
    def attackers(self) -> list[int]:
        return [member for member, _ in self.pairs] or [self.attacker.character]

    def without_owners_note(self) -> Self:
        return replace(self, note="")


@document("risus.placing", undo="outcome")
@dataclass(frozen=True)
class DiceToAssign:
    """Dice that their owner must put on traits: those healed, or with no `mending`, those lost."""

    character: int
    mending: PendingHeal | None = None
    hits: int = 1

    @property
    def dice(self) -> int:
        return self.mending.dice if self.mending else self.hits


@document("risus.assigned")
@dataclass(frozen=True, kw_only=True)
class DieAssigned(FollowUp):
    character: int
    traits: tuple[str | None, ...]  # One for each die. None where a GM dropped it.


@document("risus.tended", undo="loose")
@dataclass(frozen=True)
class HealAttempted(OfCharacter):
    """Someone has tried to heal this character since their last rest."""

    character: int


def table_of(ctx: Context) -> RisusTable:
    return Table(ctx, RisusSeat)


def rules_of(ctx: ReadContext) -> HouseRules:
    record = ctx.tx.one(HouseRules)
    return record.value if record else _USUAL_RULES


def fighting(ctx: ReadContext, character_id: int) -> bool:
    return participants.fight_of(ctx, character_id) is not None


@document("risus.item")
@dataclass(frozen=True)
class Reward(Described, Shared):
    """An item. It lives in its player's scope, so that it is gained and spent at every table."""

    item: Item
    granted_by: Person | None = None  # None when its owner recorded any of it.
    shares: tuple[Share, ...] = ()

    @classmethod
    def of(cls, lot: Lot[Item]) -> Self:
        return cls(replace(lot.thing, source=lot.source), lot.granted_by, lot.shares)

    @property
    def lot(self) -> Lot[Item]:
        """An item that was imported, or stored with no shares, is all from one giver."""
        item = self.item
        shares = self.shares or summed([Share(self.granted_by, item.uses or 0, item.source)])
        return Lot(replace(item, source=""), self.granted_by, shares, item.source)

    @property
    def adds_up(self) -> bool:
        return self.item.uses is not None and not self.item.refills

    @property
    def is_owed(self) -> bool:
        """Its grant was undone after some was spent elsewhere. It is kept out of sight with a count
        below 0, so that undoing the spending as well makes nothing."""
        return (self.item.uses or 0) < 0

    @classmethod
    def describe(cls, before: Self | None, after: Self | None) -> list[Text]:
        old, new = (each.item if each and not each.is_owed else None for each in (before, after))
        return item_changes(old, new)

    @classmethod
    def revert(cls, before: Self | None, after: Self | None, latest: Self | None) -> Self | None:
        """Takes back the difference that was made here, whatever was gained or spent elsewhere since."""
        kept = latest or before or after
        if kept is None or latest == after or kept.item.uses is None:
            return before
        was, became, now = ((each.item.uses or 0) if each else 0 for each in (before, after, latest))
        uses = now + was - became
        if kept.item.refills:
            return replace(kept, item=replace(kept.item, uses=max(0, uses))) if before and latest else None
        added = [replace(share, count=-share.count) for share in after.lot.shares] if after else []
        changed_shares = after is not None and (before is None or before.shares != after.shares)
        taken_back = [*added, *(before.lot.shares if before else ())] if changed_shares else []
        shares = summed([*kept.shares, *taken_back])
        return replace(kept, item=replace(kept.item, uses=uses), shares=shares) if uses else None


@document("risus.handed-over")
@dataclass(frozen=True)
class HandedOver:
    """Some or all of its owner's item went to another, so no undo elsewhere may count on it being there."""

    item: int


@document("risus.stashed")
@dataclass(frozen=True)
class StashedItem(Stashed[Item]):
    thing: Item

    @classmethod
    def describe(cls, before: Self | None, after: Self | None) -> list[Text]:
        return item_changes(before.thing if before else None, after.thing if after else None)
