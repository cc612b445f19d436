"""All that the shared cogs know of a game. app.py hands them one of these for each."""

from __future__ import annotations

from collections.abc import Awaitable, Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Generic, NoReturn

from bot.errors import Refusal
from bot.i18n import Language
from bot.phrases import Phrase, Text
from bot.play.documents import Character, S, Seat
from bot.play.events import Event
from bot.play.questions import Dialogue
from bot.play.read_context import ReadContext
from bot.rules.files import Fields
from bot.rules.numbers import Adjustment
from bot.rules.roll_lines import RollLine
from bot.ui.cards import Button, Field, Menu


def _not_in_this_game(*_: object) -> NoReturn:
    raise Refusal("not-in-this-game")


@dataclass(frozen=True)
class Formats(Generic[S]):
    recognizes: Callable[[str], bool]  # The text looks like this game's sheet, whether or not it is valid.
    read_text: Callable[[str], S]
    read_file: Callable[[Fields], S]
    write_text: Callable[[S, Language], str]
    write_file: Callable[[S], str]
    without_secrets: Callable[[S], S] = lambda sheet: sheet
    private_texts: Callable[[S], Sequence[str]] = lambda sheet: ()  # What `without_secrets` takes out.
    # What its owner should check in a text that `read_text` took: lines kept as notes, and the like.
    reading_notes: Callable[[str], Sequence[Text]] = lambda text: ()
    read_npc: Callable[[str, str], S] = _not_in_this_game  # From its name and its stats, on a line of a cast.
    # What a GM should check in the names and stats that `read_npc` took.
    npc_reading_notes: Callable[[Sequence[tuple[str, str]]], Sequence[Text]] = lambda npcs: ()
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
    roll: Callable[[Any, Character[S], RollLine], None]  # It takes the `Context`, which holds the games.


@dataclass(frozen=True, kw_only=True)
class Game(Generic[S]):
    key: str
    seat: type[Seat[S]]
    formats: Formats[S]
    editing: EditForms[S]
    dialogue: Dialogue[S]
    sheet_lines: Callable[[ReadContext, Character[S]], Sequence[Text | None]]
    summary: Callable[[ReadContext, Character[S]], Text]  # One line, which anyone may read.

    # A game gives only those of the rest that it has.
    table_lines: Callable[[ReadContext], Sequence[Text]] = lambda ctx: ()  # House rules, and the like.
    # Why a GM must admit this sheet.
    excesses: Callable[[ReadContext, S], list[Phrase]] = lambda ctx, sheet: []
    # What the table is told of a new sheet that is seated, though creation would not have made it.
    notices: Callable[[ReadContext, S], Sequence[Phrase]] = lambda ctx, sheet: ()
    arrival_hint: Phrase | None = None  # What comes next for a new character, on the card that seats it.
    is_alive: Callable[[S], bool] = lambda sheet: True
    condition: Callable[[ReadContext, S], Condition] = lambda ctx, sheet: Condition()  # For the board.
    # On a new sheet, to its owner.
    remarks: Callable[[ReadContext, S], Sequence[Text]] = lambda ctx, sheet: ()
    # What a sheet asks of whoever reads it, below its lines.
    sheet_menus: Callable[[ReadContext, Character[S]], Sequence[Menu]] = lambda ctx, character: ()
    # Beside Edit, for its owner or a GM.
    sheet_buttons: Callable[[ReadContext, Character[S]], Sequence[Button]] = lambda ctx, character: ()
    traits: Callable[[S], list[tuple[Text, str]]] = lambda sheet: []  # Labels and values, for /trait.
    adjust: Callable[[ReadContext, Character[S], str, Adjustment, bool], S] = _not_in_this_game  # /trait
    set_out: Callable[[ReadContext, S, bool], S] = _not_in_this_game  # /char status
    pay_for_leaving: Callable[[S], S] = lambda sheet: sheet  # /char leave, in a fight
    # Opens a fight where the caller is, or asks them who goes first; if one runs there, these join it.
    # It takes the `Context`, and enters nothing in history: its caller does that, afterwards.
    open_fight: Callable[[Any, Sequence[Character[S]]], Awaitable[None]] = _not_in_this_game
    story_time: Callable[[ReadContext], Text | None] = lambda ctx: None  # The date in the story.
    # The label and verb of a button for the card that ends a session. Its record is the session.
    closing_button: tuple[Phrase, str] | None = None
    portability: Portability[S] | None = None
    roll_lines: RollLines[S] | None = None
    practice_roll: str = ""  # The command that opens its picker, for the practice table.
    practice_npc: Mapping[str, Text] = field(default_factory=dict)  # The options of its `npc` command.
