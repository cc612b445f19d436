"""The three kinds of roll: what history keeps of each, its card, and its consequences."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Self

from bot.cogs.risus import _options
from bot.cogs.risus._documents import (
    Choice,
    DiceToAssign,
    Purpose,
    RerollOffer,
    RisusCharacter,
    RisusTable,
    fighting,
    rules_of,
    table_of,
)
from bot.errors import Refusal
from bot.phrases import Text, joined, phrase
from bot.play.context import Context
from bot.play.corrections import CorrectableRoll
from bot.play.events import LogEntry, Verdict
from bot.play.repeats import again_button
from bot.rules.risus import checks, fights, healing
from bot.rules.risus.checks import Pool, Roll
from bot.rules.text import read_number
from bot.storage.documents import document
from bot.storage.transaction import Transaction
from bot.ui.cards import Button, Card, Field, notice
from bot.ui.formatting import attack_tone, dice_line, small, tone_of


@dataclass(frozen=True)
class CharacterRoll:
    """One person's dice in a roll. With no sheet, `character` is 0."""

    character: int
    name: str
    roll: Roll
    npc: bool = False

    def heading(self) -> Text:
        pool = self.roll.pool
        no_trait = phrase("risus-no-trait") if self.character and pool.face == checks.NO_TRAIT_FACE else None
        return joined(phrase("bold", text=self.name), pool.trait or no_trait)

    def row(self, whose: Text | None = None) -> Text:
        """The dice, beside what they were rolled for."""
        pool = self.roll.pool
        dice = dice_line(
            [(face, "counted" if face >= pool.face else "uncounted") for face in self.roll.faces]
        )
        return joined(dice, joined(whose, working(pool, has_sheet=bool(self.character))), by=" ")


def working(pool: Pool, *, has_sheet: bool = False) -> Text:
    """What the pool was made of, such as: Sword 3 + pump 1."""
    trait = pool.trait or (
        phrase("risus-no-trait") if has_sheet and pool.face == checks.NO_TRAIT_FACE else None
    )
    parts: list[tuple[Text, int]] = [
        (phrase("risus-part-pump"), pool.pump),
        (phrase("risus-part-bonus"), pool.bonus),
        *pool.items,
        (phrase("risus-part-targets"), -pool.extra_targets),
        (phrase("part-correction"), pool.correction),
    ]
    base = phrase("part-first", what=trait, dice=pool.base) if trait else phrase("dice", dice=pool.base)
    added = [phrase("part-plus" if n > 0 else "part-minus", what=what, dice=abs(n)) for what, n in parts if n]
    for_the_gm = [phrase("risus-item-for-gm", item=name) for name, dice in pool.items if not dice]
    return joined(joined(base, *added, by=" "), *for_the_gm)


def threshold(pool: Pool) -> Text:
    return phrase("risus-counts-six" if pool.face == checks.HEALING_FACE else "risus-counts", face=pool.face)


def throw(table: RisusTable, choice: Choice, pool: Pool) -> CharacterRoll:
    """Roll a declared effort, and use up its items."""
    character = table.require(choice.character)
    _options.spend_items(table, choice)
    if character.npc and pool.pump and table.ctx.is_gm:
        table.ctx.reply_private(notice(phrase("risus-hint-npc-pump")))
    return CharacterRoll(character.id, character.name, checks.roll(pool, table.ctx.d6), character.npc)


@dataclass(frozen=True, kw_only=True)
class RisusRoll(CorrectableRoll):
    shares: tuple[CharacterRoll, ...]
    offers_reroll: bool = False
    rerolled_with: tuple[int, ...] = ()  # Each item counts once in a roll.
    reroll_items: tuple[str, ...] = ()  # Their names.

    def buttons(self, tx: Transaction, entry: LogEntry) -> list[Button]:
        still_offered = entry.secret or any(offer.value.card == entry.card for offer in tx.all(RerollOffer))
        return [_reroll_button(entry)] if self.offers_reroll and still_offered else []

    def second_chances(self, ctx: Context, entry: LogEntry) -> list[Button]:
        table = table_of(ctx)
        own = [roller for roller in self.could_reroll(table) if table.controls(roller)]
        return [_reroll_button(entry)] if own else []

    def could_reroll(self, table: RisusTable) -> list[RisusCharacter]:
        """The rollers who have a reroll item that this roll has not used."""

        def has_item(roller: RisusCharacter) -> bool:
            items = _options.usable_rewards(table.ctx, roller, rerolls=True)
            return any(item.id not in self.rerolled_with for _, item in items)

        return list(filter(has_item, table.among(share.character for share in self.shares)))

    def purpose_of(self, share: int) -> Purpose:
        return "check" if len(self.shares) == 1 else "help" if share else "lead"

    def targets(self) -> list[int]:
        return []

    def rerolls_used(self) -> Text | None:
        return small(*(phrase("risus-reroll-used", item=item) for item in self.reroll_items))

    def correction_fields(self) -> list[Field]:
        """One box for the first roller, and one for all the others, since a form holds only five."""
        first, *others = self.shares
        fields = [
            Field("dice", phrase("risus-correct-dice", who=first.name), hint=phrase("correct-dice-hint"))
        ]
        if others:
            who = tuple(share.name for share in others)
            fields.append(
                Field(
                    "others", phrase("risus-correct-dice", who=who), hint=phrase("risus-correct-others-hint")
                )
            )
        return fields

    def corrected(self, ctx: Context, fields: Mapping[str, str]) -> Self:
        typed = [
            fields.get("dice", "").strip() or "0",
            *fields.get("others", "").replace("，", " ").replace(",", " ").split(),
        ]
        if len(typed) == 1:
            typed += ["0"] * (len(self.shares) - 1)
        if len(typed) != len(self.shares):
            raise Refusal("risus-correct-count", count=len(self.shares) - 1)
        shares = (
            replace(share, roll=checks.corrected(share.roll, read_number(by), ctx.d6))
            for share, by in zip(self.shares, typed, strict=True)
        )
        return replace(self, shares=tuple(shares))

    def apply(self, ctx: Context) -> Self:
        if not self.shares[0].character:
            return self
        table = table_of(ctx)
        self._land(table)
        return replace(self, offers_reroll=bool(self.could_reroll(table)))

    def _land(self, table: RisusTable) -> None:
        for share in self.shares:
            _pay_pump(table, share)


def _reroll_button(entry: LogEntry) -> Button:
    return Button(phrase("button-reroll"), "risus.reroll", entry.id, style="primary")


def _pay_pump(table: RisusTable, share: CharacterRoll) -> None:
    character = table.require(share.character)
    if share.roll.pool.pump:
        character.save(checks.pay_pump(character.sheet, share.roll.pool), "pump")


@document("risus.check")
@dataclass(frozen=True, kw_only=True)
class CheckRolled(RisusRoll):
    """A check: one share, or a team's with the leader first."""

    difficulty: int | None = None
    repeatable: bool = False  # An answer to a request, or a team's roll, may be made only once.

    def headline(self) -> Text:
        if len(self.shares) == 1:
            return self.shares[0].heading()
        return phrase("risus-team-of", who=tuple(share.name for share in self.shares))

    def story(self) -> Card:
        first, passed = self.shares[0], self._passed
        successes = sum(share.roll.successes for share in self.shares)
        verdict = joined(phrase("success" if passed else "failure"), phrase("successes", count=successes))
        judged = phrase("risus-meets", difficulty=successes) if passed else None
        if self.difficulty is not None:
            judged = phrase("difficulty", difficulty=self.difficulty)
        if len(self.shares) == 1:
            title, lines = (
                joined(verdict, first.name),
                [first.row(), small(judged, threshold(first.roll.pool))],
            )
        else:
            title, lines = joined(verdict, phrase("risus-teamwork")), self._team_lines(judged)
        return Card(title, [*lines, self.rerolls_used()], tone=tone_of(passed, for_players=not first.npc))

    def _team_lines(self, judged: Text | None) -> list[Text | None]:
        leader, *helpers = self.shares
        helpers_need = phrase("risus-rules-helpers", face=min(helper.roll.pool.face for helper in helpers))
        return [
            *(share.row(phrase("bold", text=share.name)) for share in self.shares),
            small(judged, phrase("risus-led-by", who=leader.name), helpers_need),
        ]

    @property
    def _passed(self) -> bool:
        return checks.passes([share.roll for share in self.shares], self.difficulty)

    def verdicts(self) -> list[Verdict]:
        return [Verdict(share.character, share.name, self._passed) for share in self.shares]

    def buttons(self, tx: Transaction, entry: LogEntry) -> list[Button]:
        again = [again_button("risus.again", entry.id)] if self.repeatable else []
        if not self.shares[0].character:  # Away from a table no roll is kept, so the id holds all of it.
            pool = self.shares[0].roll.pool
            same = f"{pool.base} {pool.bonus} {self.difficulty or 0} {int(entry.secret)}"
            again = [again_button("risus.again.dice", entry.actor_id, same)]
        return [*super().buttons(tx, entry), *again]

    def correction_fields(self) -> list[Field]:
        return [
            Field("difficulty", phrase("what-difficulty"), str(self.difficulty or "")),
            *super().correction_fields(),
        ]

    def corrected(self, ctx: Context, fields: Mapping[str, str]) -> Self:
        typed = fields.get("difficulty", "").strip()
        difficulty = checks.checked_difficulty(read_number(typed)) if typed else self.difficulty
        return replace(super().corrected(ctx, fields), difficulty=difficulty)


@document("risus.attacked")
@dataclass(frozen=True, kw_only=True)
class AttackRolled(RisusRoll):
    """The attacker's share, then each defender's."""

    def headline(self) -> Text:
        attacker, *defenders = self.shares
        return phrase("attacks", who=attacker.name, targets=tuple(share.name for share in defenders))

    def story(self) -> Card:
        attacker, *defenders = self.shares
        hit = [defender for defender in defenders if fights.hits(attacker.roll, defender.roll)]
        if len(defenders) == 1:
            title, rows = (
                self._duel_title(defenders[0], is_hit=bool(hit)),
                [attacker.row(), defenders[0].row()],
            )
        else:
            who: dict[str, Text] = {"who": attacker.name, "targets": tuple(each.name for each in hit)}
            title = phrase("risus-hits-several" if hit else "risus-hits-nobody", **who)
            rows = [attacker.row(phrase("bold", text=attacker.name))]
            rows += [
                each.row(phrase("risus-was-hit" if each in hit else "risus-blocked", who=each.name))
                for each in defenders
            ]
        tone = attack_tone(bool(hit), by_npc=attacker.npc, on_npc=all(each.npc for each in defenders))
        return Card(title, [*rows, self.rerolls_used()], tone=tone)

    def purpose_of(self, share: int) -> Purpose:
        return "defend" if share else "attack"

    def targets(self) -> list[int]:
        return [share.character for share in self.shares[1:]]

    def _duel_title(self, defender: CharacterRoll, *, is_hit: bool) -> Text:
        attacker = self.shares[0]
        attack, defense = attacker.roll.successes, defender.roll.successes
        key = "risus-hit" if is_hit else "risus-tied" if attack == defense else "risus-defended"
        return phrase(key, who=attacker.name, target=defender.name, attack=attack, defense=defense)

    def _land(self, table: RisusTable) -> None:
        attacker, *defenders = self.shares
        _pay_pump(table, attacker)
        for share in defenders:
            character = table.require(share.character)
            rules, in_fight = rules_of(table.ctx), fighting(table.ctx, character.id)
            result = fights.defend(character.sheet, attacker.roll, share.roll, rules, fighting=in_fight)
            character.save(result.paid, "pump")
            character.save(result.after, "hit" if share.roll.pool.pump else "")
            if result.must_choose:
                table.tx.add(DiceToAssign(character.id))


@document("risus.healed")
@dataclass(frozen=True, kw_only=True)
class HealRolled(RisusRoll):
    patient: int
    patient_name: str
    restored: int | None = None  # Filled in by `apply`: there may have been less damage than successes.

    def headline(self) -> Text:
        return phrase("risus-heals", who=self.shares[0].heading(), patient=self.patient_name)

    def story(self) -> Card:
        healer = self.shares[0]
        successes, who = healer.roll.successes, {"who": healer.name, "patient": self.patient_name}
        restored = successes if self.restored is None else self.restored
        if restored:
            title = phrase("risus-restores", dice=restored, **who)
        else:
            title = phrase("risus-nothing-to-restore" if successes else "risus-heal-failed", **who)
        counted = small(phrase("successes", count=successes), threshold(healer.roll.pool))
        tone = tone_of(successes > 0, for_players=not healer.npc)
        return Card(title, [healer.row(), counted, self.rerolls_used()], tone=tone)

    def buttons(self, tx: Transaction, entry: LogEntry) -> list[Button]:
        return [*super().buttons(tx, entry), again_button("risus.again.heal", entry.id)]

    def purpose_of(self, share: int) -> Purpose:
        return "heal"

    def targets(self) -> list[int]:
        return [self.patient]

    def apply(self, ctx: Context) -> Self:
        patient = table_of(ctx).require(self.patient)
        restored = healing.restorable(patient.sheet, self.shares[0].roll.successes)
        return replace(super().apply(ctx), restored=restored)

    def _land(self, table: RisusTable) -> None:
        patient = table.require(self.patient)
        sheet, mending = healing.heal(patient.sheet, self.shares[0].roll.successes)
        patient.save(sheet, "heal" if self.shares[0].character == patient.id else "")
        if mending:
            table.tx.add(DiceToAssign(patient.id, mending), owner=patient.owner)
        _pay_pump(table, self.shares[0])
