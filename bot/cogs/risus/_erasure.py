"""What stays of a shared roll, team or attack once a player is erased. Their dice stay, unnamed, since the
others' results depend on them."""

from dataclasses import replace
from typing import TypeVar

from bot.cogs.records.partial_erasure import UNNAMED, Remaining, without_erased
from bot.cogs.risus._attack_results import AttackRolled, GroupAttackRolled
from bot.cogs.risus._results import CharacterRoll, RisusRoll
from bot.cogs.risus.documents import Attack, Choice, Team
from bot.cogs.risus.healing import HealRolled

R = TypeVar("R", bound=RisusRoll)
A = TypeVar("A", bound=AttackRolled)


@without_erased.register(RisusRoll)
def _roll(roll: R, others: Remaining) -> R:
    items = zip(roll.rerolled_with, roll.reroll_items, strict=False)
    return replace(
        roll,
        shares=tuple(_share(share, others) for share in roll.shares),
        note="" if roll.roller in others.erased else roll.note,
        reroll_items=tuple(UNNAMED if id in others.erased else name for id, name in items),
    )


@without_erased.register(AttackRolled)
def _attack_roll(roll: A, others: Remaining) -> A:
    return replace(
        _roll(roll, others),
        assigned=tuple((id, trait) for id, trait in roll.assigned if id not in others.erased),
        skipped=tuple(map(others.name, roll.skipped)),
    )


@without_erased.register
def _group_attack_roll(roll: GroupAttackRolled, others: Remaining) -> GroupAttackRolled:
    return replace(_attack_roll(roll, others), who=tuple(map(others.masked, roll.who)))


@without_erased.register
def _heal(roll: HealRolled, others: Remaining) -> HealRolled:
    patient_name = UNNAMED if roll.patient in others.erased else roll.patient_name
    return replace(_roll(roll, others), patient_name=patient_name)


@without_erased.register
def _team(team: Team, others: Remaining) -> Team:
    return replace(team, leader=_choice(team.leader, others))


@without_erased.register
def _attack(attack: Attack, others: Remaining) -> Attack:
    defenses = tuple(each for each in attack.defenses if each.character not in others.erased)
    return replace(attack, attacker=_choice(attack.attacker, others), defenses=defenses)


def _choice(choice: Choice, others: Remaining) -> Choice:
    return Choice(choice.character, None, bonus=choice.bonus) if choice.character in others.erased else choice


def _share(share: CharacterRoll, others: Remaining) -> CharacterRoll:
    if share.character not in others.erased:
        return share
    pool = share.roll.pool
    items = tuple((UNNAMED, dice) for _, dice in pool.items)
    unnamed = replace(pool, trait=pool.trait and UNNAMED, items=items)
    return replace(share, name=UNNAMED, roll=replace(share.roll, pool=unnamed))
