"""Getting dice back: a heal with its result, and /risus rest."""

from dataclasses import dataclass, replace
from typing import Any, Self

from bot.cogs.fights import fights
from bot.cogs.records.partial_erasure import Remaining, without_erased
from bot.cogs.risus import assign_dice, efforts, results
from bot.cogs.risus.documents import (
    Choice,
    Declaration,
    DiceToAssign,
    HealAttempted,
    Purpose,
    RisusCharacter,
    RisusTable,
    table_of,
)
from bot.cogs.risus.results import RisusRoll, pay_pump, roll_without_erased, threshold
from bot.errors import Refusal
from bot.framework.client import Cog
from bot.framework.decorators import command, press
from bot.framework.options import Party
from bot.phrases import Text, phrase
from bot.rules.risus import fights as fight_rules
from bot.rules.risus import healing
from bot.storage.documents import document
from bot.storage.transaction import Transaction
from bot.table import participants
from bot.table.action_log import proxy_marks
from bot.table.announcements import publish, publish_action
from bot.table.context import Context
from bot.table.events import UNNAMED, LogEntry, Mark
from bot.table.repeats import again_button
from bot.table.table import names_of
from bot.ui.cards import Button, Card, Menu, Option
from bot.ui.formatting import small, tone_of


def _count_restored(heal: dict[str, Any]) -> dict[str, Any]:
    """Where it was not recorded, every success counted."""
    if heal.get("restored") is not None:
        return heal
    roll = heal["shares"][0]["roll"]
    return heal | {"restored": sum(face >= roll["pool"]["face"] for face in roll["faces"])}


@document("risus.healed", upgrades=[_count_restored])
@dataclass(frozen=True, kw_only=True)
class HealRolled(RisusRoll):
    patient: int
    patient_name: str
    restored: int = 0  # Filled in by `apply`: there may have been less damage than successes.

    def headline(self) -> Text:
        return phrase("risus-heals", who=self.shares[0].heading(), patient=self.patient_name)

    def story(self) -> Card:
        healer = self.shares[0]
        successes, who = healer.roll.successes, {"who": healer.name, "patient": self.patient_name}
        if self.restored:
            title = phrase("risus-restores", dice=self.restored, **who)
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
        patient.save(sheet, "heal" if self.roller == patient.id else "")
        if mending:
            table.tx.add(DiceToAssign(patient.id, mending), owner=patient.owner)
        pay_pump(table, self.shares[0])


class Healing(Cog):
    @command("risus rest")
    async def rest(self, ctx: Context, hours: int, who: Party | None = None) -> None:
        table = table_of(ctx)
        ctx.require_gm()
        _rest(table, _those_resting(table, who), hours)

    @press("risus.rest")
    async def rest_pressed(self, ctx: Context) -> None:
        """Ask for how long, and then rest the party."""
        table = table_of(ctx)
        ctx.require_gm()
        resting = _those_resting(table, None)
        if ctx.press.values:
            _rest(table, resting, int(ctx.press.values[0]))
            return
        options = [
            Option(phrase("home-hours", hours=n), str(n)) for n in range(1, healing.FULL_REST_HOURS + 1)
        ]
        menu = Menu(phrase("home-how-long"), "risus.rest", options)
        ctx.reply_private(
            Card(phrase("button-rest"), [names_of(resting), small(phrase("option-hours"))], [menu])
        )


def _rest(table: RisusTable, resting: list[RisusCharacter], hours: int) -> None:
    assign_dice.settle_hits(table, resting)
    assign_dice.settle_healing(table, resting)
    for character in resting:
        character.save(healing.rest(character.sheet, hours))
    for tended in table.tx.all(HealAttempted):
        if table.get(tended.value.character) in resting:
            tended.remove()
    publish_action(table.ctx, phrase("risus-deed-rest", who=names_of(resting), hours=hours), resting)


def _those_resting(table: RisusTable, who: str | None) -> list[RisusCharacter]:
    """Someone in a fight elsewhere rests only when named."""
    if who is not None and not table.means_everyone(who):
        return table.several(who)
    present = fights.outside_other_fights(table, participants.fight_here(table.ctx))
    if resting := [each for each in table.group(who) if each in present]:
        return resting
    raise Refusal("fight-nobody-rests")


def heal(table: RisusTable, declared: Declaration, choice: Choice) -> None:
    ctx, healer, patient = table.ctx, table.require(choice.character), table.require(declared.targets[0])
    marks: tuple[Mark, ...] = ()
    if fight := participants.fight_of(ctx, healer.id) or participants.fight_of(ctx, patient.id):
        fight_rules.require_in(healer.sheet)
        fights.add(table, fight, [healer])
        marks = fights.take_turn(table, healer, fight)
    elif ctx.about(HealAttempted, patient.id):
        marks = ("retried",)
    else:
        table.tx.add(HealAttempted(patient.id))
    share = results.throw(table, choice, efforts.pool_of(table, choice, "heal"))
    event = HealRolled(
        shares=(share,),
        patient=patient.id,
        patient_name=patient.name,
        note=declared.note,
        marks=marks + proxy_marks(ctx, healer),
    )
    publish(
        ctx, event.apply(ctx), [healer, patient], also=[fight.id] if fight else [], secret=declared.secret
    )


@without_erased.register
def _without_erased(roll: HealRolled, others: Remaining) -> HealRolled:
    patient_name = UNNAMED if roll.patient in others.erased else roll.patient_name
    return replace(roll_without_erased(roll, others), patient_name=patient_name)
