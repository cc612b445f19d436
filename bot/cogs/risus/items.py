"""Reward items as things. Each is a document of its player's, so that it travels with the character."""

from dataclasses import asdict, replace

from bot import limits
from bot.cogs.risus import efforts
from bot.cogs.risus.changes import item_label
from bot.cogs.risus.documents import HandedOver, Reward, RisusCharacter, StashedItem
from bot.cogs.things.documents import Lot, Share
from bot.cogs.things.holders import Carrying, Held, Holder
from bot.errors import Refusal
from bot.phrases import Text, joined
from bot.reading import names
from bot.reading.text import Typed
from bot.rules.risus.file import read_item
from bot.rules.risus.sheet import Item, Sheet
from bot.rules.risus.text.item_lines import items_of
from bot.storage.documents import Record
from bot.table.read_context import ReadContext
from bot.ui.formatting import with_detail


class Items(Holder[Item]):
    def _records(self) -> dict[str, Record[Reward]]:
        assert self.character
        return {str(record.id): record for _, record in efforts.rewards_of(self.ctx, self.character)}

    def lots(self) -> dict[str, Lot[Item]]:
        return {id: record.value.lot for id, record in self._records().items()}

    def store(self, id: str | None, lot: Lot[Item] | None) -> None:
        assert self.character
        record = self._records()[id] if id else None
        # Undo gives back a difference in uses, so an item that comes to be counted is a new one.
        if lot and record and record.value.item.uses is not None:
            record.value = Reward.of(lot)
            return
        if record:
            record.remove()
        if lot:
            owner, link = self.character.owner, self.character.record.link
            self.ctx.tx.add(Reward.of(lot), scope=owner, owner=owner, link=link)

    def is_barred(self, held: Held[Item]) -> bool:
        return int(held.id) in efforts.barred_ids(self.ctx)

    def require_may_receive(self, thing: Item) -> None:
        if self.is_hidden:
            raise Refusal("risus-npc-no-items")
        for _, namesake in names.exactly(thing.name, self.by_name):
            if self.is_barred(namesake) and not self.ctx.is_gm:
                raise Refusal("risus-item-barred", item=namesake.thing.name)

    def require_may_use(self, held: Held[Item]) -> None:
        self.require_control()
        if self.is_barred(held):
            raise Refusal("risus-item-barred", item=held.thing.name)

    @property
    def may_drop(self) -> bool:
        """A GM bars it instead, since it is its player's at other tables too."""
        return self.character is not None and self.character.owner == self.ctx.caller.id

    def note_handed_over(self, held: Held[Item]) -> None:
        assert self.character
        self.ctx.tx.add(HandedOver(int(held.id)), scope=self.character.owner, owner=self.character.owner)

    def self_recorded(self) -> list[Held[Item]]:
        return [each for each in self.held if each.lot.granted_by is None and each.thing.effect != "other"]


def _label(item: Item) -> Text:
    does = joined(None if item.effect == "other" else efforts.effect_of(item), efforts.refills_of(item))
    return with_detail(item_label(item), does)


def packed(ctx: ReadContext, character: RisusCharacter) -> Sheet:
    """The sheet with its items, for an export."""
    rewards = (record.value for _, record in efforts.rewards_of(ctx, character))
    return replace(character.sheet, items=tuple(replace(each.item, source=_source(each)) for each in rewards))


def _source(reward: Reward) -> str:
    """Who gave it, as one text."""
    if len(reward.shares) > 1:
        named = (each for each in reward.shares if each.giver or each.source)
        return ", ".join(map(_written, named))[: limits.NOTE]
    source, giver = reward.item.source, reward.granted_by
    return f"{source} (GM {giver.name})" if giver and giver.name else source


def _written(share: Share) -> str:
    giver = f"({share.giver.name})" if share.giver and share.giver.name else ""
    return " ".join(filter(None, (share.source, giver, f"×{share.count}")))


CARRYING = Carrying[Item](
    holder=Items,
    stashed=StashedItem,
    read=lambda typed: [replace(item, source="") for item in items_of(Typed.of(typed))],
    read_file=lambda fields: replace(read_item(fields), source=""),
    write_file=asdict,
    label=_label,
    in_document=lambda each: [each.item] if isinstance(each, Reward) and not each.is_owed else [],
    is_plain=lambda item: item == Item(item.name, uses=item.uses),
    is_single=lambda item: item.refills > 0,
    refilled=Item.refilled,
    travels=True,
)
