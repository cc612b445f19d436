"""A test once it is rolled: what history keeps of it, its card, and its consequences."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Self

from bot import limits
from bot.cogs.eotw import _labels
from bot.cogs.eotw.documents import (
    EotwTable,
    FailedSprint,
    Json,
    Plan,
    its_plan_with_weapons,
    table_of,
    today,
)
from bot.cogs.records.partial_erasure import Remaining, without_erased
from bot.phrases import Phrase, Text, joined, phrase
from bot.reading.numerals import read_number
from bot.rules.eotw import editing, fights, pools, purposes
from bot.rules.eotw.pools import Part, Pool, Roll
from bot.rules.eotw.purposes import Purpose
from bot.rules.eotw.sheet import MOST_DAMAGE, Sheet, Stat, category_of
from bot.rules.eotw.stress import Hit
from bot.storage.documents import document
from bot.storage.transaction import Transaction
from bot.table.context import Context
from bot.table.corrections import CorrectableRoll
from bot.table.events import UNNAMED, LogEntry, Verdict
from bot.table.repeats import again_button
from bot.ui.cards import Button, Card, Field
from bot.ui.dice_faces import Look
from bot.ui.formatting import attack_tone, bold, captioned, dice_line, small, tone_of


def parts_line(parts: Sequence[Part], stat: Stat | None) -> Text:
    """What a pool was made of."""
    terms: list[Text] = []
    for part in parts:
        if part.source == "base":
            terms.append(part.dice)
            continue
        label = "part-correction" if part.source == "correction" else f"eotw-part-{part.source}"
        what = (
            _labels.name_of(stat) if part.source == "characteristic" and stat else part.name or phrase(label)
        )
        key = "part-minus" if part.dice < 0 else "part-plus" if terms else "part-first"
        terms.append(phrase(key, what=what, dice=abs(part.dice)))
    return joined(*terms, by=" ")


def dice_of(roll: Roll) -> tuple[Text, Text | None]:
    """The positive dice, and any negative ones."""
    positive: list[tuple[int, Look]] = [
        (face, "canceled" if canceled else "counted" if face <= roll.pool.value else "uncounted")
        for face, canceled in zip(roll.positive, pools.canceled(roll.positive, roll.negative), strict=True)
    ]
    negative: list[tuple[int, Look]] = [
        (face, "negative_canceled" if canceled else "negative")
        for face, canceled in zip(roll.negative, pools.canceled(roll.negative, roll.positive), strict=True)
    ]
    return dice_line(positive), dice_line(negative) if negative else None


def dice_lines(roll: Roll, stat: Stat | None, whose: Text | None = None) -> list[Text]:
    """Each pool's dice, beside what it was made of."""
    positive, negative = dice_of(roll)
    lines: list[Text] = [joined(positive, joined(whose, parts_line(roll.pool.positive, stat)), by=" ")]
    if negative:
        against = phrase("eotw-against", parts=parts_line(roll.pool.negative, stat))
        lines.append(joined(negative, against, by=" "))
    return lines


def correction_fields(pool: Pool) -> list[Field]:
    return [
        Field("difficulty", phrase("what-difficulty"), str(pool.difficulty)),
        Field("plus", phrase("eotw-correct-plus"), hint=phrase("correct-dice-hint")),
        Field("minus", phrase("eotw-correct-minus"), hint=phrase("correct-dice-hint")),
    ]


def read_correction(pool: Pool, fields: Mapping[str, str]) -> tuple[int, int, int]:
    """The difficulty, and the positive and negative dice to add."""
    defaults = {"difficulty": pool.difficulty, "plus": 0, "minus": 0}
    difficulty, plus, minus = (
        read_number(fields.get(name, "").strip() or str(n)) for name, n in defaults.items()
    )
    return difficulty, plus, minus


def _without_uncounted(test: Json) -> Json:
    """Version 2 listed the weapon and the traumas that an attack went without."""
    test.pop("uncounted", None)
    return test


@document("eotw.test", upgrades=[its_plan_with_weapons, _without_uncounted])
@dataclass(frozen=True, kw_only=True)
class TestRolled(CorrectableRoll):
    character: int  # 0 for a test with no sheet.
    name: str
    stat: Stat | None
    roll: Roll
    purpose: Purpose = "test"
    helpers: tuple[str, ...] = ()
    target: int = 0
    target_name: str = ""
    damage: int = 0
    npc: bool = False  # On the enemies' side, as is `target_npc`.
    target_npc: bool = False
    weapon: str = ""
    # Indexes into the sheet as it was rolled on. A correction goes back to that very sheet, or is refused.
    trauma: int = 0  # The one recovering.
    spent: tuple[int, ...] = ()  # The equipment that it takes a use from.
    plan: Plan | None = None  # For Again and for defaults. None for clinging to life, and for recovery.
    # Filled in by `apply`.
    strain: Hit | None = None
    blow: Hit | None = None
    back_at_once: bool = False  # They clung to life after the encounter had ended.
    next_test: Phrase | None = None  # Of a trauma that this recovery test left.

    @property
    def roller(self) -> int:
        return self.character

    def headline(self) -> Text:
        who = bold(self.name)
        if self.purpose == "attack":
            return phrase("attacks", who=who, targets=self.target_name)
        purpose = None if self.purpose == "test" else phrase(f"eotw-purpose-{self.purpose}")
        return joined(who, purpose, _labels.name_of(self.stat) if self.stat else None)

    def story(self) -> Card:
        successes = self.roll.successes
        lines = [*dice_lines(self.roll, self.stat), self.next_test, self._strain_working()]
        if self.helpers:
            lines.append(small(phrase("eotw-helped-by", who=self.helpers)))
        if self.purpose == "attack":
            tone = attack_tone(successes > 0, by_enemy=self.npc, on_enemy=self.target_npc)
            return Card(self._attack_title(), [*lines, self._blow_working()], tone=tone)
        if self.back_at_once:
            lines.append(phrase("eotw-back-at-once"))
        elif self.purpose in ("sprint", "cling"):
            lines.append(phrase(f"eotw-{'passed' if successes else 'failed'}-{self.purpose}"))
        shows_value = any(part.source == "characteristic" for part in self.roll.pool.positive)
        # With stress to tell of too, a plain test would be five lines.
        if not (self.roll.stress and shows_value):
            lines.append(small(self._threshold()))
        return Card(self._title(), lines, tone=tone_of(successes > 0, for_players=not self.npc))

    def _title(self) -> Text:
        successes = self.roll.successes
        verdict = phrase("success" if successes else "failure")
        if self.purpose != "test":
            return joined(verdict, self.name, phrase(f"eotw-purpose-{self.purpose}"))
        return joined(verdict, phrase("successes", count=successes) if successes else None, self.name)

    def _threshold(self) -> Text:
        return phrase("eotw-counts", value=self.roll.pool.value)

    def _attack_title(self) -> Text:
        who = {"who": self.name, "target": self.target_name}
        if self.blow is None:
            return phrase("eotw-misses", **who)
        return phrase("eotw-hits", stress=self.blow.taken, **who)

    def _blow_working(self) -> Text | None:
        if self.blow is None:
            return small(phrase("eotw-verdict-failure"), self.weapon or None, self._threshold())
        weapon = self.weapon or phrase("eotw-part-damage")
        damage = phrase("part-plus", what=weapon, dice=self.damage) if self.damage else None
        amount = joined(phrase("successes", count=self.roll.successes), damage, by=" ")
        return small(phrase("eotw-verdict-success"), _labels.hit_working(self.blow, amount))

    def _strain_working(self) -> Text | None:
        """Where no change to a sheet tells it plainly."""
        if not self.character and self.roll.stress:
            return phrase("eotw-stress-taken", stress=self.roll.stress)
        if self.strain is None or self.strain.taken == self.strain.amount:
            return None
        left_over = phrase("eotw-left-over", dice=self.strain.amount)
        return small(captioned(self.name, _labels.hit_working(self.strain, left_over)))

    def verdicts(self) -> list[Verdict]:
        return [Verdict(self.character, self.name, self.roll.successes > 0)]

    def buttons(self, tx: Transaction, entry: LogEntry) -> list[Button]:
        if (plan := self.plan) is None or plan.part:  # A request is answered once.
            return []
        if self.character:
            return [again_button("eotw.again", entry.id)]
        # Away from a table no roll is kept, so the id holds all of it.
        numbers = (self.roll.pool.value, plan.difficulty, plan.plus, plan.minus, plan.push, entry.secret)
        same = " ".join([self.stat or "-", *(str(int(number)) for number in numbers)])
        return [again_button("eotw.again.value", entry.actor_id, same)]

    def correction_fields(self) -> list[Field]:
        damage = [Field("damage", phrase("eotw-correct-damage"), str(self.damage))] if self.target else []
        return [*correction_fields(self.roll.pool), *damage]

    def corrected(self, ctx: Context, fields: Mapping[str, str]) -> Self:
        difficulty, plus, minus = read_correction(self.roll.pool, fields)
        damage = read_number(fields.get("damage", "").strip() or str(self.damage))
        limits.within("damage", damage, 0, MOST_DAMAGE)
        return replace(
            self,
            roll=pools.corrected(self.roll, difficulty, plus, minus, ctx.d6),
            damage=damage,
            weapon=self.weapon if damage == self.damage else "",
        )

    def has_same_effect(self, earlier: Self) -> bool:
        """A plain test costs only its stress, whether it passes or not."""
        return self.purpose == "test" and self.roll.stress == earlier.roll.stress

    def apply(self, ctx: Context) -> Self:
        if not self.character or self.stat is None:
            return self
        table = table_of(ctx)
        character = table.require(self.character)
        if self.spent:
            character.save(editing.spend(character.sheet, self.spent))
        recovering = character.sheet.traumas[self.trauma].id if self.purpose == "recover" else None
        outcome = purposes.outcome(character.sheet, self.purpose, self.stat, self.roll, self.trauma)
        for sheet in outcome.steps:
            is_strain = sheet is outcome.steps[-1] and outcome.strain is not None
            character.save(sheet, "own-dice" if is_strain and self.purpose in ("attack", "recover") else "")
        if outcome.failed_sprint:
            table.tx.add(FailedSprint(character.id))
        blow = self._strike(table, self.stat) if self.target else None
        is_back = self.purpose == "cling" and character.sheet.can_act
        next_test = _next_test(character.sheet, recovering, today(ctx)) if recovering else None
        return replace(self, strain=outcome.strain, blow=blow, back_at_once=is_back, next_test=next_test)

    def _strike(self, table: EotwTable, stat: Stat) -> Hit | None:
        target = table.require(self.target)
        sheet, blow = fights.strike(target.sheet, category_of(stat), self.roll, self.damage)
        target.save(sheet)
        return blow


def _next_test(sheet: Sheet, trauma_id: str, day: int) -> Phrase | None:
    trauma = next((each for each in sheet.traumas if each.id == trauma_id), None)
    if trauma is None or not sheet.is_alive:
        return None
    return phrase("labelled", name=_labels.trauma_title(trauma), detail=_labels.next_test(trauma, day))


@without_erased.register
def _without_erased(test: TestRolled, others: Remaining) -> TestRolled:
    """An erased player's dice stay, unnamed, since the others' results depend on them."""
    target_name = UNNAMED if test.target in others.erased else test.target_name
    test = replace(test, helpers=tuple(map(others.name, test.helpers)), target_name=target_name)
    if test.roller not in others.erased:
        return test
    roll = unnamed(test.roll)
    return replace(test, name=UNNAMED, roll=roll, note="", weapon="", plan=None, next_test=None)


def unnamed(roll: Roll) -> Roll:
    def masked(parts: tuple[Part, ...]) -> tuple[Part, ...]:
        return tuple(replace(part, name=part.name and UNNAMED) for part in parts)

    pool = replace(roll.pool, positive=masked(roll.pool.positive), negative=masked(roll.pool.negative))
    return replace(roll, pool=pool)
