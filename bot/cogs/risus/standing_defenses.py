"""Defending without being asked: /risus defense, and Defend for me."""

from dataclasses import replace

from bot.cogs.risus import _attack_state, _options, attacks
from bot.cogs.risus._options import DefendingTraits
from bot.cogs.risus.documents import (
    Declaration,
    RisusCharacter,
    RisusSeat,
    RisusTable,
    StandingDefense,
    table_of,
)
from bot.errors import Refusal
from bot.framework.client import Cog
from bot.framework.decorators import after_action, command, press
from bot.framework.options import Playable
from bot.phrases import phrase
from bot.rules.risus import editing
from bot.table.announcements import publish
from bot.table.context import Context
from bot.table.events import Action
from bot.table.pickers import pressed_picker
from bot.ui.cards import notice


class StandingDefenses(Cog):
    @command("risus defense")
    async def defense(
        self, ctx: Context, trait: DefendingTraits | None = None, who: Playable | None = None
    ) -> None:
        """Set the traits that defend without being asked, or clear them."""
        table = table_of(ctx)
        character = table.actor(who)
        if trait is not None:
            standing = _set(table, character, _options.defending_traits(character.sheet, trait))
            text = phrase("risus-deed-default", who=character.name, trait=standing.label)
        elif earlier := _attack_state.standing_defense(table, character):
            earlier.remove()
            text = phrase("risus-deed-default-cleared", who=character.name)
        else:
            raise Refusal("risus-no-default", who=character.name)
        publish(ctx, Action(text=text, kind="setup"), [character], secret=character.npc)
        _bring_down_settled_attacks(table, character)

    @press("risus.defend.always")
    async def defend_for_me(self, ctx: Context) -> None:
        """Their best trait answers this attack, and all that follow."""
        table = table_of(ctx)
        picker, character = pressed_picker(table, Declaration)
        attack = attacks.awaiting_defense(table, picker.value.about, [character])
        picker.remove()
        _set(table, character, ())
        attacks.defense_chosen(table, attack, [character])
        ctx.reply_private(notice(phrase("risus-defends-unasked", who=character.name)))
        _bring_down_settled_attacks(table, character)

    @after_action("risus")
    async def follow_renamed_traits(self, ctx: Context) -> None:
        defenses = {record.value.character: record for record in ctx.tx.all(StandingDefense)}
        for seat in ctx.tx.all(RisusSeat):
            standing = defenses.get(seat.id)
            if standing is None or not seat.dirty or seat.original is None:
                continue
            renames = editing.renames(seat.original.sheet, seat.value.sheet)
            traits = tuple(renames.get(name, name) for name in standing.value.traits)
            if traits != standing.value.traits:
                standing.value = replace(standing.value, traits=traits)


def _set(table: RisusTable, character: RisusCharacter, traits: tuple[str | None, ...]) -> StandingDefense:
    if earlier := _attack_state.standing_defense(table, character):
        earlier.remove()
    return table.tx.add(StandingDefense(character.id, traits), owner=character.owner).value


def _bring_down_settled_attacks(table: RisusTable, character: RisusCharacter) -> None:
    for attack in _attack_state.ready(table):
        if character.id in attack.value.targets:
            table.ctx.repost(f"attack {attack.id}")
