"""How a game describes its creation dialogue, and the draft that it fills in."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, ClassVar, Generic

from bot.i18n import Language
from bot.phrases import Text, phrase
from bot.reading.talk.naming import hear_name, introduces_name, said_after
from bot.reading.talk.sentences import Heard
from bot.table.documents import S
from bot.table.read_context import ReadContext
from bot.ui.cards import Option


@dataclass(frozen=True)
class Prompt:
    """A question that is answered with one tap."""

    title: Text
    options: Sequence[Option]
    detail: Text | None = None


@dataclass(frozen=True)
class Tapping(Generic[S]):
    """Buttons for the numbers. Each function gets the words that are incomplete, or "" if there are none."""

    prompt: Callable[[ReadContext, S, str], Prompt | None]
    apply: Callable[[ReadContext, S, str, str], S]  # Last comes the chosen option's value.
    typed: Callable[[str], Sequence[str]]  # The values that a message gives in place of taps.


@dataclass(frozen=True)
class Marks(Generic[S]):
    """A menu, named by `marks-<key>`, for ticking parts of an answer."""

    options: Callable[[S], list[Option]]
    apply: Callable[[S, Sequence[str]], S]  # Given the values that are ticked.


@dataclass(frozen=True)
class Entry(Generic[S]):
    """One thing in an answer that is a list."""

    name: str
    removed: S
    changed: Callable[[str], S]  # Given its new number, or its new name.


@dataclass(frozen=True)
class Question(Generic[S]):
    """One step, worded by the messages `ask-<key>`, and likewise `guide`, `example`, `ideas`, `explain` and
    `draft-part`. Players call it by the words `part-<key>`."""

    key: str
    hear: Callable[[ReadContext, S, str], Heard[S]]
    echo: Callable[[ReadContext, S], Sequence[Text]]
    answered: Callable[[S], bool]
    required: bool = False
    repeats: bool = False  # It takes further answers until the player moves on, under `guide-<key>-again`.
    adds: bool = False  # A later answer is added to its list.
    private: bool = False  # In a channel it takes the form alone.
    claims: Callable[[str], bool] = lambda text: False  # That text is its answer, whatever was asked.
    suspects: Callable[[str], bool] = lambda text: False  # That text might be.
    # An answer that runs ahead, as parts under the keys of the questions that they answer.
    divides: Callable[[str], Sequence[tuple[str, str]]] = lambda text: ()
    # The sheet after a correction that only this question can read, such as a swap. Otherwise None.
    amends: Callable[[S, str], S | None] = lambda sheet, text: None
    entries: Callable[[S], Sequence[Entry[S]]] | None = None
    tapping: Tapping[S] | None = None
    marks: Marks[S] | None = None


@dataclass(frozen=True)
class Dialogue(Generic[S]):
    draft: type[Draft[S]]
    blank: S
    questions: Sequence[Question[S]]
    # What can be asked about: for each `explain-<topic>` message, its word list. The first that fits is used.
    topics: Mapping[str, str]
    figures: Callable[[ReadContext], Mapping[str, Text]]  # The arguments of those messages, and of guides.
    unfinished: Callable[[ReadContext, S], bool] = lambda ctx, sheet: False  # Legal, but with more to spend.

    def question(self, key: str) -> Question[S]:
        return next(question for question in self.questions if question.key == key)

    def at(self, step: int) -> Question[S] | None:
        """None once all have been asked."""
        return self.questions[step] if step < len(self.questions) else None


def name_question(described: Callable[[Any, str], Any] | None = None) -> Question[Any]:
    """Every game's first. `described` gives the sheet with what was said after the name."""

    def hear(ctx: ReadContext, sheet: Any, text: str) -> Heard[Any]:
        name = hear_name(text)
        if described and not name.sure and (description := said_after(name.sheet, text)):
            sheet = described(sheet, description)
        return Heard(replace(sheet, name=name.sheet), sure=name.sure)

    def echo(ctx: ReadContext, sheet: Any) -> list[Text]:
        return [phrase("named", what=phrase("draft-part-name"), name=sheet.name)] if sheet.name else []

    return Question("name", hear, echo, lambda sheet: bool(sheet.name), required=True, claims=introduces_name)


@dataclass(frozen=True)
class Unsettled:
    """Words for one of a draft's questions that are not on its sheet yet."""

    question: str  # Its key. In a doubt it may be empty, for "did they mean to finish?".
    words: str = ""
    opposed: bool = field(default=False, compare=False)  # It is half of "X but Y".


@dataclass(frozen=True)
class Draft(Generic[S]):
    """A character being made in the dialogue. Each game stores a subclass, as with Seat."""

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
    last_answered: str = ""  # The key of that question.
    incomplete: tuple[Unsettled, ...] = ()  # Each waits for its dice, sign or category.
    doubt: Unsettled | None = None  # It waits for Yes or No.
