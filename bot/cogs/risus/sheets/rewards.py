"""Reward items: granting, dropping and barring them, and the reroll that one can buy."""

from dataclasses import replace

from discord import app_commands

from bot import names
from bot.cogs.risus import _options
from bot.cogs.risus._documents import Barred, Player, Reward, RisusTable, table_of
from bot.cogs.risus._results import RisusRoll
from bot.errors import Refusal
from bot.framework.client import Cog
from bot.framework.decorators import command, press
from bot.framework.options import Completed, Playable, Suggestions
from bot.phrases import joined, say
from bot.play import undo
from bot.play.announcements import may_see, publish
from bot.play.context import Call
from bot.play.events import Deed
from bot.rules import limits
from bot.rules.risus import checks
from bot.rules.risus.sheet import MOST_USES, Effect, new_item
from bot.storage.history import Entry
from bot.ui.cards import Button, Offer


async def _suggest(call: Call, options: app_commands.Namespace) -> Suggestions:
    return [(name, name) for name, _ in _options.rewards_of(call, table_of(call).actor(options.who))]


HeldItem = app_commands.Transform[str, Completed(_suggest)]


class Rewards(Cog):
    @command("risus reward")
    async def reward(
        self,
        call: Call,
        name: HeldItem,
        effect: Effect | None = None,
        bonus: int | None = None,
        uses: int | None = None,
        note: str | None = None,
        remove: bool = False,
        who: Playable | None = None,
    ) -> None:
        table = table_of(call)
        character = table.actor(who)
        if character.npc:
            raise Refusal("risus-npc-no-items")
        if remove:
            _remove(table, character, name)
            return
        if (effect, bonus, uses, note) == (None,) * 4 and call.is_gm and _lift_bar(table, character, name):
            return
        limits.at_most("items", len(_options.rewards_of(call, character)) + 1, limits.LIST)
        if uses is not None:
            limits.within("uses", uses, 1, MOST_USES)
        granted = character.owner != call.caller.id
        for _, held in names.exactly(name, _options.rewards_of(call, character)):
            if held.id in _options.barred_ids(call) and not call.is_gm:
                raise Refusal("risus-item-barred", item=held.value.item.name)
        item = new_item(name, effect, bonus, uses, note or "", source=table.name if granted else "")
        reward = Reward(item, call.caller.person if granted else None)
        call.tx.add(reward, scope=character.owner, owner=character.owner, link=character.record.link)
        key = "risus-deed-granted" if granted else "risus-deed-recorded"
        text = say(key, who=character.name, summary=joined(item.name, _options.item_summary(item)))
        publish(call, Deed(text=text, kind="setup"), [character])

    @press("risus.reroll")
    async def reroll(self, call: Call) -> None:
        table, entry = table_of(call), await undo.pressed_entry(call)
        undo.require_standing(entry)
        event: RisusRoll = entry.event
        offers = [
            (roller, name, item)
            for roller in table.among(share.character for share in event.shares)
            for name, item in _options.usable_rewards(call, roller, rerolls=True)
            if table.controls(roller)
            and item.id not in event.rerolled_with
            and call.press.arg in ("", str(item.id))
        ]
        if not offers or not may_see(call, entry):
            raise Refusal("risus-no-reroll")
        if len(offers) > 1:
            choices = [
                Button(f"{roller.name} · {name}", "risus.reroll", entry.id, item.id)
                for roller, name, item in offers
            ]
            raise Offer("risus-which-reroll", choices, Button("", "risus.reroll", entry.id))
        roller, _, item = offers[0]
        await _require_fresh(call, entry, roller)
        await undo.rewind(call, entry)
        _options.spend(item)
        shares = tuple(
            replace(share, roll=checks.roll(share.roll.pool, call.d6))
            if share.character == roller.id
            else share
            for share in event.shares
        )
        rerolled = replace(event, shares=shares, rerolled_with=(*event.rerolled_with, item.id))
        await undo.supersede(call, entry, rerolled, "rerolled")


async def _require_fresh(call: Call, entry: Entry, roller: Player) -> None:
    """A reroll is offered until a sheet in the roll changes again, or its owner rolls again."""
    sheets = {character.id for character in table_of(call).among(entry.subjects)}
    for later in await call.tx.history.involving(call.tx.scope, sheets, after=entry.number):
        rolled = isinstance(later.event, RisusRoll) and any(
            s.character == roller.id for s in later.event.shares
        )
        if rolled or later.changed & sheets:
            raise Refusal("risus-reroll-late", action=undo.headline_of(later))


def _remove(table: RisusTable, character: Player, name: str) -> None:
    call = table.call
    item = names.find(name, _options.rewards_of(call, character))
    words = {"who": character.name, "item": item.value.item.name}
    if character.owner == call.caller.id:
        item.remove()
        publish(call, Deed(text=say("risus-deed-dropped", **words), kind="setup"), [character])
    elif item.id in _options.barred_ids(call):
        raise Refusal("risus-item-barred", item=item.value.item.name)
    else:
        call.tx.add(Barred(item.id))
        publish(call, Deed(text=say("risus-deed-barred", **words), kind="setup"), [character])


def _lift_bar(table: RisusTable, character: Player, name: str) -> bool:
    """A GM who names a barred item, and nothing else, allows it again."""
    for label, item in names.exactly(name, _options.rewards_of(table.call, character)):
        for bar in table.tx.all(Barred):
            if bar.value.item == item.id:
                bar.remove()
                allowed = say("risus-deed-allowed", who=character.name, item=label)
                publish(table.call, Deed(text=allowed, kind="setup"), [character])
                return True
    return False
