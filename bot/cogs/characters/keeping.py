"""A GM's lasting change to a character that travels holds at that table, until its owner keeps it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

from bot.cogs.characters.parts import LastingChanges, Portability
from bot.errors import Refusal
from bot.framework.client import Cog
from bot.framework.decorators import press
from bot.phrases import Phrase, Text, phrase
from bot.storage.documents import document
from bot.storage.transaction import Transaction
from bot.table.announcements import publish, publish_action
from bot.table.context import Context
from bot.table.documents import Character, OfCharacter
from bot.table.events import Action, LogEntry
from bot.table.table import Table
from bot.ui.cards import Button, Card, notice
from bot.ui.formatting import small


@document("keep-offer")
@dataclass(frozen=True)
class KeepOffer(OfCharacter):
    character: int
    action: int
    dice: dict[str, int]  # By trait. One that was taken away has 0.


@document("lasting-change")
@dataclass(frozen=True, kw_only=True)
class LastingChange(Action):
    def story(self) -> Card:
        return notice(self.text, *self.details, small(phrase("adjust-holds-here")))

    def buttons(self, tx: Transaction, entry: LogEntry) -> list[Button]:
        is_open = any(offer.value.action == entry.id for offer in tx.all(KeepOffer))
        return [Button(phrase("button-keep"), "adjust.keep", entry.id)] if is_open else []


def publish_with_offers(
    table: Table[Any], deed: Phrase, characters: Sequence[Character[Any]], details: Sequence[Text] = ()
) -> None:
    ctx = table.ctx
    lasting = [(each, dice) for each in characters if (dice := _lasting_changes(table, each))]
    for character, dice in lasting:
        ctx.tx.add(KeepOffer(character.id, ctx.caller.request_id, dice), owner=character.owner)
    if lasting:
        publish(ctx, LastingChange(text=deed, details=tuple(details)), characters)
    else:
        publish_action(ctx, deed, characters, *details)


def _lasting_changes(table: Table[Any], character: Character[Any]) -> dict[str, int]:
    changes, seat = table.game.find(LastingChanges), character.record
    if not (changes and seat.link and seat.original):
        return {}
    before, after = changes.numbers(seat.original.sheet), changes.numbers(character.sheet)
    return {name: after.get(name, 0) for name in before | after if before.get(name) != after.get(name)}


def _keep(table: Table[Any], character: Character[Any], offer: KeepOffer) -> None:
    """Only what still holds at the table: an older card must not take back a newer change."""
    changes = table.game[LastingChanges]
    now = changes.numbers(character.sheet)
    if not (holding := [name for name, dice in offer.dice.items() if now.get(name, 0) == dice]):
        raise Refusal("adjust-changed-again", who=character.name)
    original = table.tx.get(table.game.seat, character.record.link or 0, table.ctx.caller.id)
    assert original is not None
    kept = changes.keep(original.value.sheet, character.sheet, holding)
    original.value = replace(original.value, sheet=table.game[Portability].rested(kept))


class Keeping(Cog):
    @press("adjust.keep")
    async def keep(self, ctx: Context) -> None:
        """Make the change in the originals of the presser's own characters."""
        table = Table(ctx)
        offers = [each for each in ctx.tx.all(KeepOffer) if each.value.action == ctx.press.record_id]
        if not offers:
            raise Refusal("button-settled")
        if not (own := [each for each in offers if each.owner == ctx.caller.id]):
            raise Refusal("adjust-owner-keeps")
        characters = [table.require(offer.value.character) for offer in own]
        for offer, character in zip(own, characters, strict=True):
            _keep(table, character, offer.value)
            offer.remove()
        ctx.redrawn.add(f"action {ctx.press.record_id}")
        kept = phrase("adjust-deed-kept", who=tuple(each.name for each in characters))
        publish(ctx, Action(text=kept, kind="setup"), characters)
