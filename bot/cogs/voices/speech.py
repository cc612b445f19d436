"""What /say leaves in history, and taking that back."""

from dataclasses import dataclass

from bot.errors import Refusal
from bot.phrases import Text, phrase
from bot.storage.documents import document
from bot.storage.transaction import Transaction
from bot.table.context import Context
from bot.table.events import Event, LogEntry
from bot.ui.cards import Button, Card, notice, portrait


@document("speech")
@dataclass(frozen=True, kw_only=True)
class Speech(Event):
    """A line in a character's voice."""

    is_talk = True

    name: str
    words: str  # Plain text, which may have several lines.
    character: int = 0  # It is 0 for someone in a GM's cast who is not at the table.
    portrait: int = 0  # The picture is gone once nobody has that face.

    def headline(self) -> Text:
        return phrase("speech-headline", who=self.name)

    def story(self) -> Card:
        return Card(self.name, self.words.splitlines(), picture=portrait(self.portrait, self.name))

    def buttons(self, tx: Transaction, entry: LogEntry) -> list[Button]:
        return [Button(phrase("button-take-back"), "undo", entry.id)]


async def take_back(ctx: Context, entry: LogEntry) -> None:
    """Like a deleted message, it leaves nothing in the channel or the log."""
    if not (ctx.is_gm or entry.actor_id == ctx.caller.id):
        raise Refusal("say-not-yours")
    await ctx.history.remove(entry.id)
    ctx.redrawn.add(entry.card)
    ctx.reply_private(notice(phrase("say-taken-back"), *entry.event.story().lines))
