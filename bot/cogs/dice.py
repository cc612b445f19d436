"""/roll: ordinary dice notation."""

from dataclasses import dataclass

from bot.framework.client import Cog
from bot.framework.decorators import command, press
from bot.phrases import Markup, Text, joined, phrase
from bot.play.announcements import publish
from bot.play.context import Context
from bot.play.events import LogEntry, RollEvent
from bot.play.repeats import again_button
from bot.play.roll_lines import roll_check
from bot.rules import limits, notation
from bot.storage.documents import document
from bot.storage.transaction import Transaction
from bot.ui.cards import Button, Card

_ID_ROOM = 60


@document("roll")
@dataclass(frozen=True, kw_only=True)
class PlainRoll(RollEvent):
    who: str
    result: notation.NotationResult

    def headline(self) -> Text:
        return joined(phrase("bold", text=self.who), self.result.expression)

    def story(self) -> Card:
        title = phrase("roll-total", who=self.who, total=str(self.result.total))
        return Card(title, [Markup(self.result.working)])

    def buttons(self, tx: Transaction, entry: LogEntry) -> list[Button]:
        """Away from a table no roll is kept, so the button's id holds the expression, if it fits."""
        expression = self.result.expression
        return (
            [again_button("roll.again", int(entry.secret), expression)] if len(expression) <= _ID_ROOM else []
        )


def roll_notation(ctx: Context, text: str, *, note: str | None = None, secret: bool = False) -> None:
    """Roll the notation in `text` for the caller, and publish its card."""
    note = limits.note(note)
    result = notation.roll(text, ctx.d6)
    publish(ctx, PlainRoll(who=ctx.caller.person.name, result=result, note=note), secret=secret)


class Dice(Cog):
    @command("roll")
    async def roll(self, ctx: Context, dice: str, note: str | None = None, secret: bool = False) -> None:
        if not roll_check(ctx, dice, note=note, secret=secret):
            roll_notation(ctx, dice, note=note, secret=secret)

    @press("roll.again")
    async def again(self, ctx: Context) -> None:
        """The same dice, for whoever presses."""
        roll_notation(ctx, ctx.press.arg, secret=bool(ctx.press.record_id))
