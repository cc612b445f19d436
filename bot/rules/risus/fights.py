"""Attacks, by one or by a group; damage; and leaving a fight."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from bot import limits
from bot.errors import Refusal
from bot.reading.numerals import Adjustment
from bot.rules.dice import D6, resize
from bot.rules.risus.checks import NO_TRAIT_FACE, TRAIT_FACE, Effort, Pool, Roll, pay_pump
from bot.rules.risus.sheet import MOST_DICE, HouseRules, Sheet

SUMMON_LOSS = 2


@dataclass(frozen=True)
class Defended:
    """A defender's sheet after their pump, and after the hit, if there was one."""

    paid: Sheet
    after: Sheet
    must_choose: bool = False


def hits(attack: Roll, defense: Roll) -> bool:
    return attack.successes > defense.successes


def defend(
    sheet: Sheet, attack: Roll, defense: Roll, rules: HouseRules, *, fighting: bool = True
) -> Defended:
    paid = pay_pump(sheet, defense.pool)
    if not hits(attack, defense):
        return Defended(paid, paid)
    trait = defense.pool.trait
    if trait is None:
        if len(paid.usable) > 1:
            return Defended(paid, paid, must_choose=True)
        if not paid.usable:
            return Defended(paid, leave_fight(paid) if fighting else paid)
        trait = paid.usable[0].name
    return Defended(paid, take_hit(paid, trait, rules, fighting=fighting))


def take_hit(sheet: Sheet, trait: str, rules: HouseRules, *, fighting: bool = True) -> Sheet:
    return adjust(sheet, trait, Adjustment(-1), rules, fighting=fighting)


def take_unplaced_hits(sheet: Sheet, hits: int, rules: HouseRules, *, fighting: bool = True) -> list[Sheet]:
    """The sheet after each hit that its target never placed: it comes off the trait with the most dice."""
    sheets = []
    for _ in range(hits):
        if not sheet.usable:
            break
        sheet = take_hit(sheet, max(sheet.usable, key=lambda t: t.current).name, rules, fighting=fighting)
        sheets.append(sheet)
        if sheet.out:
            break
    return sheets


def with_hits_on_summons(before: Sheet, after_each_hit: Sequence[Sheet]) -> Sheet:
    """With the dice that its summons lost to those hits, but not what they then paid for leaving."""
    standing = next((each for each in reversed(after_each_hit) if not each.out), before)
    for trait in standing.traits:
        if trait.summon:
            before = before.with_trait(trait)
    return before


def adjust(
    sheet: Sheet, name: str, change: Adjustment, rules: HouseRules, *, fighting: bool, full: bool = False
) -> Sheet:
    """Move a trait's current dice, or its full dice, keeping its damage."""
    trait = sheet.trait(name)
    if full:
        dice = limits.within("trait-dice", change.applied_to(trait.dice), 1, MOST_DICE)
        changed = sheet.with_trait(replace(trait, dice=dice, current=max(0, dice - trait.damage)))
    elif change.absolute and change.amount > trait.dice:
        raise Refusal("risus-above-full", trait=name, dice=trait.dice)
    else:
        changed = sheet.shifted(name, change.applied_to(trait.current) - trait.current)
    emptied = trait.current > 0 and changed.trait(name).current == 0
    if not (fighting and emptied) or trait.summon:
        return changed
    if rules.out == "all" and any(not other.summon for other in changed.usable):
        return changed
    return leave_fight(changed)


def leave_fight(sheet: Sheet) -> Sheet:
    return replace(pay_for_leaving(sheet), out=True)


def pay_for_leaving(sheet: Sheet) -> Sheet:
    """Someone who is out has paid already."""
    if sheet.out:
        return sheet
    for trait in sheet.traits:
        if trait.summon:
            sheet = sheet.shifted(trait.name, -SUMMON_LOSS)
    return sheet


def is_beaten(sheet: Sheet, rules: HouseRules) -> bool:
    """Whether the dice that they have lost are enough to put them out."""
    emptied = [trait.current == 0 for trait in sheet.traits if not trait.summon]
    return not sheet.usable or (any(emptied) and (rules.out != "all" or all(emptied)))


def come_back(sheet: Sheet) -> Sheet:
    return replace(sheet, out=False)


def require_in(sheet: Sheet) -> None:
    if sheet.out:
        raise Refusal("risus-is-out", who=sheet.name)


def standing_defense(
    sheet: Sheet, named: Sequence[str | None] | None, rules: HouseRules, *, npc: bool, attacks: int = 1
) -> Effort | None:
    """The defense of someone who need not be asked, against that many attacks at once.

    `named` is their standing defense, if they have one: traits in order, or none for their best.
    """
    by_dice = [trait.name for trait in sorted(sheet.usable, key=lambda trait: -trait.current)]
    preferred = [name for name in named or () if name is None or name in by_dice]
    if named is None and not (npc and len(by_dice) <= 1):
        return None
    if named and not preferred and not npc:
        return None
    for name in (*preferred, *by_dice):
        if name is None or not hit_puts_out(sheet, name, rules, hits=attacks):
            return Effort(name)
    # Any trait could be their end, so it is the one that lasts longest.
    longest = max(
        filter(None, (*preferred, *by_dice)), key=lambda name: sheet.trait(name).current, default=None
    )
    return Effort(longest)


def hit_puts_out(sheet: Sheet, trait: str, rules: HouseRules, *, hits: int = 1) -> bool:
    return sheet.can_fight and adjust(sheet, trait, Adjustment(-hits), rules, fighting=True).out


@dataclass(frozen=True)
class Exchange:
    """One member's attack in a group's, and the defense against it, with the defender's dice as they then
    are. Until it is fought, its rolls have no faces."""

    attack: Roll
    defense: Roll


def attacking_trait(sheet: Sheet, declared: str | None) -> str | None:
    """A member who cannot roll the group's trait uses their best."""
    if declared is None or any(trait.name == declared for trait in sheet.usable):
        return declared
    return max(sheet.usable, key=lambda trait: trait.current).name if sheet.usable else None


def fought(exchange: Exchange, defender: Sheet, trait: str | None, d6: D6) -> Exchange:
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
