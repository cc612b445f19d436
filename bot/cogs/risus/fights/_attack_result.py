"""An attack once rolled: its card, and the hits that it lands."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Self

from bot.cogs.risus._documents import (
    DiceToAssign,
    DieAssigned,
    Purpose,
    RisusCharacter,
    RisusTable,
    fighting,
    rules_of,
)
from bot.cogs.risus._results import CharacterRoll, RisusRoll, pay_pump
from bot.phrases import Text, phrase
from bot.rules.risus import fights
from bot.storage.documents import document
from bot.table.events import FollowUp
from bot.ui.cards import Card
from bot.ui.formatting import attack_tone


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

    def story(self) -> Card:
        attacker, *defenders = self.shares
        hit = [defender for defender in defenders if fights.hits(attacker.roll, defender.roll)]
        if len(defenders) == 1:
            title = self._duel_title(defenders[0], is_hit=bool(hit))
            rows = [attacker.row(), defenders[0].row()]
        else:
            who: dict[str, Text] = {"who": attacker.name, "targets": tuple(each.name for each in hit)}
            title = phrase("risus-hits-several" if hit else "risus-hits-nobody", **who)
            rows = [attacker.row(phrase("bold", text=attacker.name))]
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
