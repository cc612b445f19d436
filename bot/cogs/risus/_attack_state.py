"""Where an attack stands. It is worked out afresh each time, since sheets change while one waits."""

from bot.cogs.risus import _options
from bot.cogs.risus._documents import Attack, Choice, DefaultDefense, Fight, RisusCharacter, RisusTable
from bot.errors import Refusal
from bot.rules.risus import checks, fights
from bot.rules.risus.checks import Effort, Pool
from bot.storage.documents import Record


def open_attacks(table: RisusTable) -> list[Record[Attack]]:
    return [
        record
        for record in table.tx.all(Attack)
        if table.tx.get(Fight, record.value.fight)
        and table.get(record.value.attacker.character)
        and targets_of(table, record.value)
    ]


def targets_of(table: RisusTable, attack: Attack) -> list[RisusCharacter]:
    return [target for target in table.among(attack.targets) if target.sheet.can_fight]


def attack_pool(table: RisusTable, attack: Attack) -> Pool:
    attacker = table.require(attack.attacker.character)
    fights.require_in(attacker.sheet)
    effort = _options.effort_of(table, attack.attacker)
    return checks.pool_for(attacker.sheet, effort, targets=len(targets_of(table, attack)))


def defense_pool(table: RisusTable, choice: Choice) -> Pool:
    return checks.pool_for(table.require(choice.character).sheet, _options.effort_of(table, choice))


def default_defense(table: RisusTable, character: RisusCharacter) -> Record[DefaultDefense] | None:
    return next((r for r in table.tx.all(DefaultDefense) if r.value.character == character.id), None)


def defense_of(table: RisusTable, attack: Attack, target: RisusCharacter) -> Choice | None:
    """None while the target is awaited: they have not chosen, or what they chose no longer works."""
    for choice in attack.defenses:
        if choice.character == target.id:
            try:
                defense_pool(table, choice)
            except Refusal:
                return None
            return choice
    return standing_defense(table, target)


def standing_defense(table: RisusTable, target: RisusCharacter) -> Choice | None:
    """That of someone who need not be asked."""
    default = default_defense(table, target)
    effort = fights.standing_defense(
        target.sheet, Effort(default.value.trait) if default else None, npc=target.npc
    )
    return Choice(target.id, effort.trait) if effort else None


def awaited(table: RisusTable, attack: Attack) -> list[RisusCharacter]:
    return [target for target in targets_of(table, attack) if defense_of(table, attack, target) is None]
