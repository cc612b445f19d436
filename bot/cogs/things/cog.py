"""Use, Give and Drop on a sheet, Take and Put for the stash, and the guard on undoing a handover."""

from dataclasses import dataclass, replace
from typing import Any, cast

from bot import limits
from bot.cogs.things import cards, holders, moves
from bot.cogs.things.cards import Doing
from bot.cogs.things.documents import Stashed
from bot.cogs.things.holders import STASH, Carrying, Held, Holder
from bot.errors import Refusal
from bot.framework.client import Cog
from bot.framework.decorators import after_action, press
from bot.phrases import Phrase, phrase
from bot.storage.documents import Record, document
from bot.table import undo
from bot.table.announcements import publish_action
from bot.table.context import Context
from bot.table.documents import Seat
from bot.table.events import UNNAMED, Action, LogEntry
from bot.table.pickers import OpenPicker, open_picker
from bot.table.table import Table
from bot.ui.cards import CANCEL, MENU_PAGE, Button, Card, Menu, Option


@document("eotw.handover", undo="never")  # In either game. A stored kind keeps its first name.
@dataclass(frozen=True, kw_only=True)
class Handling(OpenPicker):
    """What is about to be done with a thing. Doing it uses this up, so that a double tap does it once."""

    doing: Doing = "give"
    gear: str = ""  # The thing's id.
    count: int | None = None  # None is all of it, or else that nobody has said yet.


class Things(Cog):
    @press("things.open", "eotw.give")
    async def open(self, ctx: Context) -> None:
        table, doing = Table(ctx), cast(Doing, ctx.press.arg or "give")
        holder = holders.with_id(table, ctx.press.record_id)
        holder.require_control()
        handling = Handling(character=holder.id, doing=doing)
        if len(offered := cards.offered(holder, doing)) == 1:
            handling = _choosing(handling, holder, offered[0])
        _show(open_picker(table, handling), holder)

    @press("things.pick", "eotw.give.pick")
    async def pick(self, ctx: Context) -> None:
        """Choose the thing or how many, or turn a page."""
        record, holder = _pressed(ctx)
        for value in ctx.press.values[:1]:
            if ctx.press.arg == "count":
                record.value = replace(record.value, count=int(value))
            elif held := holder.get(value):
                record.value = _choosing(record.value, holder, held)
        _show(record, holder)

    @press("things.do", "eotw.give.to")
    async def do(self, ctx: Context) -> None:
        record, holder = _pressed(ctx)
        handling, involved = record.value, [holder]
        if (held := holder.get(handling.gear)) is None:
            raise Refusal("things-gone", who=holder.name)
        record.remove()
        if handling.doing == "use":
            deed = moves.use(holder, held, handling.count or 1)
        elif handling.doing == "drop":
            deed = moves.drop(holder, [(held, handling.count)])
        else:
            involved.append(receiver := holders.with_id(holder.table, int(ctx.press.arg)))
            deed = moves.give(holder, [(held, handling.count)], receiver)
        publish_action(ctx, deed, holders.characters_of(involved))

    @after_action()
    async def keep_undo_within_the_limit(self, ctx: Context) -> None:
        if undo.is_undoing(ctx):
            undo.require_room("things", len(ctx.tx.all(Stashed)), limits.LIST)

    @after_action()
    async def keep_undo_from_making_or_losing_things(self, ctx: Context) -> None:
        """Undo may reach only one side of a handover: the other was erased, or has spent it elsewhere."""
        undone = await undo.just_undone(ctx)
        if not (undone and isinstance(undone.event, Action) and undone.event.text.key == moves.GAVE):
            return
        carrying = Table(ctx).game[Carrying]
        made = sum(
            holders.amount_in(carrying, each.latest) - holders.amount_in(carrying, each.original)
            for each in ctx.tx.touched()
        )
        if await _lacks_a_side(ctx, undone):
            later = await ctx.history.told_with(ctx.tx.scope, moves.GAVE, after=undone.number)
            may_be_handed_on = carrying.travels or any([await _lacks_a_side(ctx, each) for each in later])
            if may_be_handed_on or made < 0:
                raise Refusal("undo-handover-erased", action=undo.headline_of(undone))
        elif made:
            raise Refusal("things-undo-moved-on", action=undo.headline_of(undone))


async def _lacks_a_side(ctx: Context, handover: LogEntry) -> bool:
    """A character who was deleted is still among its subjects, and one who was erased has no name."""
    assert isinstance(handover.event, Action)
    deeds = [each for each in (handover.event.text, *handover.event.details) if isinstance(each, Phrase)]
    await ctx.tx.load_ids(handover.subjects)
    is_deleted = any(ctx.tx.get(Seat, id) is None for id in handover.subjects)
    return is_deleted or any(UNNAMED in (each.args.get("who"), each.args.get("to")) for each in deeds)


def _pressed(ctx: Context) -> tuple[Record[Handling], Holder[Any]]:
    table = Table(ctx)
    record = table.pressed(Handling)
    holder = holders.with_id(table, record.value.character)
    holder.require_control()
    if record.owner != ctx.caller.id:  # Everyone controls the stash, but not each other's pickers.
        raise Refusal("button-settled")
    return record, holder


def _choosing(handling: Handling, holder: Holder[Any], held: Held[Any]) -> Handling:
    """People mostly use one and take one. How many they give is asked, since it cannot be taken back."""
    is_copies = held.count and not holder.carrying.is_single(held.thing)
    is_one = handling.doing == "use" or (is_copies and (holder.id == STASH or held.count == 1))
    return replace(handling, gear=held.id, count=1 if is_one else None)


def _show(record: Record[Handling], holder: Holder[Any]) -> None:
    handling = record.value
    if not (offered := cards.offered(holder, handling.doing)):
        raise Refusal("things-nothing", who=holder.name)
    chosen = holder.get(handling.gear)
    options = [Option(holder.carrying.label(each.thing), each.id, each == chosen) for each in offered]
    menus = [Menu(phrase("what-things"), "things.pick", options, record.id)]
    is_ready = chosen is not None
    if chosen and (chosen.count or 0) > 1 and (handling.doing == "use" or holder.has_copies(chosen)):
        menus.append(_count_menu(record, chosen.count or 0))
        is_ready = handling.count is not None or handling.doing == "drop"
    holder.ctx.reply_private(
        Card(
            phrase(f"things-ask-{handling.doing}", who=holder.name),
            [phrase("things-give-at-once") if is_ready and handling.doing in ("give", "take") else None],
            menus,
            choices=_last_taps(record, holder) if is_ready else (),
            pager=Button("", "things.pick", record.id),
        )
    )


def _count_menu(record: Record[Handling], held: int) -> Menu:
    chosen = record.value.count or (held if record.value.doing == "drop" else None)
    some = [Option(f"×{count}", str(count), count == chosen) for count in range(1, min(held, MENU_PAGE))]
    whole = Option(phrase("things-all", count=held), str(held), chosen == held)
    return Menu(phrase("things-how-many"), "things.pick", [whole, *some], record.id, "count")


def _last_taps(record: Record[Handling], holder: Holder[Any]) -> list[Button]:
    match record.value.doing:
        case "use":
            count = record.value.count or 1
            label = phrase("button-use-several", count=count) if count > 1 else phrase("button-use-one")
            return [Button(label, "things.do", record.id, style="primary")]
        case "drop":
            confirm = Button(phrase("button-confirm"), "things.do", record.id, style="danger")
            return [confirm, Button(phrase("button-cancel"), CANCEL)]
    return [
        Button(each.name, "things.do", record.id, each.id, "plain" if each.is_hidden else "primary")
        for each in _receivers(holder, record.value.doing)
    ]


def _receivers(giver: Holder[Any], doing: Doing) -> list[Holder[Any]]:
    """Players first. Not the dead, or an NPC who is out; a player's character who is out will be back."""
    table, stash = giver.table, holders.stash_of(giver.table)
    if doing == "put":
        return [stash]
    players = [each for each in table.players if table.game.is_alive(each.sheet)]
    if doing == "take":
        return [holders.holder_of(table, each) for each in players if table.controls(each)]
    npcs = [each for each in table.characters if each.npc and table.is_standing(each)]
    characters = players if giver.carrying.travels else players + npcs  # An NPC has no player to keep it.
    others = [holders.holder_of(table, each) for each in characters if each.id != giver.id]
    return sorted([*others, stash], key=lambda each: each.is_hidden)
