"""Healing once rolled: its card, and the dice that it restores."""

from dataclasses import dataclass, replace
from typing import Self

from bot.cogs.risus._documents import DiceToAssign, Purpose, RisusTable, table_of
from bot.cogs.risus._results import RisusRoll, pay_pump, threshold
from bot.phrases import Text, phrase
from bot.rules.risus import healing
from bot.storage.documents import document
from bot.storage.transaction import Transaction
from bot.table.context import Context
from bot.table.events import LogEntry
from bot.table.repeats import again_button
from bot.ui.cards import Button, Card
from bot.ui.formatting import small, tone_of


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

    def has_same_effect(self, earlier: Self) -> bool:
        return self.shares[0].roll.successes == earlier.shares[0].roll.successes

    def apply(self, ctx: Context) -> Self:
        patient = table_of(ctx).require(self.patient)
        restored = healing.restorable(patient.sheet, self.shares[0].roll.successes)
        return replace(super().apply(ctx), restored=restored)

    def _change_sheets(self, table: RisusTable) -> None:
        patient = table.require(self.patient)
        sheet, mending = healing.heal(patient.sheet, self.shares[0].roll.successes)
        patient.save(sheet, "heal" if self.shares[0].character == patient.id else "")
        if mending:
            table.tx.add(DiceToAssign(patient.id, mending), owner=patient.owner)
        pay_pump(table, self.shares[0])
