"""Initiative, attacks and sprints."""

from collections.abc import Sequence
from typing import Literal

from bot.errors import Refusal
from bot.rules.eotw.pools import Asset, Roll
from bot.rules.eotw.sheet import Category, Gear, Sheet, Stat
from bot.rules.eotw.stress import Hit, take_stress

Side = Literal["players", "npcs"]
Stumble = Literal["short", "strained", "fallen"]

SPRINT_STAT: Stat = "vitality"


def other_side(side: Side) -> Side:
    return "npcs" if side == "players" else "players"


def initiative(players: Roll, npcs: Roll) -> Side:
    ahead = (players.successes, players.pool.value) >= (npcs.successes, npcs.pool.value)
    return "players" if ahead else "npcs"


def require_target(sheet: Sheet) -> None:
    if sheet.status in ("out", "dead"):
        raise Refusal("eotw-no-target", who=sheet.name)


def weapon_damage(attacker: Sheet, weapon: Gear | None, using: Sequence[Asset]) -> int:
    """The weapon named, or else the best one in use."""
    if weapon is not None:
        return weapon.damage
    own = attacker.npc.damage if attacker.npc else 0
    return max([own, *(asset.damage for asset in using if isinstance(asset, Gear))])


def strike(target: Sheet, category: Category, rolled: Roll, damage: int) -> tuple[Sheet, Hit | None]:
    """With no success the attack misses, and the weapon adds nothing."""
    if not rolled.successes:
        return target, None
    return take_stress(target, category, rolled.successes + damage, armored=True)


def stumble(sheet: Sheet, outcome: Stumble) -> tuple[Sheet, Hit | None]:
    """What the GM makes of a failed sprint."""
    return take_stress(sheet, "physical", 1) if outcome == "strained" else (sheet, None)
