"""What history keeps of any roll, and the plainest kind: a check."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Self, TypeVar

from bot.cogs.records.partial_erasure import Remaining, without_erased
from bot.cogs.risus import efforts
from bot.cogs.risus.documents import Choice, Purpose, RerollOffer, RisusCharacter, RisusTable, table_of
from bot.errors import Refusal
from bot.phrases import Text, joined, phrase
from bot.reading.numerals import read_number
from bot.rules.dice import D6
from bot.rules.risus import checks, fights
from bot.rules.risus.checks import Pool, Roll
from bot.rules.risus.sheet import Sheet
from bot.storage.documents import document
from bot.storage.transaction import Transaction
from bot.table.context import Context
from bot.table.corrections import CorrectableRoll
from bot.table.events import UNNAMED, LogEntry, Verdict
from bot.table.repeats import again_button
from bot.ui.cards import Button, Card, Field, notice
from bot.ui.formatting import bold, dice_line, small, tone_of, with_detail


@dataclass(frozen=True)
class CharacterRoll:
    """One person's dice in a roll. With no sheet, `character` is 0."""

    character: int
    name: str
    roll: Roll
    npc: bool = False  # On the enemies' side, which an allied NPC is not.
    self_recorded: tuple[str, ...] = ()  # Of the items in its pool.

    def heading(self) -> Text:
        return joined(bold(self.name), _trait_of(self.roll.pool, bool(self.character)))

    def row(self, whose: Text | None = None) -> Text:
        """The dice, beside what they were rolled for."""
        made_of = working(self.roll.pool, has_sheet=bool(self.character))
        mark = phrase("things-self-recorded-list", things=self.self_recorded) if self.self_recorded else None
        return joined(self.dice(), joined(whose, made_of, mark), by=" ")

    def dice(self) -> Text:
        least = self.roll.pool.face
        return dice_line([(face, "counted" if face >= least else "uncounted") for face in self.roll.faces])


def _trait_of(pool: Pool, has_sheet: bool) -> Text | None:
    return pool.trait or (
        phrase("risus-no-trait") if has_sheet and pool.face == checks.NO_TRAIT_FACE else None
    )


def working(pool: Pool, *, has_sheet: bool = False) -> Text:
    """What the pool was made of, such as: Sword 3 + pump 1."""
    trait = _trait_of(pool, has_sheet)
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


def ready(table: RisusTable, choice: Choice, pool: Pool) -> CharacterRoll:
    """A declared effort with its items used up, and no dice thrown yet."""
    character = table.require(choice.character)
    self_recorded = efforts.self_recorded(table, choice)
    efforts.spend_items(table, choice)
    if character.npc and pool.pump and table.ctx.is_gm:
        table.ctx.reply_private(notice(phrase("risus-hint-npc-pump")))
    return CharacterRoll(character.id, character.name, Roll(pool, ()), character.is_enemy, self_recorded)


def throw(table: RisusTable, choice: Choice, pool: Pool) -> CharacterRoll:
    return replace(ready(table, choice, pool), roll=checks.roll(pool, table.ctx.d6))


@dataclass(frozen=True, kw_only=True)
class RisusRoll(CorrectableRoll):
    shares: tuple[CharacterRoll, ...]
    offers_reroll: bool = False
    rerolled_with: tuple[int, ...] = ()  # Each item counts once in a roll.
    reroll_items: tuple[str, ...] = ()  # Their names.
    self_recorded_rerolls: tuple[int, ...] = ()  # Which of them no GM granted, by their places in that list.

    @property
    def roller(self) -> int:
        return self.shares[0].character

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
            items = efforts.usable_rewards(table.ctx, roller, rerolls=True)
            return any(item.id not in self.rerolled_with for _, item in items)

        return list(filter(has_item, table.among(dict.fromkeys(share.character for share in self.shares))))

    def purpose_of(self, share: int) -> Purpose:
        return "check" if len(self.shares) == 1 else "help" if share else "lead"

    def targets(self) -> list[int]:
        return []

    def rerolled(self, character: int, d6: D6) -> Self:
        shares = (
            replace(share, roll=checks.roll(share.roll.pool, d6)) if share.character == character else share
            for share in self.shares
        )
        return replace(self, shares=tuple(shares))

    def rerolls_used(self) -> Text | None:
        items = (
            with_detail(name, phrase("things-self-recorded")) if place in self.self_recorded_rerolls else name
            for place, name in enumerate(self.reroll_items)
        )
        return small(*(phrase("risus-reroll-used", item=item) for item in items))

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
        if not self.roller:
            return self
        table = table_of(ctx)
        self._change_sheets(table)
        return replace(self, offers_reroll=bool(self.could_reroll(table)))

    def _change_sheets(self, table: RisusTable) -> None:
        for share in self.shares:
            pay_pump(table, share)


def _reroll_button(entry: LogEntry) -> Button:
    return Button(phrase("button-reroll"), "risus.reroll", entry.id, style="primary")


def pay_pump(table: RisusTable, share: CharacterRoll) -> None:
    character = table.require(share.character)
    if share.roll.pool.pump:
        character.save(checks.pay_pump(character.sheet, share.roll.pool), "pump")


def save_hits(character: RisusCharacter, after_each_hit: Sequence[Sheet], cause: str) -> None:
    """As one change to each trait. Hits on a summon come first, apart from its cost for leaving."""
    if after_each_hit:
        character.save(fights.with_hits_on_summons(character.sheet, after_each_hit), cause)
        character.save(after_each_hit[-1], cause)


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
            title = joined(verdict, first.name)
            lines = [first.row(), small(judged, threshold(first.roll.pool))]
        else:
            title, lines = joined(verdict, phrase("risus-teamwork")), self._team_lines(judged)
        return Card(title, [*lines, self.rerolls_used()], tone=tone_of(passed, for_players=not first.npc))

    def _team_lines(self, judged: Text | None) -> list[Text | None]:
        leader, *helpers = self.shares
        helpers_need = phrase("risus-rules-helpers", face=min(helper.roll.pool.face for helper in helpers))
        return [
            *(share.row(bold(share.name)) for share in self.shares),
            small(judged, phrase("risus-led-by", who=leader.name), helpers_need),
        ]

    @property
    def _passed(self) -> bool:
        return checks.passes([share.roll for share in self.shares], self.difficulty)

    def has_same_effect(self, earlier: Self) -> bool:
        return True  # A check costs its pump, whatever the dice and the difficulty.

    def verdicts(self) -> list[Verdict]:
        return [Verdict(share.character, share.name, self._passed) for share in self.shares]

    def buttons(self, tx: Transaction, entry: LogEntry) -> list[Button]:
        again = [again_button("risus.again", entry.id)] if self.repeatable else []
        if not self.roller:  # Away from a table no roll is kept, so the id holds all of it.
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


R = TypeVar("R", bound=RisusRoll)


@without_erased.register(RisusRoll)
def roll_without_erased(roll: R, others: Remaining) -> R:
    """An erased player's dice stay, unnamed, since the others' results depend on them."""
    items = zip(roll.rerolled_with, roll.reroll_items, strict=False)
    return replace(
        roll,
        shares=tuple(_unnamed(share, others) for share in roll.shares),
        note="" if roll.roller in others.erased else roll.note,
        reroll_items=tuple(UNNAMED if id in others.erased else name for id, name in items),
    )


def _unnamed(share: CharacterRoll, others: Remaining) -> CharacterRoll:
    if share.character not in others.erased:
        return share
    pool = share.roll.pool
    items = tuple((UNNAMED, dice) for _, dice in pool.items)
    unnamed = replace(pool, trait=pool.trait and UNNAMED, items=items)
    return replace(share, name=UNNAMED, roll=replace(share.roll, pool=unnamed), self_recorded=())
