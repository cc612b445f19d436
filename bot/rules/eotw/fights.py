"""Initiative, turn order, sprints, and attacks by one or by a group."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Literal, TypeVar

from bot.errors import Refusal
from bot.rules.dice import D6
from bot.rules.eotw import editing, pools, stress
from bot.rules.eotw.pools import Attempt, Pool, Roll, pool_for
from bot.rules.eotw.sheet import Category, Gear, HouseRules, Sheet, Stat
from bot.rules.eotw.stress import Hit, take_stress

Side = Literal["players", "npcs"]
Stumble = Literal["short", "strained", "fallen"]

ATTACK_STAT: Stat = "dexterity"  # Unless the attack is mental or social.
SPRINT_STAT: Stat = "vitality"
INITIATIVE_STAT: Stat = "dexterity"


@dataclass(frozen=True, kw_only=True)
class TurnOrder:
    first: Side
    round: int = 1
    second_side: bool = False  # The GM has passed the turn to it.


F = TypeVar("F", bound=TurnOrder)


def other_side(side: Side) -> Side:
    return "npcs" if side == "players" else "players"


def side_to_act(fight: TurnOrder, have_acted: Collection[Side]) -> Side:
    """The second side's turn comes when the GM says so, or as soon as one of them acts in turn."""
    second = other_side(fight.first)
    return second if fight.second_side or second in have_acted else fight.first


def is_in_turn(
    fight: TurnOrder, side: Side, *, have_acted: Collection[Side], waiting: Collection[Side], by_gm: bool
) -> bool:
    """The second side may begin once the first is done. A GM may also cut the first side's turn short."""
    if side == side_to_act(fight, have_acted):
        return True
    if side == fight.first:
        return False
    return fight.first not in waiting or (by_gm and fight.first in have_acted)


def next_turn(fight: F, have_acted: Collection[Side]) -> F:
    if side_to_act(fight, have_acted) == fight.first:
        return replace(fight, second_side=True)
    return replace(fight, round=fight.round + 1, second_side=False)


def initiative_roller(side: Sequence[Sheet]) -> int:
    """The index of the nimblest who can act."""
    able = [index for index, sheet in enumerate(side) if sheet.can_act]
    if not able:
        raise Refusal("eotw-initiative-needs-both")
    return max(able, key=lambda index: side[index].value(INITIATIVE_STAT))


def initiative_pool(sheet: Sheet, rules: HouseRules) -> Pool:
    return pool_for(sheet.value(INITIATIVE_STAT), Attempt(), rules.pool)


def initiative(players: Roll, npcs: Roll) -> Side:
    ahead = (players.successes, players.pool.value) >= (npcs.successes, npcs.pool.value)
    return "players" if ahead else "npcs"


def require_target(sheet: Sheet) -> None:
    if not sheet.can_be_targeted:
        raise Refusal("eotw-no-target", who=sheet.name)


def weapon_damage(attacker: Sheet, weapon: Gear | None) -> int:
    """An NPC with no weapon deals its own damage."""
    if weapon is not None:
        return weapon.damage
    return attacker.npc.damage if attacker.npc else 0


def usable_weapons(sheet: Sheet) -> list[Gear]:
    return [gear for gear in sheet.equipment if gear.damage and not gear.is_empty]


def strike(target: Sheet, category: Category, rolled: Roll, damage: int) -> tuple[Sheet, Hit | None]:
    """With no success the attack misses, and the weapon adds nothing."""
    if not rolled.successes:
        return target, None
    return take_stress(target, category, rolled.successes + damage, armored=True)


def stumble(sheet: Sheet, outcome: Stumble) -> tuple[Sheet, Hit | None]:
    """What the GM makes of a failed sprint."""
    return take_stress(sheet, "physical", 1) if outcome == "strained" else (sheet, None)


@dataclass(frozen=True)
class Attack:
    """One member's part in a group's attack."""

    attacker: int
    target: int
    roll: Roll  # It has no dice until the attack is made.
    damage: int
    spent: tuple[int, ...] = ()  # The equipment that it takes a use from, by index on the sheet as it was.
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
        after[attack.attacker] = editing.spend(after[attack.attacker], attack.spent)
        if roll.stress:
            after[attack.attacker], _ = stress.take_stress(after[attack.attacker], category, roll.stress)
        after[attack.target], blow = strike(after[attack.target], category, roll, attack.damage)
        resolved.append(replace(attack, roll=roll, made=True, blow=blow))
    return tuple(resolved), after
