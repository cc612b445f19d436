"""A failed sprint, which waits for the GM's choice."""

from collections.abc import Iterator
from typing import get_args

from bot.cogs.eotw import _labels
from bot.cogs.eotw._documents import Stumbled, table_of
from bot.framework.client import Cog
from bot.framework.decorators import live, press
from bot.phrases import say
from bot.play.announcements import entry_card
from bot.play.context import Call
from bot.play.events import Deed, record
from bot.rules.eotw import fights
from bot.rules.eotw.fights import Stumble
from bot.ui.cards import Button, Card


class Sprints(Cog):
    @live("eotw")
    def failed_sprints(self, call: Call) -> Iterator[Card]:
        for stumbled in call.tx.all(Stumbled):
            if runner := table_of(call).get(stumbled.value.character):
                choices = [
                    Button(say(f"eotw-stumble-{each}"), "eotw.stumble", stumbled.id, each)
                    for each in get_args(Stumble)
                ]
                title = say("eotw-stumbled", who=runner.name)
                yield Card(
                    title, choices=choices, tone="waiting", key=f"stumble {stumbled.id}", ping=call.gm_ids
                )

    @press("eotw.stumble")
    async def stumble(self, call: Call) -> None:
        table = table_of(call)
        call.require_gm()
        stumbled = table.pressed(Stumbled)
        runner = table.require(stumbled.value.character)
        outcome = next(each for each in get_args(Stumble) if each == call.press.arg)
        sheet, hit = fights.stumble(runner.sheet, outcome)
        runner.save(sheet)
        stumbled.remove()
        working = (_labels.hit_working(hit, hit.amount),) if hit and hit.taken != hit.amount else ()
        ruled = Deed(
            text=say("named", what=runner.name, name=say(f"eotw-stumble-{outcome}")), details=working
        )
        call.post(entry_card(record(call, ruled, [runner], card=f"stumble {stumbled.id}", shows_npcs=True)))
