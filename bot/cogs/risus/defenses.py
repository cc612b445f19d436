"""Answering an attack: Defend; and without being asked, /risus defense and Defend for me."""

from dataclasses import replace

from bot.cogs.risus import attacks, efforts, picker
from bot.cogs.risus.documents import (
    Declaration,
    RisusCharacter,
    RisusSeat,
    RisusTable,
    StandingDefense,
    table_of,
)
from bot.cogs.risus.efforts import DefendingTraits
from bot.errors import Refusal
from bot.framework.client import Cog
from bot.framework.decorators import after_action, command, press
from bot.framework.options import Playable
from bot.phrases import phrase
from bot.rules.risus import editing
from bot.table.announcements import publish
from bot.table.context import Context
from bot.table.events import Action
from bot.table.groups import grouped_names
from bot.table.pickers import pressed_picker
from bot.ui.cards import Button, Offer, notice


class Defenses(Cog):
    @press("risus.defend")
    async def defend(self, ctx: Context) -> None:
        """Open the defender's picker, or roll if nobody is awaited any more."""
        table = table_of(ctx)
        attack = attacks.still_open(table, ctx.press.record_id)
        attacks.require_possible(table, attack)
        if awaited := attacks.awaited_in(table, attack.value):
            if not any(map(table.controls, awaited)):
                _offer_own_defense(table)
            defender = table.presser(awaited, "not-awaited")
            await picker.offer(table, Declaration(character=defender.id, purpose="defend", about=attack.id))
        else:  # Whoever was awaited has since left, or set a standing defense.
            if not any(map(table.controls, attacks.involved(table, attack.value))):
                raise Refusal("not-awaited")
            attacks.roll(table, attack)

    @command("risus defense")
    async def defense(
        self, ctx: Context, trait: DefendingTraits | None = None, who: Playable | None = None
    ) -> None:
        """Set the traits that defend without being asked, or clear them."""
        table = table_of(ctx)
        character = table.actor(who)
        if trait is not None:
            standing = _set(table, character, efforts.defending_traits(character.sheet, trait))
            text = phrase("risus-deed-default", who=character.name, trait=standing.label)
        elif earlier := attacks.standing_defense(table, character):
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
        opened, character = pressed_picker(table, Declaration)
        attack = attacks.awaiting_defense(table, opened.value.about, [character])
        opened.remove()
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


def _offer_own_defense(table: RisusTable) -> None:
    """Several attacks may wait at once, and their cards look alike."""
    for character in filter(table.controls, table.characters):
        for attack in attacks.awaiting(table, character):
            attackers = grouped_names(attacks.attackers_of(table, attack.value, against=character))
            defend = Button(phrase("button-defend"), "risus.defend", attack.id, character.id, "primary")
            raise Offer("risus-defend-your-own", [defend], who=character.name, attacker=attackers)


def _set(table: RisusTable, character: RisusCharacter, traits: tuple[str | None, ...]) -> StandingDefense:
    if earlier := attacks.standing_defense(table, character):
        earlier.remove()
    return table.tx.add(StandingDefense(character.id, traits), owner=character.owner).value


def _bring_down_settled_attacks(table: RisusTable, character: RisusCharacter) -> None:
    for attack in attacks.ready(table):
        if character.id in attack.value.targets:
            table.ctx.repost(f"attack {attack.id}")
