"""A group's attack: one attack after another, each against the defender's dice as they then are."""

from dataclasses import dataclass, replace

from bot.rules.dice import D6, resize
from bot.rules.risus.checks import NO_TRAIT_FACE, TRAIT_FACE, Pool, Roll
from bot.rules.risus.sheet import Sheet


@dataclass(frozen=True)
class Exchange:
    """One member's attack, and the defense against it. Until it is made, its rolls have no faces."""

    attack: Roll
    defense: Roll


def attacking_trait(sheet: Sheet, declared: str | None) -> str | None:
    """A member who cannot roll the group's trait uses their best."""
    if declared is None or any(trait.name == declared for trait in sheet.usable):
        return declared
    return max(sheet.usable, key=lambda trait: trait.current).name if sheet.usable else None


def made(exchange: Exchange, defender: Sheet, trait: str | None, d6: D6) -> Exchange:
    """With the dice that it lacks thrown, or with none at all once the defender is out.

    Dice that it has are kept, so that a result can be judged again. `trait` is the defender's choice.
    """
    attack, defense = exchange.attack, exchange.defense
    if defender.out:
        return Exchange(replace(attack, faces=()), replace(defense, faces=()))
    pool = _as_it_now_is(defense.pool, defender, trait)
    return Exchange(_filled(attack, d6), _filled(replace(defense, pool=pool), d6))


def _as_it_now_is(pool: Pool, sheet: Sheet, trait: str | None) -> Pool:
    """A trait can be emptied and leave its owner standing, who then defends with none."""
    if trait is not None and (dice := sheet.trait(trait).current):
        return replace(pool, base=dice, trait=trait, face=TRAIT_FACE)
    return replace(pool, base=1, trait=None, face=NO_TRAIT_FACE)


def _filled(rolled: Roll, d6: D6) -> Roll:
    return replace(rolled, faces=resize(rolled.faces, max(1, rolled.pool.size), d6))
