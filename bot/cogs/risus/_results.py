"""The three kinds of roll: what history keeps of each, its card, and its consequences."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Self

from bot.cogs.risus import _options
from bot.cogs.risus._documents import Choice, DiceToAssign, RisusTable, fighting, rules_of, table_of
from bot.errors import Refusal
from bot.phrases import Text, joined, phrase
from bot.play.context import Context
from bot.play.corrections import CorrectableRoll
from bot.rules.risus import checks, fights, healing
from bot.rules.risus.checks import Pool, Roll
from bot.rules.text import read_number
from bot.storage.documents import document
from bot.ui.cards import Button, Card, Field, notice
from bot.ui.formatting import dice_line


@dataclass(frozen=True)
class CharacterRoll:
    """One person's dice in a roll. With no sheet, `character` is 0."""

    character: int
    name: str
    roll: Roll

    def heading(self) -> Text:
        pool = self.roll.pool
        no_trait = phrase("risus-no-trait") if self.character and pool.face == checks.NO_TRAIT_FACE else None
        return joined(phrase("bold", text=self.name), pool.trait or no_trait)

    def lines(self, *, counted: bool) -> list[Text]:
        """`counted` is for a card of several shares, whose title cannot give each one's successes."""
        roll = self.roll
        count = phrase("bold", text=phrase("successes", count=roll.successes)) if counted else None
        dice = dice_line(roll.faces, [face >= roll.pool.face for face in roll.faces])
        return [dice, phrase("small", text=joined(count, working(roll.pool)))]


def working(pool: Pool) -> Text:
    """What the pool was made of."""
    parts: list[tuple[Text, int]] = [
        (phrase("risus-part-pump"), pool.pump),
        (phrase("risus-part-bonus"), pool.bonus),
        *pool.items,
        (phrase("risus-part-targets"), -pool.extra_targets),
        (phrase("part-correction"), pool.correction),
    ]
    added = [
        phrase("part-plus" if dice > 0 else "part-minus", what=what, dice=abs(dice))
        for what, dice in parts
        if dice
    ]
    size = phrase("dice", dice=pool.size)
    total = phrase("risus-pool", base=pool.base, parts=joined(*added, by=" "), size=size) if added else size
    return joined(
        total,
        phrase("risus-counts-six" if pool.face == checks.HEALING_FACE else "risus-counts", face=pool.face),
    )


def throw(table: RisusTable, choice: Choice, pool: Pool) -> CharacterRoll:
    """Roll a declared effort, and use up its items."""
    character = table.require(choice.character)
    _options.spend_items(table, choice)
    if character.npc and pool.pump and table.ctx.is_gm:
        table.ctx.reply_private(notice(phrase("risus-hint-npc-pump")))
    return CharacterRoll(character.id, character.name, checks.roll(pool, table.ctx.d6))


@dataclass(frozen=True, kw_only=True)
class RisusRoll(CorrectableRoll):
    shares: tuple[CharacterRoll, ...]
    offers_reroll: bool = False
    rerolled_with: tuple[int, ...] = ()  # Each item counts once in a roll.

    def buttons(self, entry_id: int) -> list[Button]:
        reroll = [Button(phrase("button-reroll"), "risus.reroll", entry_id, style="primary")]
        return (reroll if self.offers_reroll else []) + super().buttons(entry_id)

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
        rollers = table.among(share.character for share in self.shares)
        items = (item for roller in rollers for _, item in _options.usable_rewards(ctx, roller, rerolls=True))
        return replace(self, offers_reroll=any(item.id not in self.rerolled_with for item in items))

    def _land(self, table: RisusTable) -> None:
        for share in self.shares:
            _pay_pump(table, share)


def _pay_pump(table: RisusTable, share: CharacterRoll) -> None:
    character = table.require(share.character)
    if share.roll.pool.pump:
        character.save(checks.pay_pump(character.sheet, share.roll.pool))


@document("risus.check")
@dataclass(frozen=True, kw_only=True)
class CheckRolled(RisusRoll):
    """A check: one share, or a team's with the leader first."""

    difficulty: int | None = None

    def headline(self) -> Text:
        if len(self.shares) == 1:
            return self.shares[0].heading()
        return phrase("risus-team-of", who=tuple(share.name for share in self.shares))

    def story(self) -> Card:
        rolls = [share.roll for share in self.shares]
        successes, passed = sum(roll.successes for roll in rolls), checks.passes(rolls, self.difficulty)
        title = joined(phrase("success" if passed else "failure"), phrase("successes", count=successes))
        judged = phrase("risus-meets", difficulty=successes) if passed else None
        if self.difficulty is not None:
            judged = phrase("difficulty", difficulty=self.difficulty)
        if len(self.shares) == 1:
            lines = [joined(self.headline(), judged), *self.shares[0].lines(counted=False)]
        else:
            lines = [joined(phrase("risus-teamwork"), judged)]
            for index, share in enumerate(self.shares):
                lines += [
                    joined(share.heading(), phrase("risus-helper" if index else "risus-leader")),
                    *share.lines(counted=True),
                ]
        return Card(title, lines, tone="good" if passed else "bad")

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
        lines = [phrase("risus-attacking", who=attacker.heading()), *attacker.lines(counted=True)]
        hits = [fights.hits(attacker.roll, defender.roll) for defender in defenders]
        for defender, is_hit in zip(defenders, hits, strict=True):
            fate = phrase("risus-target-hit" if is_hit else "risus-target-defended")
            heading = joined(defender.heading(), fate if len(defenders) > 1 else None)
            lines += [phrase("risus-defending", who=heading), *defender.lines(counted=True)]
        hit = sum(hits)
        if len(defenders) == 1:
            score = {"attack": attacker.roll.successes, "defense": defenders[0].roll.successes}
            title = phrase("risus-versus", verdict=self._verdict(defenders[0]), **score)
        else:
            title = phrase("risus-hits-some" if hit else "risus-defended", count=hit, targets=len(defenders))
        return Card(title, lines, tone="good" if hit else "bad")

    def _verdict(self, defender: CharacterRoll) -> Text:
        attack = self.shares[0].roll
        if fights.hits(attack, defender.roll):
            return phrase("risus-hit")
        return phrase("risus-tied" if attack.successes == defender.roll.successes else "risus-defended")

    def _land(self, table: RisusTable) -> None:
        attacker, *defenders = self.shares
        _pay_pump(table, attacker)
        for share in defenders:
            character = table.require(share.character)
            rules, in_fight = rules_of(table.ctx), fighting(table.ctx)
            result = fights.defend(character.sheet, attacker.roll, share.roll, rules, fighting=in_fight)
            character.save(result.paid)
            character.save(result.after)
            if result.must_choose:
                table.tx.add(DiceToAssign(character.id))


@document("risus.healed")
@dataclass(frozen=True, kw_only=True)
class HealRolled(RisusRoll):
    patient: int
    patient_name: str

    def headline(self) -> Text:
        return phrase("risus-heals", who=self.shares[0].heading(), patient=self.patient_name)

    def story(self) -> Card:
        dice = self.shares[0].roll.successes
        title = joined(phrase("success"), phrase("risus-restores", dice=dice)) if dice else phrase("failure")
        return Card(
            title, [self.headline(), *self.shares[0].lines(counted=False)], tone="good" if dice else "bad"
        )

    def _land(self, table: RisusTable) -> None:
        patient = table.require(self.patient)
        sheet, mending = healing.heal(patient.sheet, self.shares[0].roll.successes)
        patient.save(sheet)
        if mending:
            table.tx.add(DiceToAssign(patient.id, mending), owner=patient.owner)
        _pay_pump(table, self.shares[0])
