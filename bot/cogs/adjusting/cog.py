"""/adjust, its form and its questions, and /trait."""

from dataclasses import replace

from discord import app_commands

from bot.cogs.adjusting import lines, plans, questions
from bot.cogs.adjusting.adjustment import adjust
from bot.cogs.adjusting.questions import Question
from bot.cogs.characters.parts import Adjusting
from bot.cogs.things import holders
from bot.framework.client import Cog
from bot.framework.decorators import command, live, press
from bot.framework.options import Completed, Party, Suggestions
from bot.phrases import phrase
from bot.reading.adjustments import Part
from bot.reading.numerals import read_change
from bot.table import pickers
from bot.table.context import Context
from bot.table.private_text import names_private_text
from bot.table.table import Table
from bot.ui.cards import Button, Card, Field, Form

OPEN = Button(phrase("button-adjust"), "adjust.open")


async def _completions(ctx: Context, options: app_commands.Namespace) -> Suggestions:
    return [(line, line) for line in lines.completions(Table(ctx), options.changes or "")]


async def _traits(ctx: Context, options: app_commands.Namespace) -> Suggestions:
    whose = holders.controlled(Table(ctx), options.who)
    values = (each for holder in whose for each in plans.numbers_of(holder, "value"))
    # With several, the numbers in a label would be only one's.
    return {each.name: (each.label if len(whose) == 1 else each.name, each.name) for each in values}.values()


Changes = app_commands.Transform[str, Completed(_completions)]
TheirTraits = app_commands.Transform[str, Completed(_traits, several=True)]


class Adjustments(Cog):
    @command("adjust", private_options=names_private_text)
    async def adjust(self, ctx: Context, changes: Changes | None = None) -> None:
        if changes is None:
            _open_form(ctx)
        else:
            lines.adjust_by_line(ctx, changes)

    @press(OPEN.verb, reads=True)
    async def open(self, ctx: Context) -> None:
        _open_form(ctx)

    @press("adjust.save")
    async def save(self, ctx: Context) -> None:
        lines.adjust_by_line(ctx, ctx.press.fields.get("changes", ""))

    @command("trait")
    async def trait(
        self, ctx: Context, who: Party, trait: TheirTraits, change: str, full: bool = False
    ) -> None:
        table = Table(ctx)
        ctx.require_gm()
        adjust(table, [Part(who, trait, read_change(change), f"{trait} {change}", full, meaning="value")])

    @live()
    def asked_in_chat(self, ctx: Context) -> list[Card]:
        return [
            replace(questions.card(record), key=f"adjustment {record.id}", channel=record.value.channel)
            for record in ctx.tx.all(Question)
            if record.value.channel
        ]

    @press("adjust.answer")
    async def answer(self, ctx: Context) -> None:
        record = pickers.pressed_question(Table(ctx), Question)
        answer = pickers.pressed_answer(ctx, record.value.answers)
        record.remove()
        adjust(Table(ctx), answer.parts)

    @press("adjust.cancel")
    async def cancel(self, ctx: Context) -> None:
        pickers.pressed_question(Table(ctx), Question, or_gm=True).remove()


def _open_form(ctx: Context) -> None:
    hint = Table(ctx).game[Adjusting].example
    field = Field("changes", phrase("adjust-form-label"), hint=hint, long=True, required=True)
    ctx.open(Form(OPEN.label, [field], Button("", "adjust.save"), OPEN))
