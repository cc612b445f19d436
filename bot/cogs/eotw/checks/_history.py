"""What a character chose before, which is where defaults come from."""

from bot.cogs.eotw._results import TestRolled
from bot.cogs.eotw.checks._group_attack import GroupAttacked
from bot.cogs.eotw.documents import EotwCharacter, EotwTable, Plan
from bot.rules.eotw.purposes import Purpose
from bot.table import repeats
from bot.table.events import RollEvent


async def recent_plans(table: EotwTable, character: EotwCharacter, purpose: Purpose) -> list[Plan]:
    """Those that they rolled, alone or in a group, newest first."""
    rolls = await repeats.recent_rolls(table, character, RollEvent)
    plans = (each.plan for each in rolls if isinstance(each, TestRolled | GroupAttacked) and each.plan)
    return [
        plan for plan in plans if plan.purpose == purpose and character.id in (plan.character, *plan.group)
    ]


async def last_like(table: EotwTable, plan: Plan) -> Plan | None:
    """What a group did is not what one of it did alone."""
    recent = await recent_plans(table, table.require(plan.character), plan.purpose)
    return next((each for each in recent if bool(each.group) == bool(plan.group)), None)
