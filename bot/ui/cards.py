"""What a reply is made of. These are plain values, in no language yet; framework/render.py draws them."""

import re
import zlib
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from typing import Literal, Self

from bot.errors import Refusal
from bot.phrases import Phrase, Text, phrase

Style = Literal["plain", "primary", "success", "danger"]
Tone = Literal["plain", "good", "bad", "waiting"]

MENU_PAGE = 25
_CUSTOM_ID = re.compile(r"(?P<verb>[^:]+):(?P<scope>[0-9]+):(?P<record>[0-9]+):(?P<page>[0-9]+):(?P<arg>.*)")


@dataclass(frozen=True)
class Button:
    label: Text
    verb: str  # Names a @press handler. Buttons stay in channels for years, so a verb is never renamed.
    record_id: int = 0
    arg: str | int = ""
    style: Style = "plain"


def in_phone_rows(buttons: Sequence[Button]) -> list[Sequence[Button]]:
    """Two to a row: a phone has no room for a third with a label of a few words, and would wrap it."""
    return [buttons[start : start + 2] for start in range(0, len(buttons), 2)]


def fingerprint(text: str) -> str:
    """Stands for a text in a button's id, where it would not fit or must not show."""
    return f"{zlib.crc32(text.encode()):x}"


@dataclass(frozen=True)
class Option:
    label: Text
    value: str
    chosen: bool = False


@dataclass(frozen=True)
class Menu:
    placeholder: Text
    verb: str
    options: Sequence[Option]
    record_id: int = 0
    arg: str | int = ""
    least: int = 1
    most: int = 1


@dataclass(frozen=True)
class File:
    name: str
    data: bytes
    alt: Text | None = None  # A file with alt text is shown as the card's picture.


@dataclass(frozen=True)
class Picture:
    """A stored picture, which the framework uploads with its card. Make one with `portrait` or `picture`."""

    id: int
    alt: Text
    is_thumbnail: bool


def portrait(id: int, alt: Text) -> Picture | None:
    """Small, beside the card's text."""
    return Picture(id, alt, is_thumbnail=True) if id else None


def picture(id: int, alt: Text) -> Picture | None:
    """At full width, under the card's text."""
    return Picture(id, alt, is_thumbnail=False) if id else None


@dataclass(frozen=True)
class Card:
    title: Text | None = None
    lines: Sequence[Text | None] = ()
    rows: Sequence[Sequence[Button] | Menu] = ()
    tone: Tone = "plain"
    key: str = ""  # A public card with a key can be found again and edited.
    ping: Sequence[int] = ()
    choices: Sequence[Button] = ()  # Buttons of any number, above the rows, a page at a time.
    files: Sequence[File] = ()
    picture: Picture | None = None
    faces: Sequence[Picture] = ()  # Portraits under the text, each beside its alt text. Five fit.
    pager: Button | None = None  # Shows this card again, at another page.
    nudges: Sequence[int] = ()  # Whom Nudge pings, on a live card that pings nobody by itself.
    channel: int = 0  # Where a live card belongs, if not wherever the table is playing.
    # Of a fight's board: the lines and buttons that the newest result carries.
    short_form: "Card | None" = None

    def inert(self) -> Self:
        """The words alone."""
        return replace(self, rows=(), choices=(), ping=(), pager=None)

    @property
    def buttons(self) -> list[Button]:
        return [*self.choices, *(button for row in self.rows if not isinstance(row, Menu) for button in row)]


def picture_ids(cards: Iterable[Card | None]) -> set[int]:
    return {each.id for card in cards if card for each in (card.picture, *card.faces) if each}


def notice(*lines: Text | None) -> Card:
    return Card(lines=lines)


@dataclass(frozen=True)
class Field:
    name: str
    label: Text
    value: str = ""
    hint: Text | None = None
    long: bool = False
    required: bool = False


@dataclass(frozen=True)
class Form:
    title: Text
    fields: Sequence[Field]
    submit: Button  # Where the filled form goes.
    opener: Button  # Opens it again, for when it comes too late to be the first answer.
    offers_retry: bool = True  # Its refusal bears the opener. The answer then takes the refusal's place.


@dataclass(frozen=True)
class Press:
    """A press of a button, a choice in a menu, or a submitted form."""

    verb: str
    scope: int = 0
    record_id: int = 0
    arg: str = ""
    page: int = 0
    values: Sequence[str] = ()
    fields: dict[str, str] = field(default_factory=dict)

    @property
    def custom_id(self) -> str:
        return f"{self.verb}:{self.scope}:{self.record_id}:{self.page}:{self.arg}"

    @staticmethod
    def is_id(custom_id: str) -> bool:
        return _CUSTOM_ID.fullmatch(custom_id) is not None

    @classmethod
    def parse(cls, custom_id: str) -> Self:
        parts = _CUSTOM_ID.fullmatch(custom_id)
        if parts is None or any(int(number) >= 2**63 for number in parts.group("scope", "record", "page")):
            raise Refusal("button-unknown")
        return cls(parts["verb"], int(parts["scope"]), int(parts["record"]), parts["arg"], int(parts["page"]))

    def ticked(self, options: Sequence[Option]) -> list[str]:
        """What a paged menu now holds: the choices on this page, and those made on the others."""
        first = min(self.page, max(0, len(options) - 1) // MENU_PAGE) * MENU_PAGE
        return [
            option.value
            for index, option in enumerate(options)
            if (option.value in self.values if first <= index < first + MENU_PAGE else option.chosen)
        ]


class Offer(Refusal):
    """A refusal that comes with the buttons that would get past it."""

    def __init__(
        self, key: str, choices: Sequence[Button], pager: Button | None = None, /, **args: Text
    ) -> None:
        super().__init__(key, **args)
        self.card = Card(lines=[self.phrase], choices=choices, pager=pager)


CANCEL = "confirmation.cancel"


class NeedsConfirmation(Offer):
    """A private question. Confirm is a press with that verb, and Cancel takes the question away."""

    def __init__(
        self,
        question: Phrase,
        verb: str,
        record_id: int = 0,
        arg: str | int = "",
        details: Sequence[Text] = (),
    ) -> None:
        confirm = Button(phrase("button-confirm"), verb, record_id, arg, "danger")
        super().__init__(
            question.key, [confirm, Button(phrase("button-cancel"), CANCEL)], None, **question.args
        )
        self.card = replace(self.card, lines=[question, *details])
