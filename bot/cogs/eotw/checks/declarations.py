"""A command, a line, the builder and Again each fill in a plan. Here it gets its defaults, and is rolled."""

from collections.abc import Callable
from dataclasses import replace

from bot import limits
from bot.cogs.eotw.checks import aiming, group_attack, resolve, weapons
from bot.cogs.eotw.checks.group_attack import GroupAttacked
from bot.cogs.eotw.documents import EotwCharacter, EotwTable, Plan, RequestedTest, rollers_of
from bot.cogs.eotw.results import TestRolled
from bot.cogs.requests import roll_requests
from bot.errors import Refusal
from bot.rules.eotw import pools
from bot.rules.eotw.fights import ATTACK_STAT, SPRINT_STAT
from bot.rules.eotw.purposes import Purpose
from bot.storage.documents import Record
from bot.table import repeats
from bot.table.events import RollEvent


async def roll(table: EotwTable, plan: Plan, *, any_difficulty: bool = False) -> None:
    """Any test but an attack. With `any_difficulty`, it answers a GM's request whatever its difficulty."""
    plan = await with_defaults(table, plan)
    resolve.roll(table, _as_answer(table, plan, any_difficulty=any_difficulty))


async def attack(table: EotwTable, plan: Plan, ask: Callable[[EotwTable, Plan], None]) -> None:
    """One whose target or weapon is not plain goes to `ask`, and no die is thrown."""
    was_aimed = aiming.is_aimed(plan)
    plan = await with_defaults(table, plan)
    if not was_aimed and aiming.is_at_own_side(table, plan):
        plan = aiming.aimed_at(plan, [])
    if not aiming.is_aimed(plan) or weapons.doubt_in(table, plan):
        resolve.require_allowed(table, plan)
        ask(table, plan)
    elif plan.group:
        group_attack.roll(table, plan)
    else:
        resolve.roll(table, plan)


async def with_defaults(table: EotwTable, plan: Plan) -> Plan:
    """As the table stands now. A feature or a trauma counts only when it is chosen, so it has none."""
    if plan.purpose == "sprint":
        return replace(plan, stat=SPRINT_STAT)
    if plan.purpose != "attack":
        return plan
    plan = replace(plan, stat=plan.stat or ATTACK_STAT)
    if not aiming.is_aimed(plan):
        plan = aiming.with_likely_targets(table, plan, await last_like(table, plan))
    for attacker in rollers_of(table, plan):
        if weapons.possible(attacker.sheet, plan) and not weapons.named(attacker.sheet, plan):
            earlier = await _recent_plans(table, attacker, "attack")
            plan = weapons.with_default(attacker.sheet, plan, earlier)
    return plan


def with_helpers(table: EotwTable, plan: Plan, who: str | None) -> Plan:
    """`who` is a list of names. Of a group or the whole party, those help who can."""
    if not who:
        return plan
    if plan.group:
        raise Refusal("eotw-group-no-helpers")
    others = [each for each in table.group(who) if each.id != plan.character]
    if not others:
        raise Refusal("eotw-helps-self", who=table.require(plan.character).name)
    able = [each for each in others if each.sheet.can_act]
    for helper in others:
        if not able or not (helper.npc or table.means_everyone(who)):
            pools.require_able(helper.sheet)
    limits.at_most("team", len(able) + 1, limits.GROUP)
    return replace(plan, helpers=tuple(dict.fromkeys([*plan.helpers, *(each.id for each in able)])))


def _as_answer(table: EotwTable, plan: Plan, *, any_difficulty: bool) -> Plan:
    """On the terms of the newest request for its characteristic and difficulty, if one waits."""

    def fits(asked: RequestedTest) -> bool:
        return asked.stat == plan.stat and (any_difficulty or asked.difficulty == plan.difficulty)

    if plan.part or plan.purpose != "test":
        return plan
    part = roll_requests.waiting_for(table, RequestedTest, plan.character, fits, secret=plan.secret)
    return answering(plan, part) if part else plan


def answering(plan: Plan, part: Record[RequestedTest]) -> Plan:
    asked, note = part.value, plan.note or part.value.note
    return replace(
        plan, part=part.id, stat=asked.stat, difficulty=asked.difficulty, note=note, secret=asked.secret
    )


async def _recent_plans(table: EotwTable, character: EotwCharacter, purpose: Purpose) -> list[Plan]:
    """Those that they rolled, alone or in a group, newest first."""
    rolls = await repeats.recent_rolls(table, character, RollEvent)
    plans = (each.plan for each in rolls if isinstance(each, TestRolled | GroupAttacked) and each.plan)
    return [
        plan for plan in plans if plan.purpose == purpose and character.id in (plan.character, *plan.group)
    ]


async def last_like(table: EotwTable, plan: Plan) -> Plan | None:
    """What a group did is not what one of it did alone."""
    recent = await _recent_plans(table, table.require(plan.character), plan.purpose)
    return next((each for each in recent if bool(each.group) == bool(plan.group)), None)
