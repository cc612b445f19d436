"""From an attack whose defenses are all chosen to its result."""

from dataclasses import replace

from bot.cogs.risus import _attack_state, _options, _results
from bot.cogs.risus._documents import Attack, Choice, RisusTable
from bot.cogs.risus._results import CharacterRoll
from bot.cogs.risus.fights._attack_result import AttackRolled
from bot.cogs.risus.fights._group_result import GroupAttackRolled
from bot.storage.documents import Record
from bot.table.announcements import publish
from bot.table.events import Mark
from bot.table.groups import grouped_names
from bot.table.table import names_of


def roll(table: RisusTable, pending: Record[Attack]) -> None:
    attack = pending.value
    targets = _attack_state.targets_of(table, attack)
    defenses = [choice for target in targets if (choice := _attack_state.defense_of(table, attack, target))]
    event = (_by_group if attack.pairs else _by_one)(table, attack, defenses)
    flags: dict[Mark, bool] = {"again": attack.again, "proxy": attack.by_proxy}
    event = replace(event, note=attack.note, marks=tuple(mark for mark, raised in flags.items() if raised))
    event = replace(event, skipped=names_of(table.among(attack.skipped)))
    pending.remove()
    characters = [*_attack_state.attackers_of(table, attack), *targets]
    publish(table.ctx, event.apply(table.ctx), characters, card=f"attack {pending.id}", also=[attack.fight])


def _by_one(table: RisusTable, attack: Attack, defenses: list[Choice]) -> AttackRolled:
    efforts = [
        (attack.attacker, _attack_state.attack_pool(table, attack)),
        *((choice, _options.pool_of(table, choice)) for choice in defenses),
    ]
    return AttackRolled(shares=tuple(_results.throw(table, choice, pool) for choice, pool in efforts))


def _by_group(table: RisusTable, attack: Attack, defenses: list[Choice]) -> AttackRolled:
    next_defense = {choice.character: choice for choice in defenses}
    shares: list[CharacterRoll] = []
    for member, target in attack.pairs:
        defense = next_defense[target]
        # A pump counts in the first alone, and so does an item that has only so many uses.
        next_defense[target] = replace(defense, pump=0, items=_options.unlimited_items(table, defense))
        for choice in (_attack_state.member_choice(table, attack, member), defense):
            shares.append(_results.ready(table, choice, _options.pool_of(table, choice)))
    return GroupAttackRolled(
        shares=tuple(shares), who=grouped_names(_attack_state.attackers_of(table, attack))
    )
