"""What /say leaves in history."""

from dataclasses import dataclass

from bot.phrases import Text, phrase
from bot.storage.documents import document
from bot.table.events import Event
from bot.ui.cards import Card, portrait


@document("speech")
@dataclass(frozen=True, kw_only=True)
class Speech(Event):
    """A line in a character's voice. Once taken back, its entry is "undone"."""

    name: str
    words: str  # Plain text, which may have several lines.
    character: int = 0  # It is 0 for someone in a GM's cast who is not at the table.
    portrait: int = 0

    def headline(self) -> Text:
        return phrase("speech-headline", who=self.name)

    def story(self) -> Card:
        return Card(self.name, self.words.splitlines(), picture=portrait(self.portrait, self.name))
