"""A group's attack: one attack by each member, resolved in order."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from bot.rules.dice import D6
from bot.rules.eotw import equipment, fights, pools, stress
from bot.rules.eotw.pools import Roll
from bot.rules.eotw.sheet import Category, Sheet
from bot.rules.eotw.stress import Hit


@dataclass(frozen=True)
class Attack:
    attacker: int
    target: int
    roll: Roll  # It has no dice until the attack is made.
    damage: int
    spent: tuple[int, ...] = ()  # The indexes of the equipment that it takes a use from.
    # Filled in by `resolve`.
    made: bool = False
    blow: Hit | None = None


def can_be_hurt(target: Sheet, category: Category) -> bool:
    return target.can_be_targeted and category not in stress.full_tracks(target)


def resolve(
    attacks: Sequence[Attack], category: Category, sheets: Mapping[int, Sheet], d6: D6
) -> tuple[tuple[Attack, ...], dict[int, Sheet]]:
    """Each meets the resistance that those before it left, and none is made on a track that has filled.

    Dice that an attack already has are kept, so that a correction throws only what is missing.
    """
    after, resolved = dict(sheets), []
    for attack in attacks:
        if not can_be_hurt(after[attack.target], category):
            resolved.append(replace(attack, made=False, blow=None))
            continue
        roll = pools.refitted(attack.roll, d6)
        after[attack.attacker] = equipment.spend(after[attack.attacker], attack.spent)
        if roll.stress:
            after[attack.attacker], _ = stress.take_stress(after[attack.attacker], category, roll.stress)
        after[attack.target], blow = fights.strike(after[attack.target], category, roll, attack.damage)
        resolved.append(replace(attack, roll=roll, made=True, blow=blow))
    return tuple(resolved), after
