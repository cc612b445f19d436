"""A test once it is rolled: what history keeps of it, its card, and its consequences."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Self

from bot.cogs.eotw import _labels
from bot.cogs.eotw._documents import EotwTable, FailedSprint, table_of
from bot.phrases import Text, joined, phrase
from bot.play.context import Context
from bot.play.corrections import CorrectableRoll
from bot.rules.eotw import fights, pools, purposes
from bot.rules.eotw.pools import Part, Roll
from bot.rules.eotw.purposes import Purpose
from bot.rules.eotw.sheet import Stat, category_of
from bot.rules.eotw.stress import Hit
from bot.rules.text import read_number
from bot.storage.documents import document
from bot.ui.cards import Card, Field
from bot.ui.formatting import dice_line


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


def dice_lines(roll: Roll, stat: Stat | None) -> list[Text | None]:
    pool = roll.pool
    positive = dice_line(
        roll.positive,
        [face <= pool.value for face in roll.positive],
        pools.canceled(roll.positive, roll.negative),
    )
    negative = dice_line(
        roll.negative, [True] * len(roll.negative), pools.canceled(roll.negative, roll.positive)
    )
    lines: list[Text | None] = [
        phrase("eotw-positive-dice", dice=positive),
        phrase(
            "small", text=joined(parts_line(pool.positive, stat), phrase("eotw-counts", value=pool.value))
        ),
    ]
    if roll.negative:
        lines += [
            phrase("eotw-negative-dice", dice=negative),
            phrase("small", text=parts_line(pool.negative, stat)),
        ]
    return lines


@document("eotw.test")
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
    trauma: int = 0
    # Filled in by `apply`.
    strain: Hit | None = None
    blow: Hit | None = None

    def headline(self) -> Text:
        who = phrase("bold", text=self.name)
        if self.purpose == "attack":
            return phrase("attacks", who=who, targets=self.target_name)
        purpose = None if self.purpose == "test" else phrase(f"eotw-purpose-{self.purpose}")
        return joined(who, purpose, _labels.name_of(self.stat) if self.stat else None)

    def story(self) -> Card:
        successes = self.roll.successes
        strain = self.strain.taken if self.strain else 0 if self.character else self.roll.stress
        title = joined(
            phrase("success" if successes else "failure"),
            phrase("successes", count=successes) if successes else None,
            phrase("eotw-stress-taken", stress=strain) if strain else None,
        )
        lines = [
            self.headline(),
            phrase("eotw-helped-by", who=self.helpers) if self.helpers else None,
            *dice_lines(self.roll, self.stat),
            self._outcome(),
        ]
        if self.strain and self.strain.resistance:
            lines.append(_labels.hit_working(self.strain, phrase("eotw-left-over", dice=self.strain.amount)))
        return Card(title, lines, tone="good" if successes else "bad")

    def _outcome(self) -> Text | None:
        successes = self.roll.successes
        if self.purpose == "attack" and self.blow:
            damage = (
                phrase("part-plus", what=phrase("eotw-part-damage"), dice=self.damage)
                if self.damage
                else None
            )
            return _labels.hit_working(
                self.blow, joined(phrase("successes", count=successes), damage, by=" ")
            )
        if self.purpose in ("attack", "sprint", "cling"):
            return phrase(f"eotw-{'passed' if successes else 'failed'}-{self.purpose}")
        return None

    def correction_fields(self) -> list[Field]:
        return [
            Field("difficulty", phrase("what-difficulty"), str(self.roll.pool.difficulty)),
            Field("plus", phrase("eotw-correct-plus"), hint=phrase("correct-dice-hint")),
            Field("minus", phrase("eotw-correct-minus"), hint=phrase("correct-dice-hint")),
        ]

    def corrected(self, ctx: Context, fields: Mapping[str, str]) -> Self:
        defaults = {"difficulty": self.roll.pool.difficulty, "plus": 0, "minus": 0}
        difficulty, plus, minus = (
            read_number(fields.get(name, "").strip() or str(n)) for name, n in defaults.items()
        )
        return replace(self, roll=pools.corrected(self.roll, difficulty, plus, minus, ctx.d6))

    def apply(self, ctx: Context) -> Self:
        if not self.character or self.stat is None:
            return self
        table = table_of(ctx)
        character = table.require(self.character)
        outcome = purposes.outcome(character.sheet, self.purpose, self.stat, self.roll, self.trauma)
        for sheet in outcome.steps:
            character.save(sheet)
        if outcome.failed_sprint:
            table.tx.add(FailedSprint(character.id))
        blow = self._strike(table, self.stat) if self.target else None
        return replace(self, strain=outcome.strain, blow=blow)

    def _strike(self, table: EotwTable, stat: Stat) -> Hit | None:
        target = table.require(self.target)
        sheet, blow = fights.strike(target.sheet, category_of(stat), self.roll, self.damage)
        target.save(sheet)
        return blow
