"""/roll: ordinary dice notation."""

from dataclasses import dataclass

from bot.framework.client import Cog
from bot.framework.decorators import command
from bot.phrases import Markup, Text, joined, say
from bot.play.announcements import publish
from bot.play.context import Call
from bot.play.events import Rolled
from bot.rules import limits, notation
from bot.storage.documents import document
from bot.ui.cards import Card


@document("roll")
@dataclass(frozen=True, kw_only=True)
class PlainRoll(Rolled):
    who: str
    result: notation.Rolled

    def headline(self) -> Text:
        return joined(say("bold", text=self.who), self.result.expression)

    def story(self) -> Card:
        return Card(
            say("roll-total", total=str(self.result.total)), [self.headline(), Markup(self.result.working)]
        )


class Dice(Cog):
    @command("roll")
    async def roll(self, call: Call, dice: str, note: str | None = None, secret: bool = False) -> None:
        note = limits.note(note)
        publish(
            call,
            PlainRoll(who=call.caller.person.name, result=notation.roll(dice, call.d6), note=note),
            secret=secret,
        )
