"""A failed sprint, which waits for the GM's choice."""

from collections.abc import Iterator
from typing import get_args

from bot.cogs.eotw import _labels
from bot.cogs.eotw._documents import FailedSprint, table_of
from bot.framework.client import Cog
from bot.framework.decorators import live, press
from bot.phrases import phrase
from bot.rules.eotw import fights
from bot.rules.eotw.fights import Stumble
from bot.table.announcements import publish
from bot.table.context import Context
from bot.table.events import Action
from bot.ui.cards import Button, Card


class Sprints(Cog):
    @live("eotw")
    def failed_sprints(self, ctx: Context) -> Iterator[Card]:
        for stumbled in ctx.tx.all(FailedSprint):
            if runner := table_of(ctx).get(stumbled.value.character):
                choices = [
                    Button(phrase(f"eotw-stumble-{each}"), "eotw.stumble", stumbled.id, each)
                    for each in get_args(Stumble)
                ]
                title = phrase("eotw-stumbled", who=runner.name)
                yield Card(
                    title, choices=choices, tone="waiting", key=f"stumble {stumbled.id}", ping=ctx.gm_ids
                )

    @press("eotw.stumble")
    async def stumble(self, ctx: Context) -> None:
        """The GM's choice of how a failed sprint ends."""
        table = table_of(ctx)
        ctx.require_gm()
        stumbled = table.pressed(FailedSprint)
        runner = table.require(stumbled.value.character)
        outcome = next(each for each in get_args(Stumble) if each == ctx.press.arg)
        sheet, hit = fights.stumble(runner.sheet, outcome)
        runner.save(sheet)
        stumbled.remove()
        working = (_labels.hit_working(hit, hit.amount),) if hit and hit.taken != hit.amount else ()
        ruled = Action(
            text=phrase("named", what=runner.name, name=phrase(f"eotw-stumble-{outcome}")), details=working
        )
        publish(ctx, ruled, [runner], card=f"stumble {stumbled.id}", shows_npcs=True)
