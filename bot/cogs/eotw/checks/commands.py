"""The ways to declare a test: /eotw test, attack and sprint, Again, and a GM's /eotw ask."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import get_args

from bot.cogs.eotw import _labels, modifiers
from bot.cogs.eotw.checks import aiming, builder, declarations, group_attack, weapons
from bot.cogs.eotw.documents import (
    EotwCharacter,
    EotwSeat,
    EotwTable,
    HelpWanted,
    Plan,
    RequestedTest,
    rules_of,
    table_of,
)
from bot.cogs.eotw.modifiers import Using, Weapon
from bot.cogs.eotw.results import TestRolled
from bot.cogs.fights.attackers import named_attackers
from bot.cogs.requests import roll_requests
from bot.cogs.requests.asking import Asking, Terms
from bot.errors import Refusal
from bot.framework.client import Cog
from bot.framework.decorators import after_action, command, if_secret, press
from bot.framework.options import Party, Playable, SeveralPlayable, Targets
from bot.rules.eotw import pools
from bot.rules.eotw.pools import Attempt
from bot.rules.eotw.purposes import Purpose
from bot.rules.eotw.sheet import LOWEST, STATS, Category, Sheet, Stat, offensive
from bot.table import groups, repeats
from bot.table.announcements import publish
from bot.table.context import Context
from bot.table.events import RollEvent
from bot.table.once_public import Blanking
from bot.table.private_text import names_private_text, postable_note


class EotwChecks(Cog):
    @command("eotw test", private_options=names_private_text)
    async def test(
        self,
        ctx: Context,
        stat: Stat | None = None,
        difficulty: int | None = None,
        plus: int = 0,
        minus: int = 0,
        push: bool = False,
        using: Using | None = None,
        value: int | None = None,
        who: Playable | None = None,
        note: str | None = None,
        secret: bool = False,
        helpers: Party | None = None,
    ) -> None:
        """Roll at once if the characteristic is given; otherwise open the builder."""
        attempt = Attempt(difficulty or 0, plus, minus, push)
        if value is not None:
            if using is not None or who is not None or helpers is not None:
                raise Refusal("eotw-value-stands-alone")
            without_sheet = Plan(
                character=0, stat=stat, difficulty=attempt.difficulty, plus=plus, minus=minus, push=push
            )
            _roll_without_sheet(ctx, value, without_sheet, postable_note(ctx, note), secret=secret)
            return
        table = table_of(ctx)
        plan = replace(
            _plan(table, [table.actor(who)], attempt, using, helpers, note), stat=stat, secret=secret
        )
        if stat is None:
            pools.pool_for(LOWEST, attempt)  # Refuses bad numbers before they are kept in a builder.
            await builder.offer_as_last_time(table, plan)
        else:
            await declarations.roll(table, plan, any_difficulty=difficulty is None)

    @press("eotw.again")
    async def again(self, ctx: Context) -> None:
        """The roller makes the same test. Anyone else gets their own builder for it."""
        table = table_of(ctx)
        entry, test = await repeats.pressed_roll(table, RollEvent)
        if (
            not isinstance(test, TestRolled | group_attack.GroupAttacked)
            or not (plan := test.plan)
            or plan.part
        ):
            raise Refusal("button-settled")
        if any(repeats.own_roller(table, entry, id) for id in plan.group or [test.roller]):
            note = Blanking.at(ctx.tx).words(test.note)
            same = replace(aiming.without_the_fallen(table, plan), note=note, secret=entry.secret)
            same = weapons.without_spent(table, same)
            await builder.roll_or_offer(table, _without_lost_target(table, same))
        else:
            await _offer_own(table, plan)

    @press("eotw.again.value")
    async def again_without_sheet(self, ctx: Context) -> None:
        """The same pools again; or for someone else who has a character here, their builder."""
        named, *numbers = ctx.press.arg.split()
        value, difficulty, plus, minus, push, secret = map(int, numbers)
        stat = next((stat for stat in STATS if stat == named), None)
        plan = Plan(character=0, stat=stat, difficulty=difficulty, plus=plus, minus=minus, push=bool(push))
        at_table = ctx.tx.campaign and ctx.tx.campaign.game == EotwSeat.game
        if at_table and ctx.press.record_id != ctx.caller.id and table_of(ctx).active(ctx.caller.id):
            await _offer_own(table_of(ctx), plan)
        else:
            _roll_without_sheet(ctx, value, plan, secret=bool(secret))

    @command("eotw attack", private_options=names_private_text)
    async def attack(
        self,
        ctx: Context,
        target: Targets,
        category: Category = "physical",
        weapon: Weapon | None = None,
        difficulty: int = 0,
        plus: int = 0,
        minus: int = 0,
        push: bool = False,
        using: Using | None = None,
        who: SeveralPlayable | None = None,
        note: str | None = None,
        helpers: Party | None = None,
    ) -> None:
        table = table_of(ctx)
        attackers = named_attackers(table, who, lambda sheet: sheet.can_act)
        plan = _plan(table, attackers, Attempt(difficulty, plus, minus, push), using, helpers, note)
        plan = _aimed(table, replace(plan, purpose="attack", stat=offensive(category)), who, target)
        if weapon and modifiers.means_unarmed(attackers, weapon):
            plan = weapons.declining_all(table, plan)
        elif weapon:
            plan = replace(plan, weapons=modifiers.find_weapons(ctx, attackers, weapon))
        await builder.roll(table, plan)

    @command("eotw sprint", private_options=names_private_text)
    async def sprint(
        self,
        ctx: Context,
        difficulty: int = 0,
        plus: int = 0,
        minus: int = 0,
        push: bool = False,
        using: Using | None = None,
        who: Playable | None = None,
        note: str | None = None,
        helpers: Party | None = None,
    ) -> None:
        table = table_of(ctx)
        plan = _plan(table, [table.actor(who)], Attempt(difficulty, plus, minus, push), using, helpers, note)
        await declarations.roll(table, replace(plan, purpose="sprint"))

    @command("eotw ask", private_options=if_secret)
    async def ask(
        self,
        ctx: Context,
        stat: Stat,
        difficulty: int = 0,
        who: Party | None = None,
        note: str | None = None,
        secret: bool = False,
    ) -> None:
        """A GM asks some or all of the party for a test."""
        table = table_of(ctx)
        ctx.require_gm()
        _ask(table, roll_requests.addressees(table, who), Terms(difficulty, note, secret), stat)

    @press("eotw.act")
    async def act(self, ctx: Context) -> None:
        """Roll, Attack and Sprint, on a sheet."""
        table = table_of(ctx)
        character = table.require_controlled(ctx.press.record_id)
        purpose = next(each for each in get_args(Purpose) if each == ctx.press.arg)
        await builder.offer_as_last_time(table, aiming.plan_by([character], purpose))

    @after_action("eotw")
    async def follow_corrections(self, ctx: Context) -> None:
        """A request's open builders and calls for help roll at its difficulty."""
        for part in roll_requests.with_new_difficulty(table_of(ctx)):
            difficulty = part.value.difficulty
            for opened in ctx.tx.all(Plan):
                if opened.value.part == part.id:
                    opened.value = replace(opened.value, difficulty=difficulty)
            for wanted in ctx.tx.all(HelpWanted):
                if wanted.value.plan.part == part.id:
                    wanted.value = HelpWanted(replace(wanted.value.plan, difficulty=difficulty))

    @press("eotw.answer")
    async def answer(self, ctx: Context) -> None:
        """The Roll button on a GM's request."""
        table = table_of(ctx)
        part, character = roll_requests.answering(table, RequestedTest)
        await builder.offer_as_last_time(table, declarations.answering(Plan(character=character.id), part))


def _ask(table: EotwTable, asked: Sequence[EotwCharacter], terms: Terms, stat: Stat) -> None:
    RequestedTest.check_difficulty(terms.difficulty)
    if not (able := [character for character in asked if character.sheet.can_act]):
        pools.require_able(asked[0].sheet)
    note = postable_note(table.ctx, terms.note)
    part = partial(RequestedTest, stat=stat, difficulty=terms.difficulty, note=note, secret=terms.secret)
    begun = [
        *(each.value for each in table.tx.all(Plan)),
        *(each.value.plan for each in table.tx.all(HelpWanted)),
    ]
    roll_requests.ask(table, able, part, in_use={plan.part for plan in begun})


ASKING = Asking[Sheet, Stat](builder.DIFFICULTIES, 0, {stat: _labels.name_of(stat) for stat in STATS}, _ask)


def _plan(
    table: EotwTable,
    rollers: list[EotwCharacter],
    attempt: Attempt,
    using: str | None,
    helpers: str | None,
    note: str | None,
) -> Plan:
    plan = replace(
        aiming.plan_by(rollers),
        difficulty=attempt.difficulty,
        plus=attempt.plus,
        minus=attempt.minus,
        push=attempt.push,
        using=modifiers.find_several(table.ctx, rollers, using),
        note=postable_note(table.ctx, note),
    )
    return declarations.with_helpers(table, plan, helpers)


def _aimed(table: EotwTable, plan: Plan, who: str | None, target: str) -> Plan:
    targets = aiming.named_targets(table, plan, target)
    is_last_of_group = who is not None and len(table.group(who)) > 1
    if len(targets) > 1 and not (plan.group or is_last_of_group):
        raise Refusal("eotw-one-target", options=groups.grouped_names(targets))
    return aiming.aimed_at(plan, targets)


def _without_lost_target(table: EotwTable, plan: Plan) -> Plan:
    return aiming.aimed_at(plan, []) if aiming.needs_target(table, plan) else plan


async def _offer_own(table: EotwTable, theirs: Plan) -> None:
    """A builder for the same kind of test, for the presser's own character."""
    own = table.actor(None)
    plan = Plan(character=own.id, purpose=theirs.purpose, difficulty=theirs.difficulty, target=theirs.target)
    await builder.offer_as_last_time(table, _without_lost_target(table, replace(plan, stat=theirs.stat)))


def _roll_without_sheet(ctx: Context, value: int, plan: Plan, note: str = "", *, secret: bool) -> None:
    attempt = Attempt(plan.difficulty, plan.plus, plan.minus, plan.push)
    roll = pools.roll(pools.pool_for(value, attempt, rules_of(ctx).pool), ctx.d6)
    test = TestRolled(
        character=0, name=ctx.caller.person.name, stat=plan.stat, roll=roll, note=note, plan=plan
    )
    publish(ctx, test, secret=secret)
