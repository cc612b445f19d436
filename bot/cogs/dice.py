"""/roll: ordinary dice notation."""

from dataclasses import dataclass

from bot.framework.client import Cog
from bot.framework.decorators import command
from bot.phrases import Markup, Text, joined, phrase
from bot.play.announcements import publish
from bot.play.context import Context
from bot.play.events import RollEvent
from bot.rules import limits, notation
from bot.storage.documents import document
from bot.ui.cards import Card


@document("roll")
@dataclass(frozen=True, kw_only=True)
class PlainRoll(RollEvent):
    who: str
    result: notation.NotationResult

    def headline(self) -> Text:
        return joined(phrase("bold", text=self.who), self.result.expression)

    def story(self) -> Card:
        return Card(
            phrase("roll-total", total=str(self.result.total)), [self.headline(), Markup(self.result.working)]
        )


class Dice(Cog):
    @command("roll")
    async def roll(self, ctx: Context, dice: str, note: str | None = None, secret: bool = False) -> None:
        note = limits.note(note)
        publish(
            ctx,
            PlainRoll(who=ctx.caller.person.name, result=notation.roll(dice, ctx.d6), note=note),
            secret=secret,
        )
