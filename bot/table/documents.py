"""The documents that every game shares."""

from __future__ import annotations

from abc import ABC, abstractmethod
from dataclasses import dataclass, field, replace
from typing import ClassVar, Generic, Literal, Protocol, Self, TypeVar

from bot.i18n import Language
from bot.phrases import Text
from bot.storage.documents import LoadedOnDemand, Record, document


class HasName(Protocol):
    @property
    def name(self) -> str: ...


S = TypeVar("S", bound=HasName)
Side = Literal["players", "npcs"]
PORTRAIT = "portrait"  # In a profile.


@dataclass(frozen=True)
class Person:
    """The only form in which a document names a user, so that /me forget can find every trace."""

    user_id: int = 0
    name: str = ""


class Described:
    """A document whose changes show on cards and in the log."""

    common_holder: ClassVar[Text | None] = None  # Whose it is, if it is the table's and no character's.

    @classmethod
    def describe(cls, before: Self | None, after: Self | None) -> list[Text]:
        """Either side is None where the document was made or removed."""
        return []


class OfPlayer(LoadedOnDemand):
    """A document that matters only while its owner is at the table, or is the caller."""

    def loaded_with(self, owner: int | None) -> int | None:
        return owner


class OfCharacter(LoadedOnDemand):
    """A document that matters only while its character is at the table."""

    character: int

    def loaded_with(self, owner: int | None) -> int | None:
        return self.character


class Awaited(ABC):
    """A document that a roll settles, and whose card then tells that roll's verdict."""

    @property
    @abstractmethod
    def card_key(self) -> str: ...


class Shared(ABC):
    """A character's belonging, which other tables change too, out of sight of this one's history."""

    @property
    @abstractmethod
    def adds_up(self) -> bool:
        """Other tables may have added to it, so undoing its making takes back only a part."""

    @classmethod
    @abstractmethod
    def revert(cls, before: Self | None, after: Self | None, latest: Self | None) -> Self | None:
        """`latest` without the step from `before` to `after`. Each is None where there is no document."""


@document("revoked", undo="never")
@dataclass(frozen=True)
class Revoked:
    """The making of a `Shared` document was undone, so no undo at another table may bring it back."""

    id: int


@dataclass(frozen=True)
class Seat(Described, LoadedOnDemand, Generic[S]):
    """A sheet and its place. Each game stores a subclass, which gives `sheet` its type.

    A character that travels has its original at `home`, in its player's scope, and a copy at each table.
    """

    game: ClassVar[str]
    sheet: S
    place: Literal["seated", "waiting", "away", "home"] = "seated"
    admitted: bool = True  # May sit down again without asking a GM.
    removed: bool = False  # It has played here, and a GM has since removed or replaced it.
    ally: bool = False  # An NPC who fights on the players' side.
    profile: dict[str, str] = field(default_factory=dict)  # What is theirs in any game.

    @property
    def portrait(self) -> int:
        """The id of a picture, or 0."""
        return int(self.profile.get(PORTRAIT, 0))

    @property
    def written_profile(self) -> dict[str, str]:
        return {key: text for key, text in self.profile.items() if key != PORTRAIT}

    def loaded_with(self, owner: int | None) -> int | None:
        return owner if self.place == "away" else None


@dataclass(frozen=True)
class Character(Generic[S]):
    record: Record[Seat[S]]
    name: str  # The sheet's, with a number if another here has the same.

    @property
    def id(self) -> int:
        return self.record.id

    @property
    def owner(self) -> int | None:
        return self.record.owner

    @property
    def npc(self) -> bool:
        return self.record.owner is None

    @property
    def is_enemy(self) -> bool:
        return self.npc and not self.record.value.ally

    @property
    def side(self) -> Side:
        return "npcs" if self.is_enemy else "players"

    @property
    def sheet(self) -> S:
        return self.record.value.sheet

    @property
    def portrait(self) -> int:
        return self.record.value.portrait

    def save(self, sheet: S, cause: str = "") -> None:
        """`cause` names a `caused-by-…` message, which tells this change from others on the same card."""
        if cause:
            self.record.causes[len(self.record.steps)] = cause
        self.record.value = replace(self.record.value, sheet=sheet)


@document("setup")
@dataclass(frozen=True)
class Setup:
    name: str
    language: Language
    chat: bool = True  # Rolls in chat need not mention the bot.
    approve: bool = False  # Every new character waits for Admit.


@document("gm")
@dataclass(frozen=True)
class Gm:
    person: Person


@document("active", undo="loose")
@dataclass(frozen=True)
class Active(OfPlayer):
    """Which of their characters its owner is playing."""

    character: int


@document("departed", undo="never")
@dataclass(frozen=True)
class Departed(OfPlayer):
    """The name of a deleted or renamed character, so that a new import does not bring it back healed."""

    name: str


@document("preferences", undo="never")
@dataclass(frozen=True)
class Preferences:
    language: Language | None = None
