"""What an action leaves in history."""

from dataclasses import dataclass, field
from typing import Annotated, ClassVar, Literal

from pydantic import AfterValidator

from bot.phrases import Phrase, Text, phrase
from bot.storage.documents import document
from bot.storage.history import Entry
from bot.storage.transaction import Transaction
from bot.table.documents import Person
from bot.ui.cards import Button, Card, notice
from bot.ui.formatting import small

UNNAMED = "???"  # In place of an erased name. It is stored, so it must read the same in every language.

Mark = Literal["corrected", "rerolled", "proxy", "again", "retried", "out-of-turn", "no-attack"]


def _still_shown(marks: tuple[Mark, ...]) -> tuple[Mark, ...]:
    """Stored history may hold "no-attack", which no card shows."""
    return tuple(mark for mark in marks if mark != "no-attack")


@dataclass(frozen=True, kw_only=True)
class Event:
    """`log_action` fills in the fields of this base."""

    is_talk: ClassVar[bool] = False  # Then it is no result, and a fight's buttons stay where they are.

    actor: Person = field(default_factory=Person)
    by_gm: bool = False
    effects: tuple[Phrase, ...] = ()
    gm_effects: tuple[Phrase, ...] = ()  # Changes to NPCs, whose sheets players do not see.
    marks: Annotated[tuple[Mark, ...], AfterValidator(_still_shown)] = ()

    def headline(self) -> Text:
        """Who did what, in a line, without the outcome."""
        return ""

    def story(self) -> Card:
        return notice(self.headline())

    def undone_story(self) -> Card:
        return self.story()

    def under_more(self) -> list[Text | None]:
        """The dice and the working that are too many for its card."""
        return []

    def buttons(self, tx: Transaction, entry: "LogEntry") -> list[Button]:
        """For its card, while it stands. Everyone sees them, so none may be only for a GM."""
        return []


LogEntry = Entry[Event]


@document("deed")
@dataclass(frozen=True, kw_only=True)
class Action(Event):
    """An action with no dice. Its phrases are stored, so their messages must keep their arguments."""

    text: Phrase
    details: tuple[Text, ...] = ()
    # Joining and an owner's edits are not play, and leave a sheet's numbers open to its owner.
    kind: Literal["play", "setup", "rewording"] = "play"

    def headline(self) -> Text:
        return self.text

    def story(self) -> Card:
        return notice(self.text, *self.details)


# In the JSON of each action that is not play. No user's text can hold these, since its quotes are escaped.
NOT_PLAY = ('"kind":"setup"', '"kind":"rewording"')


@document("called-off")
@dataclass(frozen=True, kw_only=True)
class CalledOff(Action):
    """The end of a card that waited."""

    kind: Literal["play", "setup", "rewording"] = "setup"

    def story(self) -> Card:
        return notice(self.text, small(phrase("called-off-by", who=self.actor.name or phrase("someone"))))


@dataclass(frozen=True, kw_only=True)
class FollowUp(Action):
    """A choice that a roll left open. It is part of that roll's outcome, so a new result takes it back."""


@dataclass(frozen=True)
class Verdict:
    character: int
    name: str
    passed: bool


@dataclass(frozen=True, kw_only=True)
class RollEvent(Event):
    note: str = ""
    secret: bool = False  # As it was rolled. Its entry says whether it still is.

    @property
    def roller(self) -> int:
        """The character that rolled: a team's leader, or the first of a group. It is 0 with no sheet."""
        return 0

    def verdicts(self) -> list[Verdict]:
        """Of a roll that can answer a GM's request."""
        return []
