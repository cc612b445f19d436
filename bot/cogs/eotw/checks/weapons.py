"""One attack uses one weapon: which, and what to ask when that is not plain."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from bot.cogs.eotw import modifiers
from bot.cogs.eotw.documents import EotwCharacter, EotwTable, Plan, rollers_of
from bot.phrases import Phrase, phrase
from bot.rules.eotw.fights import ATTACK_STAT, usable_weapons
from bot.rules.eotw.sheet import Gear, Sheet


@dataclass(frozen=True)
class Doubt:
    """Which of these an attacker uses, if any."""

    attacker: EotwCharacter
    weapons: list[Gear]

    @property
    def question(self) -> Phrase:
        return phrase("eotw-which-weapon", who=self.attacker.name)


def named(sheet: Sheet, plan: Plan) -> list[Gear]:
    """Anything that was named as the weapon, and whatever else is in use and deals damage."""
    if plan.purpose != "attack":
        return []
    return [
        gear for gear in sheet.equipment if gear.id in plan.weapons or (gear.damage and gear.id in plan.using)
    ]


def possible(sheet: Sheet, plan: Plan) -> list[Gear]:
    """Those named; or else, in a physical attack, those that could be used."""
    if (weapons := named(sheet, plan)) or (plan.purpose, plan.stat) != ("attack", ATTACK_STAT):
        return weapons
    return [gear for gear in usable_weapons(sheet) if gear.id not in plan.declined]


def with_default(sheet: Sheet, plan: Plan, earlier: Sequence[Plan]) -> Plan:
    """The weapon last chosen, or else the only usable one.

    A choice to go unarmed holds for the weapons that it passed over, and not for one that came later.
    """
    held = {gear.id for gear in sheet.equipment}
    last = next((each for each in earlier if named(sheet, each) or held.intersection(each.declined)), None)
    if last is None:
        weapons = possible(sheet, plan)
    else:
        plan = replace(plan, declined=(*plan.declined, *(id for id in last.declined if id in held)))
        usable = possible(sheet, plan)
        weapons = [gear for gear in usable if gear in named(sheet, last)] or usable
    return replace(plan, weapons=(*plan.weapons, weapons[0].id)) if len(weapons) == 1 else plan


def declining_all(table: EotwTable, plan: Plan) -> Plan:
    usable = (gear.id for each in rollers_of(table, plan) for gear in usable_weapons(each.sheet))
    return replace(plan, declined=tuple(usable))


def without_any(table: EotwTable, plan: Plan) -> Plan:
    """With none named, and none declined."""
    weapons = {gear.id for each in table.characters for gear in named(each.sheet, plan)}
    return replace(plan.without(weapons), weapons=(), declined=())


def without_spent(table: EotwTable, plan: Plan) -> Plan:
    """An earlier choice of a weapon that has since run out gives way to the default."""
    chosen = (gear for each in rollers_of(table, plan) for gear in named(each.sheet, plan))
    return plan.without({gear.id for gear in chosen if gear.uses == 0})


def unarmed(table: EotwTable, plan: Plan) -> Plan:
    return declining_all(table, without_any(table, plan))


def doubt_in(table: EotwTable, plan: Plan) -> Doubt | None:
    for attacker in rollers_of(table, plan):
        weapons = possible(attacker.sheet, plan)
        if len(weapons) > 1 or (weapons and weapons[0].id in plan.declined):
            return Doubt(attacker, weapons)
    return None


def settled(table: EotwTable, plan: Plan, doubt: Doubt, weapon: Gear) -> Plan:
    """With that answer, for all of a group who have the same choice to make."""
    alike = [each for each in rollers_of(table, plan) if possible(each.sheet, plan) == doubt.weapons]
    offered = {gear.id for each in alike for gear in possible(each.sheet, plan)}
    chosen = modifiers.counterparts([weapon.id], doubt.attacker.sheet, alike)
    plan = replace(plan.without(offered), declined=tuple(id for id in plan.declined if id not in offered))
    return replace(plan, weapons=plan.weapons + chosen)
