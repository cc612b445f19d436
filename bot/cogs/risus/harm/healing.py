"""Healing and rest."""

from dataclasses import replace

from bot import limits
from bot.cogs.fights import fights
from bot.cogs.risus import _options, _results, picker
from bot.cogs.risus._documents import Choice, HealAttempted, Picker, RisusTable, table_of
from bot.cogs.risus._options import OwnItems, OwnTrait
from bot.cogs.risus.harm import assign_dice
from bot.cogs.risus.harm._heal_result import HealRolled
from bot.framework.client import Cog
from bot.framework.decorators import command, press
from bot.framework.options import Anyone, Party, Playable
from bot.phrases import phrase
from bot.rules.risus import fights as fight_rules
from bot.rules.risus import healing
from bot.table import participants, repeats
from bot.table.action_log import proxy_marks
from bot.table.announcements import publish, publish_action
from bot.table.context import Context
from bot.table.events import Mark
from bot.table.table import names_of


class Healing(Cog):
    @command("risus heal")
    async def heal(
        self,
        ctx: Context,
        target: Anyone,
        trait: OwnTrait | None = None,
        pump: int = 0,
        bonus: int = 0,
        item: OwnItems | None = None,
        who: Playable | None = None,
        note: str | None = None,
    ) -> None:
        table = table_of(ctx)
        healer = table.actor(who)
        declared = Picker(
            character=healer.id,
            purpose="heal",
            targets=(table.named(target).id,),
            pump=pump,
            bonus=bonus,
            items=_options.items_named(ctx, healer, item),
            note=limits.note(note),
        )
        await picker.declare(table, declared, trait, _heal)

    @press("risus.pick.heal")
    async def trait_picked(self, ctx: Context) -> None:
        table = table_of(ctx)
        _heal(table, *picker.picked(table))

    @press("risus.again.heal")
    async def again(self, ctx: Context) -> None:
        """The healer tries again on the same patient. Anyone else gets their own picker."""
        table = table_of(ctx)
        entry, heal = await repeats.pressed_roll(table, HealRolled)
        pool, healer = heal.shares[0].roll.pool, repeats.own_roller(table, entry, heal.shares[0].character)
        same = Picker(character=(healer or table.actor(None)).id, purpose="heal", targets=(heal.patient,))
        if healer:
            if table.get(heal.patient) is None:
                await ctx.tx.load_ids([heal.patient])  # So that the refusal can name them.
            same = replace(same, bonus=pool.bonus)
            _heal(table, same, same.choice(pool.trait))
        else:
            await picker.offer(table, same)

    @command("risus rest")
    async def rest(self, ctx: Context, hours: int, who: Party | None = None) -> None:
        table = table_of(ctx)
        ctx.require_gm()
        resting = table.group(who)
        assign_dice.settle_hits(table, resting)
        assign_dice.settle_healing(table, resting)
        for character in resting:
            character.save(healing.rest(character.sheet, hours))
        for tended in table.tx.all(HealAttempted):
            if table.get(tended.value.character) in resting:
                tended.remove()
        publish_action(ctx, phrase("risus-deed-rest", who=names_of(resting), hours=hours), resting)


def _heal(table: RisusTable, declared: Picker, choice: Choice) -> None:
    ctx, healer, patient = table.ctx, table.require(choice.character), table.require(declared.targets[0])
    marks: tuple[Mark, ...] = ()
    if fight := participants.fight_of(ctx, healer.id) or participants.fight_of(ctx, patient.id):
        fight_rules.require_in(healer.sheet)
        fights.add(table, fight, [healer])
        marks = fights.take_turn(table, healer, fight)
    elif any(tended.value.character == patient.id for tended in table.tx.all(HealAttempted)):
        marks = ("retried",)
    else:
        table.tx.add(HealAttempted(patient.id))
    share = _results.throw(table, choice, _options.pool_of(table, declared, choice.trait))
    event = HealRolled(
        shares=(share,),
        patient=patient.id,
        patient_name=patient.name,
        note=declared.note,
        marks=marks + proxy_marks(ctx, healer),
    )
    publish(ctx, event.apply(ctx), [healer, patient], also=[fight.id] if fight else [])
