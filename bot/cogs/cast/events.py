"""What the table has been shown of a cast. These hold nothing that everyone there did not see."""

from dataclasses import dataclass, replace

from bot.phrases import Text, joined, phrase
from bot.storage.documents import document
from bot.storage.transaction import Transaction
from bot.table.documents import Awaited, Person
from bot.table.events import Action, Event, LogEntry, RollEvent
from bot.ui import cards
from bot.ui.cards import Button, Card, Picture
from bot.ui.marks import with_marks


def handout_card(name: str, text: str, picture: int) -> Card:
    lines = [with_marks(text)] if text else []
    return Card(phrase("handout-title", name=name), lines, picture=cards.picture(picture, name))


@dataclass(frozen=True)
class Face:
    name: str
    portrait: int


@document("scene-opened")
@dataclass(frozen=True, kw_only=True)
class SceneOpened(Action):
    """An encounter was brought in, with its own picture and its NPCs' faces."""

    picture: int = 0
    faces: tuple[Face, ...] = ()

    def story(self) -> Card:
        faces = [Picture(each.portrait, each.name, is_thumbnail=True) for each in self.faces]
        return replace(super().story(), picture=cards.picture(self.picture, self.text), faces=faces)


@document("handout-shown")
@dataclass(frozen=True, kw_only=True)
class HandoutShown(Event):
    """To everyone."""

    name: str
    text: str = ""
    picture: int = 0

    def headline(self) -> Text:
        return phrase("handout-title", name=self.name)

    def story(self) -> Card:
        return handout_card(self.name, self.text, self.picture)

    def undone_story(self) -> Card:
        return Card(self.headline())


@document("handout-handed")
@dataclass(frozen=True, kw_only=True)
class HandoutHanded(Action):
    """To some. The others learn only who they were."""

    given: int  # The document that says what it was.

    def buttons(self, tx: Transaction, entry: LogEntry) -> list[Button]:
        return [Button(phrase("button-read"), "handout.read", self.given, style="primary")]


@document("unclaimed")
@dataclass(frozen=True)
class Unclaimed(Awaited):
    """A thing that was drawn, until someone takes it."""

    thing: str
    card: str
    granted_by: Person | None = None  # The GM who drew it.

    @property
    def card_key(self) -> str:
        return self.card


@document("table-drawn")
@dataclass(frozen=True, kw_only=True)
class TableDrawn(RollEvent):
    table: str
    entry: str
    unclaimed: int = 0

    def headline(self) -> Text:
        return phrase("table-title", name=self.table)

    def story(self) -> Card:
        return Card(joined(self.headline(), with_marks(self.entry), by=" → "))

    def buttons(self, tx: Transaction, entry: LogEntry) -> list[Button]:
        take = Button(phrase("button-take"), "table.take", self.unclaimed, style="primary")
        return [take] if tx.get(Unclaimed, self.unclaimed) and not entry.secret else []
