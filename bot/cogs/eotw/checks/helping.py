"""Asking for help with a test. Each helper adds a die, and neither rolls nor takes stress."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace

from bot import limits
from bot.cogs.eotw.checks import builder, resolve
from bot.cogs.eotw.documents import EotwCharacter, EotwTable, Helper, HelpWanted, Plan, table_of
from bot.cogs.requests.roll_requests import RequestedRoll
from bot.errors import Refusal
from bot.framework.client import Cog
from bot.framework.decorators import live, press
from bot.phrases import phrase
from bot.storage.documents import Record, new_id
from bot.table import groups
from bot.table.action_log import log_action
from bot.table.announcements import publish
from bot.table.context import Context
from bot.table.events import Action, CalledOff
from bot.table.pickers import pressed_picker
from bot.ui.cards import Button, Card


class HelpRequests(Cog):
    @press("eotw.help.ask")
    async def ask(self, ctx: Context) -> None:
        """The builder's Ask for help button. The call takes its place, since a helper's press could not
        bring a private card up to date."""
        table = table_of(ctx)
        opened, character = pressed_picker(table, Plan)
        if opened.value.help:
            raise Refusal("button-settled")
        opened.value = replace(opened.value, help=new_id())
        ctx.tx.add(HelpWanted(opened.value), id=opened.value.help, owner=character.owner)
        log_action(ctx, Action(text=phrase("eotw-wants-help", who=character.name), kind="setup"), [character])

    @press("eotw.help.give")
    async def give(self, ctx: Context) -> None:
        """Add the presser's character as a helper."""
        table = table_of(ctx)
        plan = _plan(table, table.pressed(HelpWanted))
        helper = table.presser(free_to_help(table, plan), "eotw-cannot-help", at_once=True)
        join(table, plan, [helper])

    @press("eotw.help.roll")
    async def roll(self, ctx: Context) -> None:
        """Roll with whoever has helped so far."""
        table = table_of(ctx)
        wanted, _ = _pressed_by_roller(table)
        await builder.roll_or_offer(table, _plan(table, wanted))

    @press("eotw.help.adjust")
    async def adjust(self, ctx: Context) -> None:
        """Reopen the builder for a test that waits for help."""
        table = table_of(ctx)
        await builder.offer(table, _plan(table, _pressed_by_roller(table)[0]))

    @press("eotw.help.cancel")
    async def cancel(self, ctx: Context) -> None:
        table = table_of(ctx)
        wanted, character = _pressed_by_roller(table)
        resolve.close_help(table, wanted.id)
        builders = _builders(table, wanted)
        for opened in builders:
            opened.value = replace(opened.value, help=0)
        if builders and builders[-1].owner == ctx.caller.id:
            with suppress(Refusal):  # They may go on alone, unless they can make no test for now.
                builder.show(table, builders[-1])
        called_off = CalledOff(text=phrase("eotw-deed-help-canceled", who=character.name))
        publish(ctx, called_off, [character], card=f"help {wanted.id}")

    @live("eotw")
    def calls_for_help(self, ctx: Context) -> Iterator[Card]:
        table = table_of(ctx)
        for plan in open_calls(table):
            buttons = [
                Button(phrase("button-help"), "eotw.help.give", plan.help, style="primary"),
                Button(phrase("button-roll"), "eotw.help.roll", plan.help, style="success"),
                Button(phrase("button-adjust"), "eotw.help.adjust", plan.help),
                Button(phrase("button-cancel"), "eotw.help.cancel", plan.help),
            ]
            with suppress(Refusal):  # They have left, or can make no test for now.
                asking = phrase("eotw-wants-help", who=table.require(plan.character).name)
                lines = [*builder.pool_lines(table, plan), asking]
                title, key = builder.title_of(table, plan), f"help {plan.help}"
                awaited = [each for each in free_to_help(table, plan) if not each.npc] or [
                    table.require(plan.character)
                ]
                yield Card(title, lines, [buttons], "waiting", key, nudges=table.pings(awaited))


def join(table: EotwTable, plan: Plan, helpers: Sequence[EotwCharacter]) -> None:
    with_roller = len(resolve.helpers_of(table, plan)) + len(helpers) + 1
    limits.at_most("team", with_roller, limits.GROUP)
    for helper in helpers:
        table.tx.add(Helper(plan.help, helper.id))
    resolve.pool_of(table, plan)
    deed = Action(text=phrase("deed-helps", who=groups.grouped_names(helpers)), kind="setup")
    log_action(table.ctx, deed, helpers, also=[plan.help])


def open_calls(table: EotwTable) -> list[Plan]:
    """The tests that wait for help, but for those whose request has been settled another way."""
    plans = (_plan(table, wanted) for wanted in table.tx.all(HelpWanted))
    return [plan for plan in plans if not plan.part or table.tx.get(RequestedRoll, plan.part)]


def as_adjusted(table: EotwTable, plan: Plan) -> Plan:
    """The same test as it stands in its call for help, if it has one."""
    same = (plan.character, plan.purpose, plan.stat)
    return next(
        (each for each in open_calls(table) if (each.character, each.purpose, each.stat) == same), plan
    )


def free_to_help(table: EotwTable, plan: Plan) -> list[EotwCharacter]:
    busy = [table.require(plan.character), *resolve.helpers_of(table, plan)]
    return [each for each in table.characters if each not in busy and each.sheet.can_act]


def _builders(table: EotwTable, wanted: Record[HelpWanted]) -> list[Record[Plan]]:
    return [opened for opened in table.tx.all(Plan) if opened.value.help == wanted.id]


def _plan(table: EotwTable, wanted: Record[HelpWanted]) -> Plan:
    """As its newest builder has it, or else as it was when help was asked for."""
    return [wanted.value.plan, *(opened.value for opened in _builders(table, wanted))][-1]


def _pressed_by_roller(table: EotwTable) -> tuple[Record[HelpWanted], EotwCharacter]:
    wanted = table.pressed(HelpWanted)
    return wanted, table.require_controlled(wanted.value.plan.character)
