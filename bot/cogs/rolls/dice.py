"""/roll: ordinary dice notation."""

from dataclasses import dataclass

from bot.cogs.rolls.roll_lines import perform_line
from bot.framework.client import Cog
from bot.framework.decorators import command, press
from bot.phrases import Text, joined, phrase
from bot.reading.lines import asks_for_secrecy, without_secrecy
from bot.rules import notation
from bot.storage.documents import document
from bot.storage.transaction import Transaction
from bot.table.announcements import publish
from bot.table.context import Context
from bot.table.events import LogEntry, RollEvent
from bot.table.private_text import postable_note
from bot.table.repeats import again_button
from bot.table.table import Table
from bot.ui.cards import Button, Card
from bot.ui.notation import notation_card

_ID_ROOM = 60


@document("roll")
@dataclass(frozen=True, kw_only=True)
class PlainRoll(RollEvent):
    who: str
    result: notation.NotationResult

    def headline(self) -> Text:
        return joined(phrase("bold", text=self.who), self.result.expression)

    def story(self) -> Card:
        return notation_card(self.who, self.result, by_player=not self.by_gm)

    def buttons(self, tx: Transaction, entry: LogEntry) -> list[Button]:
        """Away from a table no roll is kept, so the button's id holds the expression, if it fits."""
        expression, secret = self.result.expression, int(entry.secret)
        if expression.isdecimal() and 1 < self.result.total <= notation.MOST_SIDES:
            die = f"1d{self.result.total}"  # What a bare number probably meant.
            return [Button(die, "roll.again", secret, die, style="primary")]
        return [again_button("roll.again", secret, expression)] if len(expression) <= _ID_ROOM else []


def roll_notation(ctx: Context, text: str, *, note: str | None = None, secret: bool = False) -> None:
    """Roll the notation in `text` for the caller, and publish its card. Words after it go before `note`."""
    line = notation.parse(without_secrecy(text))
    note = postable_note(ctx, f"{without_secrecy(line.note)} {note or ''}")
    postable_note(ctx, line.expression)  # It may hold words too, as [labels].
    secret = secret or asks_for_secrecy(text)
    character = Table(ctx).active(ctx.caller.id) if ctx.tx.campaign else None
    who = character.name if character else ctx.caller.person.name
    publish(ctx, PlainRoll(who=who, result=notation.roll(line, ctx.d6), note=note), secret=secret)


class Dice(Cog):
    @command("roll")
    async def roll(self, ctx: Context, dice: str, note: str | None = None, secret: bool = False) -> None:
        if not await perform_line(ctx, dice, note=note, secret=secret):
            roll_notation(ctx, dice, note=note, secret=secret)

    @press("roll.again")
    async def again(self, ctx: Context) -> None:
        """The same dice, for whoever presses."""
        roll_notation(ctx, ctx.press.arg, secret=bool(ctx.press.record_id))
