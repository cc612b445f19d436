"""Asking for help with a test. Each helper adds a die, and neither rolls nor takes stress."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace

from bot.cogs.eotw._documents import EotwTable, Helper, HelpWanted, Plan, Survivor, table_of
from bot.cogs.eotw.checks import _resolve, builder
from bot.errors import Refusal
from bot.framework.client import Cog
from bot.framework.decorators import live, press
from bot.phrases import say
from bot.play.context import Call
from bot.play.events import Deed, record
from bot.play.pickers import pressed_picker
from bot.play.roll_requests import Asked
from bot.rules import limits
from bot.storage.documents import Record, new_id
from bot.ui.cards import Button, Card


class Helping(Cog):
    @press("eotw.help.ask")
    async def ask(self, call: Call) -> None:
        table = table_of(call)
        opened, character = pressed_picker(table, Plan)
        if opened.value.help:
            raise Refusal("button-settled")
        opened.value = replace(opened.value, help=new_id())
        call.tx.add(HelpWanted(opened.value), id=opened.value.help, owner=character.owner)
        record(call, Deed(text=say("eotw-wants-help", who=character.name), kind="setup"), [character])
        builder.show(table, opened)

    @press("eotw.help.give")
    async def give(self, call: Call) -> None:
        table = table_of(call)
        plan = _plan(table, table.pressed(HelpWanted))
        busy = [table.require(plan.character), *_resolve.helpers_of(table, plan)]
        free = [c for c in table.characters if c not in busy and c.sheet.status == "active"]
        helper = table.presser(free, "eotw-cannot-help", at_once=True)
        limits.at_most("team", len(busy) + 1, limits.GROUP)
        call.tx.add(Helper(plan.help, helper.id))
        _resolve.pool_of(table, plan)
        record(call, Deed(text=say("deed-helps", who=helper.name), kind="setup"), [helper], also=[plan.help])

    @press("eotw.help.roll")
    async def roll(self, call: Call) -> None:
        table = table_of(call)
        wanted, _ = _pressed_by_roller(table)
        _resolve.roll(table, _plan(table, wanted))

    @press("eotw.help.adjust")
    async def adjust(self, call: Call) -> None:
        table = table_of(call)
        builder.offer(table, _plan(table, _pressed_by_roller(table)[0]))

    @press("eotw.help.cancel")
    async def cancel(self, call: Call) -> None:
        table = table_of(call)
        wanted, character = _pressed_by_roller(table)
        _resolve.close_help(table, wanted.id)
        for opened in _builders(table, wanted):
            opened.value = replace(opened.value, help=0)
        record(call, Deed(text=say("eotw-deed-help-canceled", who=character.name), kind="setup"), [character])

    @live("eotw")
    def calls_for_help(self, call: Call) -> Iterator[Card]:
        table = table_of(call)
        for wanted in call.tx.all(HelpWanted):
            plan = _plan(table, wanted)
            if plan.part and call.tx.get(Asked, plan.part) is None:
                continue
            buttons = [
                Button(say("button-help"), "eotw.help.give", wanted.id, style="primary"),
                Button(say("button-roll"), "eotw.help.roll", wanted.id, style="success"),
                Button(say("button-adjust"), "eotw.help.adjust", wanted.id),
                Button(say("button-cancel"), "eotw.help.cancel", wanted.id),
            ]
            with suppress(Refusal):  # They have left, or can make no test for now.
                asking = say("eotw-wants-help", who=table.require(plan.character).name)
                lines = [*builder.pool_lines(table, plan), asking]
                yield Card(builder.title_of(table, plan), lines, [buttons], "waiting", f"help {wanted.id}")


def _builders(table: EotwTable, wanted: Record[HelpWanted]) -> list[Record[Plan]]:
    return [opened for opened in table.tx.all(Plan) if opened.value.help == wanted.id]


def _plan(table: EotwTable, wanted: Record[HelpWanted]) -> Plan:
    """As its newest builder has it, or else as it was when help was asked for."""
    return [wanted.value.plan, *(opened.value for opened in _builders(table, wanted))][-1]


def _pressed_by_roller(table: EotwTable) -> tuple[Record[HelpWanted], Survivor]:
    wanted = table.pressed(HelpWanted)
    return wanted, table.controlled(table.require(wanted.value.plan.character))
