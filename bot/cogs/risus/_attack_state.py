"""Where an attack stands. It is worked out afresh each time, since sheets change while one waits."""

from dataclasses import replace

from bot.cogs.risus import _options
from bot.cogs.risus.documents import (
    Attack,
    Choice,
    Fight,
    RisusCharacter,
    RisusTable,
    StandingDefense,
    rules_of,
)
from bot.errors import Refusal
from bot.phrases import phrase
from bot.rules.risus import fights
from bot.rules.risus.checks import Pool
from bot.storage.documents import Record
from bot.table.participants import fight_of
from bot.ui.cards import Button

REMOVAL = ("undo", "whole-attack")  # The verb and the argument of Remove attack.


def open_attacks(table: RisusTable) -> list[Record[Attack]]:
    return [record for record in table.tx.all(Attack) if remaining(table, record.value)]


def remaining(table: RisusTable, attack: Attack) -> Attack | None:
    """The attack without those who have left its fight; None if that leaves nothing of it."""
    if (fight := table.tx.get(Fight, attack.fight)) is None:
        return None
    involved = table.among({*attack.attackers, *attack.targets})
    standing = {
        each.id for each in involved if each.sheet.can_fight and fight_of(table.ctx, each.id) is fight
    }
    if not attack.pairs:
        targets = tuple(id for id in attack.targets if id in standing)
        return replace(attack, targets=targets) if targets and attack.attacker.character in standing else None
    pairs = tuple(pair for pair in attack.pairs if standing.issuperset(pair) and pair[1] in attack.targets)
    if not pairs:
        return None
    first = attack.attacker
    if pairs[0][0] != first.character:
        first = member_choice(table, attack, pairs[0][0])
    return replace(attack, attacker=first, pairs=pairs, targets=tuple(dict.fromkeys(t for _, t in pairs)))


def attackers_of(
    table: RisusTable, attack: Attack, *, against: RisusCharacter | None = None
) -> list[RisusCharacter]:
    if against and attack.pairs:
        return table.among(member for member, target in attack.pairs if target == against.id)
    return table.among(attack.attackers)


def member_choice(table: RisusTable, attack: Attack, member: int) -> Choice:
    """The pump and the items are the first attacker's alone."""
    declared = attack.attacker
    if member == declared.character:
        return declared
    trait = fights.attacking_trait(table.require(member).sheet, declared.trait)
    return Choice(member, trait, bonus=declared.bonus)


def targets_of(table: RisusTable, attack: Attack) -> list[RisusCharacter]:
    return [target for target in table.among(attack.targets) if target.sheet.can_fight]


def attack_pool(table: RisusTable, attack: Attack) -> Pool:
    fights.require_in(table.require(attack.attacker.character).sheet)
    return _options.pool_of(table, attack.attacker, targets=1 if attack.pairs else attack.aimed_at)


def standing_defense(table: RisusTable, character: RisusCharacter) -> Record[StandingDefense] | None:
    return next((r for r in table.tx.all(StandingDefense) if r.value.character == character.id), None)


def defense_of(table: RisusTable, attack: Attack, target: RisusCharacter) -> Choice | None:
    """None while the target is awaited: they have not chosen, or what they chose no longer works."""
    for choice in attack.defenses:
        if choice.character == target.id:
            try:
                _options.pool_of(table, choice)
            except Refusal:
                return None
            return choice
    return unasked_defense(table, target, attacks=len(attackers_of(table, attack, against=target)))


def unasked_defense(table: RisusTable, target: RisusCharacter, *, attacks: int = 1) -> Choice | None:
    standing = standing_defense(table, target)
    named = standing.value.traits if standing else None
    effort = fights.standing_defense(
        target.sheet, named, rules_of(table.ctx), npc=target.npc, attacks=attacks
    )
    return Choice(target.id, effort.trait) if effort else None


def awaited(table: RisusTable, attack: Attack) -> list[RisusCharacter]:
    return [target for target in targets_of(table, attack) if defense_of(table, attack, target) is None]


def ready(table: RisusTable) -> list[Record[Attack]]:
    """Those that wait only for Roll, since whoever was awaited has left or set a standing defense."""
    return [
        attack
        for attack in open_attacks(table)
        if not awaited(table, attack.value) and not is_stuck(table, attack.value)
    ]


def is_stuck(table: RisusTable, attack: Attack) -> bool:
    """Whether what was declared no longer works. The reason is dropped, as it may quote a hidden sheet."""
    try:
        attack_pool(table, attack)
    except Refusal:
        return True
    return False


def awaiting(table: RisusTable, character: RisusCharacter) -> list[Record[Attack]]:
    """The attacks that the character has still to defend against, oldest first."""
    waiting = (each for each in open_attacks(table) if character in awaited(table, each.value))
    return [each for each in waiting if not is_stuck(table, each.value)]


def remove_button(entry_id: int) -> Button:
    """For a GM, beside Undo on an attack's result."""
    verb, arg = REMOVAL
    return Button(phrase("button-remove-attack"), verb, entry_id, arg)
