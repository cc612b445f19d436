"""What a game tells of its sheets: how they are read, written, edited, adjusted and carried."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Generic

from bot.i18n import Language
from bot.phrases import Phrase, Text
from bot.reading.adjustments import Part
from bot.reading.files import Fields
from bot.reading.numerals import Change
from bot.table.context import Context
from bot.table.documents import Character, S
from bot.table.events import Event
from bot.table.read_context import ReadContext
from bot.table.table import Table
from bot.ui.cards import Button, Field, Menu


@dataclass(frozen=True)
class Formats(Generic[S]):
    recognizes: Callable[[str], bool]  # The text looks like this game's sheet, whether or not it is valid.
    read_text: Callable[[str], S]
    read_file: Callable[[Fields], S]
    write_text: Callable[[S, Language], str]
    write_file: Callable[[S], str]
    without_secrets: Callable[[S], S] = lambda sheet: sheet
    # With those parts made private whose names pass the test.
    made_private: Callable[[S, Callable[[str], bool]], S] = lambda sheet, is_withheld: sheet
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
class SheetExtras(Generic[S]):
    """What goes with a sheet's lines."""

    # What the table is told of a new sheet that is seated, though creation would not have made it.
    notices: Callable[[ReadContext, S], Sequence[Phrase]] = lambda ctx, sheet: ()
    arrival_hint: Phrase | None = None  # What comes next for a new character, on the card that seats it.
    remarks: Callable[[ReadContext, S], Sequence[Text]] = lambda ctx, sheet: ()  # To a new sheet's owner.
    # What someone seated can do now, such as Roll, for whoever plays them.
    actions: Callable[[Table[S], Character[S]], Sequence[Button]] = lambda table, character: ()
    menus: Callable[[ReadContext, Character[S]], Sequence[Menu]] = lambda ctx, character: ()
    buttons: Callable[[Context, Character[S]], Sequence[Button]] = lambda ctx, character: ()  # By Edit.


@dataclass(frozen=True, eq=False)
class Adjustable:
    """One number of one character's: a trait's dice, a characteristic, a track of stress, or a count."""

    name: str  # In the caller's language.
    label: Text  # With its present value.
    apply: Callable[[Part], Text | None]  # It saves the change, and returns any working that all may see.
    title: Text = ""  # On a card, if its name has translations.
    translations: Sequence[str] = ()
    aliases: Sequence[str] = ()  # A part of one of these finds nothing.
    among: Sequence[str] = ()  # Words for it together with others, such as "all traits".
    reset_among: Sequence[str] = ()  # Vaguer ones, which count only with a change in `resets`.
    resets: Sequence[Change] = ()
    for_players: bool = False  # Its owner may change it too.
    is_thing: bool = False
    is_used_up: bool = False
    # The card's first line, where this is all that changed.
    deed: Callable[[Sequence[Character[Any]], Part], Phrase] | None = None

    @property
    def spellings(self) -> tuple[str, ...]:
        return (self.name, *self.translations, *self.aliases)


@dataclass(frozen=True)
class Adjusting(Generic[S]):
    """For /adjust, /trait and /char status."""

    values: Callable[[ReadContext, Character[S]], Sequence[Adjustable]]
    set_out: Callable[[ReadContext, S, bool], S]
    example: Text | None = None  # Of a line.
    add_trait: Callable[[S, str, int], S] | None = None  # With that name and that many dice.


@dataclass(frozen=True)
class LastingChanges(Generic[S]):
    """With `Portability`: what a GM changes in a table's copy, and its owner may keep."""

    numbers: Callable[[S], dict[str, int]]  # Those that a rest does not restore, by name.
    keep: Callable[[S, S, Sequence[str]], S]  # The original, with those as they are in the copy.
