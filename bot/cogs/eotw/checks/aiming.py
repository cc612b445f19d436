"""Who makes a planned attack, and on whom, as the table stands now."""

from collections.abc import Sequence
from dataclasses import replace

from bot.cogs.eotw.documents import EotwCharacter, EotwTable, Plan
from bot.cogs.fights.attackers import possible_targets
from bot.errors import Refusal
from bot.phrases import Text, phrase
from bot.rules.eotw import fights as fight_rules
from bot.rules.eotw.purposes import Purpose
from bot.rules.eotw.sheet import category_of
from bot.rules.hordes import spread
from bot.table import groups


def plan_by(rollers: Sequence[EotwCharacter], purpose: Purpose = "test") -> Plan:
    group = tuple(each.id for each in rollers) if len(rollers) > 1 else ()
    return Plan(character=rollers[0].id, purpose=purpose, group=group)


def without_the_fallen(table: EotwTable, plan: Plan) -> Plan:
    """A group carries on without those who have dropped or left."""
    if not plan.group:
        return plan
    if not (standing := [each.id for each in table.among(plan.group) if each.sheet.can_act]):
        raise Refusal("eotw-group-fallen")
    return replace(plan, character=standing[0], group=tuple(standing))


def candidates(table: EotwTable, plan: Plan) -> list[EotwCharacter]:
    return possible_targets(
        table, table.require(plan.character), plan.group, lambda each: each.can_be_targeted
    )


def targets_of(table: EotwTable, plan: Plan) -> list[EotwCharacter]:
    """Those that it is aimed at who are still there to be hit."""
    within_reach = candidates(table, plan)
    return [each for each in table.among(plan.targets or [plan.target]) if each in within_reach]


def pairs_of(table: EotwTable, plan: Plan) -> list[tuple[EotwCharacter, EotwCharacter]]:
    """Which of a group would attack whom."""
    if not plan.group or plan.stat is None:
        return []
    category = category_of(plan.stat)
    open_to_attack = [
        each for each in targets_of(table, plan) if fight_rules.can_be_hurt(each.sheet, category)
    ]
    return spread(table.among(plan.group), open_to_attack)


def needs_target(table: EotwTable, plan: Plan) -> bool:
    return plan.purpose == "attack" and not targets_of(table, plan)


def aimed_at(plan: Plan, targets: list[EotwCharacter]) -> Plan:
    ids = tuple(each.id for each in targets)
    return replace(plan, target=0, targets=ids) if plan.group else replace(plan, target=ids[0] if ids else 0)


def is_aimed(plan: Plan) -> bool:
    return bool(plan.target or plan.targets)


def is_at_own_side(table: EotwTable, plan: Plan) -> bool:
    return any(each.side == table.require(plan.character).side for each in targets_of(table, plan))


def named_targets(table: EotwTable, plan: Plan, typed: str) -> list[EotwCharacter]:
    attacker = table.require(plan.character)
    return table.targets(typed, attacker, lambda sheet: sheet.can_act, whole_groups=bool(plan.group))


def with_likely_targets(table: EotwTable, plan: Plan, last: Plan | None) -> Plan:
    """Those of last time. Or else a group goes for as many of the other side as it can, and one attacker
    is given a target if it is plain. Nobody outside the fight is chosen."""
    attacker = table.require(plan.character)
    if not (everyone := candidates(table, plan)):
        raise Refusal("no-targets")
    in_fight = table.in_same_fight(everyone, attacker)
    if last and (still_there := table.successors(last.targets or [last.target], in_fight)):
        return aimed_at(plan, still_there)
    enemies = [each for each in in_fight if each.side != attacker.side]
    if plan.group:
        return aimed_at(plan, [each for each in enemies if each.sheet.can_act][: len(plan.group)])
    if len(groups.groups(enemies)) == 1:
        return aimed_at(plan, [table.most_hurt(enemies)])
    return aimed_at(plan, in_fight if len(everyone) == 1 else [])


def why_no_target(table: EotwTable, plan: Plan) -> Text | None:
    if not candidates(table, plan):
        return phrase("no-targets")
    if lost := table.among(plan.targets or [plan.target]):
        return phrase("eotw-no-target", who=lost[0].name)
    return phrase("eotw-target-left") if plan.targets or plan.target else None
