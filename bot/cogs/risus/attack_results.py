"""An attack once it is rolled, by one or by a group: its card, and the hits that it lands."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Self, TypeVar

from bot import limits
from bot.cogs.records.partial_erasure import Remaining, without_erased
from bot.cogs.risus.documents import (
    DiceToAssign,
    DieAssigned,
    Purpose,
    RisusCharacter,
    RisusTable,
    fighting,
    rules_of,
    table_of,
)
from bot.cogs.risus.results import CharacterRoll, RisusRoll, pay_pump, roll_without_erased, save_hits, working
from bot.phrases import Text, joined, phrase
from bot.reading.numerals import read_number
from bot.rules.dice import D6
from bot.rules.risus import fights
from bot.rules.risus.checks import Roll
from bot.storage.documents import document
from bot.table.context import Context
from bot.table.events import FollowUp, LogEntry
from bot.ui.cards import Button, Card, Field
from bot.ui.formatting import attack_tone, bold, small

REMOVAL = ("undo", "whole-attack")  # The verb and the argument of Remove attack.


def skipped_line(who: tuple[str, ...]) -> Text | None:
    return phrase("deed-skipped", who=who) if who else None


@document("risus.attacked")
@dataclass(frozen=True, kw_only=True)
class AttackRolled(RisusRoll):
    """The attacker's share, then each defender's."""

    assigned: tuple[tuple[int, str | None], ...] = ()  # Where defenders put the hits of an earlier result.
    skipped: tuple[str, ...] = ()  # Targets whom a GM took out of it.

    def headline(self) -> Text:
        attacker, *defenders = self.shares
        return phrase("attacks", who=attacker.name, targets=tuple(share.name for share in defenders))

    def second_chances(self, ctx: Context, entry: LogEntry) -> list[Button]:
        verb, arg = REMOVAL
        removal = [Button(phrase("button-remove-attack"), verb, entry.id, arg)] if ctx.is_gm else []
        return [*super().second_chances(ctx, entry), *removal]

    def story(self) -> Card:
        attacker, *defenders = self.shares
        hit = [defender for defender in defenders if fights.hits(attacker.roll, defender.roll)]
        if len(defenders) == 1:
            title = self._duel_title(defenders[0], is_hit=bool(hit))
            rows = [attacker.row(), defenders[0].row()]
        else:
            who: dict[str, Text] = {"who": attacker.name, "targets": tuple(each.name for each in hit)}
            title = phrase("risus-hits-several" if hit else "risus-hits-nobody", **who)
            rows = [attacker.row(bold(attacker.name))]
            rows += [
                each.row(phrase("risus-was-hit" if each in hit else "risus-blocked", who=each.name))
                for each in defenders
            ]
        tone = attack_tone(bool(hit), by_enemy=attacker.npc, on_enemy=all(each.npc for each in defenders))
        return Card(title, [*rows, skipped_line(self.skipped), self.rerolls_used()], tone=tone)

    def purpose_of(self, share: int) -> Purpose:
        return "defend" if share else "attack"

    def targets(self) -> list[int]:
        return [share.character for share in self.shares[1:]]

    def _duel_title(self, defender: CharacterRoll, *, is_hit: bool) -> Text:
        attacker = self.shares[0]
        attack, defense = attacker.roll.successes, defender.roll.successes
        key = "risus-hit" if is_hit else "risus-tied" if attack == defense else "risus-defended"
        return phrase(key, who=attacker.name, target=defender.name, attack=attack, defense=defense)

    def _hits(self) -> list[bool]:
        return [fights.hits(self.shares[0].roll, each.roll) for each in self.shares[1:]]

    def has_same_effect(self, earlier: Self) -> bool:
        return self._hits() == earlier._hits()

    def keeping(self, choices: Sequence[FollowUp]) -> Self:
        dice = (each for each in choices if isinstance(each, DieAssigned))
        return replace(
            self, assigned=tuple((each.character, trait) for each in dice for trait in each.traits)
        )

    def _change_sheets(self, table: RisusTable) -> None:
        attacker, *defenders = self.shares
        pay_pump(table, attacker)
        for share in defenders:
            character = table.require(share.character)
            rules, in_fight = rules_of(table.ctx), fighting(table.ctx, character.id)
            result = fights.defend(character.sheet, attacker.roll, share.roll, rules, fighting=in_fight)
            character.save(result.paid, "pump")
            character.save(result.after, "hit" if share.roll.pool.pump else "")
            self._assign(table, character, hits=int(result.must_choose))

    def _assign(self, table: RisusTable, character: RisusCharacter, hits: int) -> None:
        """Hits that no trait defended go where their owner has already said, and the rest wait for them."""
        rules, in_fight = rules_of(table.ctx), fighting(table.ctx, character.id)
        chosen = [trait for id, trait in self.assigned if id == character.id][:hits]
        for trait in filter(None, chosen):
            character.save(fights.take_hit(character.sheet, trait, rules, fighting=in_fight))
        if hits > len(chosen) and character.sheet.can_fight:
            table.tx.add(DiceToAssign(character.id, hits=hits - len(chosen)))


Pair = tuple[CharacterRoll, CharacterRoll]


@document("risus.group-attacked")
@dataclass(frozen=True, kw_only=True)
class GroupAttackRolled(AttackRolled):
    """Shares alternate: an attacker, and the defense against them.

    A defense depends on the hits before it, so `apply` throws the dice. Attacks on someone who was out by
    then have none.
    """

    who: tuple[Text, ...]  # Such as: Zombie ×9.

    @property
    def _pairs(self) -> list[Pair]:
        return list(zip(self.shares[::2], self.shares[1::2], strict=True))

    @property
    def _made(self) -> list[Pair]:
        return [pair for pair in self._pairs if pair[0].roll.faces]

    @property
    def _defenders(self) -> list[CharacterRoll]:
        """Each one's first defense, which has the trait that they chose."""
        first: dict[int, CharacterRoll] = {}
        for share in self.shares[1::2]:
            first.setdefault(share.character, share)
        return list(first.values())

    def headline(self) -> Text:
        return phrase(
            "risus-group-attacks", who=self.who, targets=tuple(each.name for each in self._defenders)
        )

    def story(self) -> Card:
        made = self._made
        hits = sum(map(_is_hit, made))
        title = phrase(
            "risus-group-hits" if hits else "risus-hits-nobody", who=self.who, hits=hits, attacks=len(made)
        )
        pools = dict.fromkeys(attacker.roll.pool for attacker, _ in made)
        defenses = (
            joined(each.name, working(each.roll.pool, has_sheet=True), by=" ") for each in self._defenders
        )
        spared = len(self._pairs) - len(made)
        lines = [
            *(_tally(defender, made) for defender in self._defenders),
            skipped_line(self.skipped),
            small(*(working(pool, has_sheet=True) for pool in pools), *defenses),
            small(phrase("risus-group-stopped", count=spared)) if spared else None,
            self.rerolls_used(),
        ]
        on_enemy = all(each.npc for each in self._defenders)
        return Card(
            title, lines, tone=attack_tone(bool(hits), by_enemy=self.shares[0].npc, on_enemy=on_enemy)
        )

    def under_more(self) -> list[Text | None]:
        return [_row(pair) for pair in self._made]

    def purpose_of(self, share: int) -> Purpose:
        return "defend" if share % 2 else "attack"

    def targets(self) -> list[int]:
        return [self.shares[1].character]

    def rerolled(self, character: int, d6: D6) -> Self:
        shares = (
            replace(share, roll=Roll(share.roll.pool, ())) if share.character == character else share
            for share in self.shares
        )
        return replace(self, shares=tuple(shares))

    def correction_fields(self) -> list[Field]:
        sides = {"dice": self.who, "others": tuple(each.name for each in self._defenders)}
        hint = phrase("risus-correct-each-hint")
        return [Field(name, phrase("risus-correct-dice", who=who), hint=hint) for name, who in sides.items()]

    def corrected(self, ctx: Context, fields: Mapping[str, str]) -> Self:
        attack, defense = (read_number(fields.get(name, "").strip() or "0") for name in ("dice", "others"))
        pairs = (
            (_resized(attacker, attack), _resized(defender, defense)) for attacker, defender in self._pairs
        )
        return replace(self, shares=tuple(share for pair in pairs for share in pair))

    def has_same_effect(self, earlier: Self) -> bool:
        return False  # Not known until `apply` has thrown the new dice.

    def apply(self, ctx: Context) -> Self:
        table = table_of(ctx)
        return replace(self, shares=self._resolve(table), offers_reroll=bool(self.could_reroll(table)))

    def _resolve(self, table: RisusTable) -> tuple[CharacterRoll, ...]:
        """Make the attacks in order. Each defender's hits are saved together, as one change on the card."""
        rules, defenders = rules_of(table.ctx), table.among(each.character for each in self._defenders)
        traits = {each.character: each.roll.pool.trait for each in self._defenders}
        sheets = {id: [table.require(id).sheet] for id in traits}
        unplaced: Counter[int] = Counter()
        shares: list[CharacterRoll] = []
        for attacker, defender in self._pairs:
            id = defender.character
            sheet = sheets[id][-1]
            made = fights.fought(
                fights.Exchange(attacker.roll, defender.roll), sheet, traits[id], table.ctx.d6
            )
            result = fights.defend(sheet, made.attack, made.defense, rules, fighting=fighting(table.ctx, id))
            sheets[id].append(result.after)
            unplaced[id] += result.must_choose
            shares += [replace(attacker, roll=made.attack), replace(defender, roll=made.defense)]
        pay_pump(table, self.shares[0])
        for character, first in zip(defenders, self._defenders, strict=True):
            pay_pump(table, first)
            save_hits(character, sheets[character.id][1:], "hit" if first.roll.pool.pump else "")
            self._assign(table, character, unplaced[character.id])
        return tuple(shares)


def _is_hit(pair: Pair) -> bool:
    return fights.hits(pair[0].roll, pair[1].roll)


def _row(pair: Pair) -> Text:
    attacker, defender = pair
    verdict = phrase("risus-was-hit" if _is_hit(pair) else "risus-blocked", who=defender.name)
    return joined(attacker.name, attacker.dice(), verdict, defender.dice(), by=" ")


def _tally(defender: CharacterRoll, made: list[Pair]) -> Text:
    own = [pair for pair in made if pair[1].character == defender.character]
    hits = sum(map(_is_hit, own))
    verdict = phrase("risus-was-hit" if hits else "risus-blocked", who=defender.name)
    return joined(verdict, phrase("group-tally", hits=hits, attacks=len(own)))


def _resized(share: CharacterRoll, by: int) -> CharacterRoll:
    pool = replace(share.roll.pool, correction=share.roll.pool.correction + by)
    if by:
        limits.within("pool", pool.size, 1, limits.POOL)
    return replace(share, roll=replace(share.roll, pool=pool))


A = TypeVar("A", bound=AttackRolled)


@without_erased.register(AttackRolled)
def _attack_without_erased(roll: A, others: Remaining) -> A:
    return replace(
        roll_without_erased(roll, others),
        assigned=tuple((id, trait) for id, trait in roll.assigned if id not in others.erased),
        skipped=tuple(map(others.name, roll.skipped)),
    )


@without_erased.register
def _group_without_erased(roll: GroupAttackRolled, others: Remaining) -> GroupAttackRolled:
    return replace(_attack_without_erased(roll, others), who=tuple(map(others.masked, roll.who)))
