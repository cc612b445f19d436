"""All that the shared code knows of a game. app.py lists one of these for each."""

from __future__ import annotations

from collections.abc import Awaitable, Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from bot.errors import Refusal
from bot.i18n import Language
from bot.phrases import Phrase, Text
from bot.play.documents import Character, S, Seat
from bot.play.events import Event
from bot.play.read_context import ReadContext
from bot.rules.files import Fields
from bot.rules.numbers import Adjustment
from bot.rules.roll_lines import RollLine
from bot.ui.cards import Button, Field, Menu


@dataclass(frozen=True)
class Formats(Generic[S]):
    recognizes: Callable[[str], bool]  # The text looks like this game's sheet, whether or not it is valid.
    read_text: Callable[[str], S]
    read_file: Callable[[Fields], S]
    write_text: Callable[[S, Language], str]
    write_file: Callable[[S], str]
    without_secrets: Callable[[S], S] = lambda sheet: sheet
    # What its owner should check in a text that `read_text` took: lines kept as notes, and the like.
    reading_notes: Callable[[str], Sequence[Text]] = lambda text: ()
    # An imported NPC, from its sheet as a player's and the numbers that its mark holds.
    as_npc: Callable[[S, Fields], S] = lambda sheet, numbers: sheet
    loose: bool = False  # Its text form can pass for another game's, so that one is tried first.


@dataclass(frozen=True)
class Section(Generic[S]):
    """One edit form, titled by the message `section-<key>`. The flag says that the owner is editing."""

    key: str
    fields: Callable[[S, Language, bool], list[Field]]
    apply: Callable[[S, Mapping[str, str], bool], S]


@dataclass(frozen=True)
class EditForms(Generic[S]):
    sections: Sequence[Section[S]]
    only_words_differ: Callable[[S, S], bool]
    # Why an owner may not change the numbers so, even before play.
    excesses: Callable[[ReadContext, S, S], list[Phrase]] = lambda ctx, before, after: []
    # Refuses a change that nobody may make just now.
    require_unlocked: Callable[[ReadContext, Character[S], S], None] = lambda ctx, character, after: None
    # Whether an owner may still make this change, despite this event of play. It is asked of each.
    allowed_in_play: Callable[[ReadContext, Character[S], S, Event], bool] = lambda *_: False


@dataclass(frozen=True)
class Portability(Generic[S]):
    """For a game whose characters belong to their players, and visit many tables."""

    rested: Callable[[S], S]
    unpack: Callable[[S], tuple[S, Sequence[object]]]  # The sheet, and documents that stay with the player.
    pack: Callable[[ReadContext, Character[S]], S]
    carry_edit: Callable[[S, S, S], S]  # The original, given a copy before and after its owner's edit.


@dataclass(frozen=True)
class Condition:
    """How a character stands in a fight."""

    text: Text = ""  # Their dice or stress, in a line.
    harm: int = 0  # The dice lost or the stress taken.
    in_danger: bool = False  # One more hit could take them out.
    down: Text | None = None  # Why they take no part.
    unbeaten: bool = False  # If they are down, it is not from harm: they withdrew, or a GM put them out.
    way_back: Phrase | None = None  # If they are down: a sentence on what would bring them back.

    @property
    def hurt(self) -> bool:
        return self.harm > 0


@dataclass(frozen=True)
class RollLines(Generic[S]):
    """A check typed as one line, in /roll or in chat."""

    subjects: Callable[[ReadContext, S], Sequence[str]]  # What a line can roll, for a refusal to list.
    read: Callable[[ReadContext, Character[S], str], RollLine | None]
    roll: Callable[[Any, Character[S], RollLine], None]


@dataclass(frozen=True)
class SheetExtras(Generic[S]):
    """What goes with a sheet's lines."""

    # What the table is told of a new sheet that is seated, though creation would not have made it.
    notices: Callable[[ReadContext, S], Sequence[Phrase]] = lambda ctx, sheet: ()
    arrival_hint: Phrase | None = None  # What comes next for a new character, on the card that seats it.
    remarks: Callable[[ReadContext, S], Sequence[Text]] = lambda ctx, sheet: ()  # To a new sheet's owner.
    menus: Callable[[ReadContext, Character[S]], Sequence[Menu]] = lambda ctx, character: ()
    buttons: Callable[[ReadContext, Character[S]], Sequence[Button]] = lambda ctx, character: ()  # By Edit.


@dataclass(frozen=True)
class Adjusting(Generic[S]):
    """A GM's /trait and /char status."""

    traits: Callable[[S], list[tuple[Text, str]]]  # Labels and values.
    adjust: Callable[[ReadContext, Character[S], str, Adjustment, bool], S]
    set_out: Callable[[ReadContext, S, bool], S]


@dataclass(frozen=True)
class NpcLines(Generic[S]):
    """How a game reads the NPCs of a cast."""

    read: Callable[[str, str], S]  # From a name and its stats.
    notes: Callable[[Sequence[tuple[str, str]]], Sequence[Text]] = lambda npcs: ()  # What a GM should check.


@dataclass(frozen=True)
class Fighting(Generic[S]):
    # Opens a fight where the caller is, or asks them who goes first; if one runs there, these join it.
    # It enters nothing in history: its caller does that, afterwards.
    open: Callable[[Any, Sequence[Character[S]]], Awaitable[None]]
    pay_for_leaving: Callable[[S], S] = lambda sheet: sheet


@dataclass(frozen=True)
class TableRules:
    lines: Callable[[ReadContext], Sequence[Text]] = lambda ctx: ()  # House rules, and the like.


@dataclass(frozen=True)
class SessionExtras:
    story_time: Callable[[ReadContext], Text | None] = lambda ctx: None  # The date in the story.
    # The label and verb of a button for the card that ends a session. Its record is the session.
    closing_button: tuple[Phrase, str] | None = None


Part = TypeVar("Part")


@dataclass(frozen=True, kw_only=True)
class Game(Generic[S]):
    key: str
    seat: type[Seat[S]]
    sheet_lines: Callable[[ReadContext, Character[S]], Sequence[Text | None]]
    summary: Callable[[ReadContext, Character[S]], Text]  # One line, which anyone may read.
    condition: Callable[[ReadContext, S], Condition] = lambda ctx, sheet: Condition()
    excesses: Callable[[ReadContext, S], list[Phrase]] = lambda ctx, sheet: []  # Why a GM must admit it.
    is_alive: Callable[[S], bool] = lambda sheet: True
    private_texts: Callable[[S], Sequence[str]] = lambda sheet: ()  # What only a sheet's owner may read.
    # Each feature defines a class for what it needs of a game, and finds the game's one by that class.
    parts: Sequence[object] = ()

    def find(self, cls: type[Part]) -> Part | None:
        return next((part for part in self.parts if isinstance(part, cls)), None)

    def __getitem__(self, cls: type[Part]) -> Part:
        """Refuses, in a game without it."""
        if (part := self.find(cls)) is None:
            raise Refusal("not-in-this-game")
        return part

    def extras(self, cls: type[Part]) -> Part:
        """A part whose fields all have defaults, which a game may leave out."""
        return self.find(cls) or cls()
