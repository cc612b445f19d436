"""How a game describes its creation dialogue, and the draft that it fills in."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, ClassVar, Generic, Literal

from bot import limits
from bot.i18n import Language
from bot.phrases import Text, phrase
from bot.reading.talk.edits import Details, Edit, Value
from bot.storage.documents import Upgrade
from bot.table.documents import S
from bot.table.read_context import ReadContext
from bot.ui.cards import Option
from bot.ui.formatting import captioned


@dataclass(frozen=True)
class Entry:
    """One thing on a sheet of any game: its name, a trait, a piece of equipment."""

    question: str  # Its key.
    name: str
    value: Value | None = None
    details: Details = field(default_factory=dict)


@dataclass(frozen=True)
class Prompt:
    """A question that is answered with one tap."""

    title: Text
    options: Sequence[Option]
    detail: Text | None = None


@dataclass(frozen=True)
class Marks:
    """A menu, named by `marks-<key>`, whose ticks set one of each entry's details."""

    detail: str
    label: Callable[[Entry, int], Text]  # Given its number too.


@dataclass(frozen=True)
class Question(Generic[S]):
    """One step, worded by the messages `ask-<key>`, and likewise `guide`, `example`, `ideas`, `explain` and
    `draft-part`. Players label its answer with the words `part-<key>`."""

    key: str
    part: (
        str  # What the model knows it as: name, description, traits, values, features, equipment or traumas.
    )
    entries: Callable[[S], Sequence[Entry]]
    write: Callable[[ReadContext, S, Sequence[Entry]], S]  # Those in place of its entries, or a refusal.
    label: Callable[[ReadContext, Entry], Text]
    echo: Callable[[ReadContext, S], Sequence[Text]]
    answered: Callable[[S], bool]
    read: Callable[[str], Sequence[Entry]] = lambda text: ()  # An answer written as on a sheet.
    # With this, an entry waits until it has a value. It is given the one that waits, if any does.
    prompt: Callable[[ReadContext, S, Entry | None], Prompt | None] | None = None
    total: Callable[[ReadContext], int] | None = None  # What its values add up to, if they are numbers.
    choices: Sequence[str] = ()  # Or the values that it has, each typed with the words `says-<choice>`.
    one_of_each: bool = False  # Of those.
    checked_name: Callable[[str], str] = limits.name
    marks: Marks | None = None
    required: bool = False
    repeats: bool = False  # It takes further answers until the player moves on, under `guide-<key>-again`.
    adds: bool = False  # It is an open list, so it is asked even if something has been given ahead.
    private: bool = False  # In a channel it takes the form alone.

    @property
    def slots(self) -> Sequence[str]:
        return self.choices if self.one_of_each else ()

    @property
    def is_one_text(self) -> bool:
        return self.part in ("name", "description")

    @property
    def has_fixed_names(self) -> bool:
        """Its entries are always there, and each is named by a list of words."""
        return self.part == "values"


@dataclass(frozen=True, eq=False)
class Dialogue(Generic[S]):
    draft: type[Draft[S]]
    blank: S
    questions: Sequence[Question[S]]
    topics: Sequence[str] = ()  # What else can be asked about, each with a message `explain-<topic>`.
    # The arguments of those messages, and of guides.
    figures: Callable[[ReadContext], Mapping[str, Text]] = lambda ctx: {}

    def question(self, key: str) -> Question[S]:
        return next(question for question in self.questions if question.key == key)

    def at(self, step: int) -> Question[S] | None:
        """None once all have been asked."""
        return self.questions[step] if step < len(self.questions) else None


def text_question(key: str, checked: Callable[[str], str], *, required: bool = False) -> Question[Any]:
    """For the sheet's field of that name."""

    def label(ctx: ReadContext, entry: Entry) -> Text:
        return captioned(phrase(f"draft-part-{key}"), limits.excerpt(entry.name))

    def echo(ctx: ReadContext, sheet: Any) -> list[Text]:
        first, *rest = getattr(sheet, key).splitlines() or [""]
        return [captioned(phrase(f"draft-part-{key}"), first), *rest] if first else []

    return Question(
        key,
        part=key,
        entries=lambda sheet: [Entry(key, getattr(sheet, key))] if getattr(sheet, key) else [],
        write=lambda ctx, sheet, new: replace(sheet, **{key: checked(new[0].name) if new else ""}),
        label=label,
        echo=echo,
        answered=lambda sheet: bool(getattr(sheet, key)),
        read=lambda text: [Entry(key, text)],
        required=required,
    )


NAME_QUESTION = text_question("name", limits.name, required=True)  # Every game's first.


@dataclass(frozen=True)
class Earlier:
    """A draft as it was before a change."""

    entries: tuple[Entry, ...]
    step: int
    return_to: int


def _with_entries(draft: dict[str, Any]) -> dict[str, Any]:
    """Version 1 kept only the words of what was unsettled."""
    doubt = draft.pop("doubt", None)
    draft.pop("last_answered", None)
    waiting = draft.get("incomplete", [])
    draft["incomplete"] = [{"question": each["question"], "name": each.get("words", "")} for each in waiting]
    if doubt and (key := doubt["question"]):
        part = "features" if key in ("physical", "mental", "social") else key
        draft["proposal"] = [{"action": "put", "part": part, "name": doubt.get("words", "")}]
    return draft


@dataclass(frozen=True)
class Draft(Generic[S]):
    """A character being made in the dialogue. Each game stores a subclass, as with Seat."""

    UPGRADES: ClassVar[Sequence[Upgrade]] = (_with_entries,)
    game: ClassVar[str]
    sheet: S
    language: Language
    campaign: int = 0
    channel: int = 0  # Where it was started, and where the finished character is announced.
    here: bool = False  # It takes answers in that channel, and not only by DM.
    answering: bool = True
    step: int = 0
    last_request: int = 0
    turn: int = 0  # Counts the changes, so that a double tap counts once.
    return_to: int = 0  # The step to go on from, after changing an earlier answer.
    incomplete: tuple[Entry, ...] = ()  # Each waits for its dice, sign or category.
    proposal: tuple[Edit, ...] = ()  # An unsure reading, which waits for Yes or No.
    confirming: Literal["finish", "cancel"] | None = None
    earlier: tuple[Earlier, ...] = ()  # For Undo, the latest last.
