"""/risus defense: the trait that defends without its player being asked."""

from dataclasses import replace

from bot.cogs.risus import _attack_state, _options
from bot.cogs.risus._documents import (
    DefaultDefense,
    RisusSeat,
    table_of,
)
from bot.cogs.risus._options import OwnTrait
from bot.errors import Refusal
from bot.framework.client import Cog
from bot.framework.decorators import after_action, command
from bot.framework.options import Playable
from bot.phrases import phrase
from bot.rules.risus import editing
from bot.table.announcements import publish
from bot.table.context import Context
from bot.table.events import Action


class DefaultDefenses(Cog):
    @command("risus defense")
    async def defense(self, ctx: Context, trait: OwnTrait | None = None, who: Playable | None = None) -> None:
        """Set the trait that defends without being asked, or clear it."""
        table = table_of(ctx)
        character = table.actor(who)
        earlier = _attack_state.default_defense(table, character)
        if earlier:
            earlier.remove()
        if trait is not None:
            name = _options.trait_or_none(character.sheet, trait)
            table.tx.add(DefaultDefense(character.id, name), owner=character.owner)
            text = phrase("risus-deed-default", who=character.name, trait=name or phrase("risus-no-trait"))
        elif earlier:
            text = phrase("risus-deed-default-cleared", who=character.name)
        else:
            raise Refusal("risus-no-default", who=character.name)
        publish(ctx, Action(text=text, kind="setup"), [character], secret=character.npc)
        for attack in _attack_state.ready(table):
            if character.id in attack.value.targets:
                ctx.repost(f"attack {attack.id}")

    @after_action("risus")
    async def follow_renamed_traits(self, ctx: Context) -> None:
        defaults = {record.value.character: record for record in ctx.tx.all(DefaultDefense)}
        for seat in ctx.tx.all(RisusSeat):
            default = defaults.get(seat.id)
            if default is None or not seat.dirty or seat.original is None:
                continue
            if renamed := editing.renames(seat.original.sheet, seat.value.sheet).get(default.value.trait):
                default.value = replace(default.value, trait=renamed)
