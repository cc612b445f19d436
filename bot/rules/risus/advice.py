"""Hints for a GM, as the keys of their messages. Advice never blocks."""

from collections.abc import Sequence

from bot.rules.risus.checks import HEROIC_DIFFICULTY, TRAIT_FACE
from bot.rules.risus.sheet import Trait

MOST_ENEMY_DICE = 6


def on_enemy(traits: Sequence[Trait]) -> list[str]:
    strongest = max(trait.dice for trait in traits)
    hints = ["risus-hint-enemy-dice"] if strongest > MOST_ENEMY_DICE else []
    is_boss_with_one_trait = len(traits) == 1 and strongest >= MOST_ENEMY_DICE - 1
    return [*hints, "risus-hint-boss"] if is_boss_with_one_trait else hints


def on_difficulty(difficulty: int | None) -> list[str]:
    return ["risus-hint-difficulty"] if (difficulty or 0) > HEROIC_DIFFICULTY else []


def on_helpers(face: int | None) -> list[str]:
    return ["risus-hint-helpers"] if face == TRAIT_FACE else []
