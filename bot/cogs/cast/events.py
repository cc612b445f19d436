"""What the table has been shown of a cast. These hold nothing that everyone there did not see."""

from dataclasses import dataclass

from bot.phrases import Text, joined, phrase
from bot.storage.documents import document
from bot.table.events import Event, RollEvent
from bot.ui.cards import Card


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
        return Card(self.headline(), self.text.splitlines())


@document("table-drawn")
@dataclass(frozen=True, kw_only=True)
class TableDrawn(RollEvent):
    table: str
    entry: str

    def headline(self) -> Text:
        return phrase("table-title", name=self.table)

    def story(self) -> Card:
        return Card(joined(self.headline(), self.entry, by=" → "))
