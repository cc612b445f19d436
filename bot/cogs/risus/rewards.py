"""/risus reward, and Reward on the card that ends a session: what an item does, and barring one."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from itertools import product

from discord import app_commands

from bot import limits
from bot.cogs.risus import efforts
from bot.cogs.risus.changes import item_label
from bot.cogs.risus.documents import Barred, HandedOver, Reward, RisusCharacter, RisusTable, table_of
from bot.cogs.sessions import sessions
from bot.cogs.sessions.sessions import Gift, Session
from bot.cogs.things import holders, moves, near_names
from bot.cogs.things.holders import Holder
from bot.cogs.things.moves import HeldThings, Receivers
from bot.cogs.things.near_names import Meant
from bot.errors import Refusal
from bot.framework.client import Cog
from bot.framework.decorators import after_action, command, press
from bot.framework.options import Completed, Suggestions
from bot.phrases import Phrase, Text, phrase
from bot.rules.risus.sheet import MOST_USES, Effect, Item, with_options
from bot.rules.risus.text.item_lines import item_from_form
from bot.storage.documents import Record, document
from bot.table import pickers, undo
from bot.table.announcements import publish
from bot.table.context import Context
from bot.table.documents import OfPlayer
from bot.table.events import Action
from bot.table.table import names_of
from bot.ui.cards import Button, Card, Field, Form, Menu, Option


async def _suggest_recipients(ctx: Context, _: app_commands.Namespace) -> Suggestions:
    table = await sessions.with_those_who_left(table_of(ctx))
    everyone = [(phrase("whole-party"), "all")] if ctx.is_gm else []
    own = [(each.name, each.name) for each in table.players if table.controls(each)]
    return [*everyone, *own, moves.stash_suggestion(ctx)]


Recipients = app_commands.Transform[str, Completed(_suggest_recipients, several=True)]


@dataclass(frozen=True)
class Grant:
    recipients: tuple[int, ...]
    items: tuple[Item, ...]
    session: int = 0
    meant: Meant = field(default_factory=dict)


@document("risus.reward-question", undo="never")
@dataclass(frozen=True)
class RewardQuestion(OfPlayer):
    answers: tuple[Grant, ...]


class Rewards(Cog):
    @command("risus reward")
    async def reward(
        self,
        ctx: Context,
        name: HeldThings,
        effect: Effect | None = None,
        bonus: int | None = None,
        uses: int | None = None,
        note: str | None = None,
        remove: bool = False,
        who: Recipients | None = None,
        to: Receivers | None = None,
        refills: bool = False,
    ) -> None:
        """Grant, record, hand over, drop or bar items."""
        table = table_of(ctx)
        named = holders.controlled(await sessions.with_those_who_left(table) if who else table, who)
        if any(holder.is_hidden for holder in named):
            raise Refusal("risus-npc-no-items")
        is_described = (effect, bonus, note, refills) != (None, None, None, False)
        if to is not None and (is_described or remove):
            raise Refusal("things-give-as-it-is")
        if to is not None:
            moves.give_named(table, named, name, to, uses)
        elif remove:
            having, lacks = moves.having(named, name, uses)
            _publish(ctx, [*(deed for each in having for deed in _remove(each, name, uses)), *lacks], having)
        else:
            # The name of an item that is held may itself look like a list.
            held = next(filter(None, (each.called(name) for each in named)), None)
            listed = [Item(held.name)] if held else holders.read(table, name)
            items = tuple(with_options(each, effect, bonus, uses, note, refills=refills) for each in listed)
            _grant_or_ask(named, Grant(tuple(each.id for each in named), items))

    @press("risus.reward.answer")
    async def answer(self, ctx: Context) -> None:
        """Say which item a near name meant."""
        table = table_of(ctx)
        grant = pickers.pressed_answer(ctx, pickers.pressed_question(table, RewardQuestion).value.answers)
        _grant_or_ask(await _recipients(table, grant), grant)

    @after_action("risus")
    async def keep_undo_from_making_items(self, ctx: Context) -> None:
        """Past the limit, or beside the one that was handed over at another table."""
        if not (undone := await undo.just_undone(ctx)):
            return
        handed_over = {each.value.item for each in ctx.tx.loaded(HandedOver)}
        for record in (each for each in ctx.tx.touched() if each.kind.type is Reward):
            now, was_gone = record.latest, record.original is None
            if record.id in handed_over and (now.is_owed if now and now.adds_up else was_gone):
                raise Refusal("things-undo-moved-on", action=undo.headline_of(undone))
            if now and not now.is_owed:
                held = [each for each in ctx.tx.linked(Reward, record.link) if not each.value.is_owed]
                undo.require_room("items", len(held), limits.LIST)


async def _recipients(table: RisusTable, grant: Grant) -> list[Holder[Item]]:
    """Some may have left: during the open session, or during the one that it rewards."""
    came = (
        await sessions.characters_of(table, await _session(table.ctx, grant.session)) if grant.session else []
    )
    by_id = {each.id: holders.holder_of(table, each) for each in came}
    table = await sessions.with_those_who_left(table)
    return [by_id.get(id) or holders.with_id(table, id) for id in grant.recipients]


def _grant_or_ask(recipients: Sequence[Holder[Item]], grant: Grant) -> None:
    """Nothing is granted until each near name is settled."""
    ctx = recipients[0].ctx
    pickers.withdraw_own(ctx, RewardQuestion)

    def question(answers: Sequence[Meant]) -> RewardQuestion:
        return RewardQuestion(tuple(replace(grant, meant=each) for each in answers))

    typed = product(recipients, (item.name for item in grant.items))
    if near_names.ask_first(typed, grant.meant, "risus.reward.answer", question):
        return
    only_names = not grant.session and all(item == Item(item.name) for item in grant.items)
    meant = [grant.meant.get(item.name, item.name) for item in grant.items]
    if only_names and ctx.is_gm and (allowed := _lift_bars(ctx, recipients, meant)):
        _publish(ctx, allowed, recipients)
    else:
        _grant(recipients, grant)


def _grant(recipients: Sequence[Holder[Item]], grant: Grant) -> None:
    """Each gets their own. The card is an adjustment's, unless there is a new item to describe."""
    ctx, new_items, repeats = recipients[0].ctx, {}, []
    labels: dict[Item, Text] = {}
    for holder, typed in product(recipients, grant.items):
        name = near_names.name_meant(holder, typed.name, grant.meant)
        item = replace(typed, name=held.thing.name if (held := holder.called(name)) else name)
        labels[typed] = item_label(item)
        if item.uses is not None:
            limits.within("uses", item.uses, 1, MOST_USES)
        had = len(holder.held)
        holders.gain_thing(holder, item)
        for new in holder.held[had:]:
            new_items[typed] = _described(new.thing)
            if new.name != new.thing.name:
                repeats.append(phrase("risus-deed-another-item", who=holder.name, item=new.name))
    key = "risus-deed-granted" if any(each.is_granted_to for each in recipients) else "risus-deed-recorded"
    summary = tuple((labels | new_items).values())
    who = tuple(each.name for each in recipients)
    deed = phrase(key, who=who, summary=summary) if new_items else moves.changed(recipients)
    gift = Gift(text=deed, details=tuple(repeats), session=grant.session)
    publish(ctx, gift, holders.characters_of(recipients))


def _described(item: Item) -> Text:
    return efforts.item_summary(item.name, item)


def _publish(ctx: Context, deeds: Sequence[Phrase], named: Sequence[Holder[Item]]) -> None:
    publish(ctx, Action(text=deeds[0], details=tuple(deeds[1:]), kind="setup"), holders.characters_of(named))


def _remove(holder: Holder[Item], name: str, count: int | None) -> list[Phrase]:
    portions = moves.portions(holder, name, count, whole_names=holder.may_drop)
    if holder.may_drop:
        return [moves.drop(holder, portions)]
    for held, _ in portions:
        if int(held.id) in efforts.barred_ids(holder.ctx):
            raise Refusal("risus-item-barred", item=held.thing.name)
        holder.ctx.tx.add(Barred(int(held.id)))
    return [phrase("risus-deed-barred", who=holder.name, item=held.thing.name) for held, _ in portions]


def _lift_bars(ctx: Context, named: Sequence[Holder[Item]], listed: Sequence[str]) -> list[Phrase]:
    """A GM who names a barred item, and nothing else, allows it again."""
    bars, lifted = {str(bar.value.item): bar for bar in ctx.tx.all(Barred)}, []
    for holder, name in product(named, listed):
        if (held := holder.called(name)) and (bar := bars.pop(held.id, None)):
            bar.remove()
            lifted.append(phrase("risus-deed-allowed", who=holder.name, item=held.name))
    return lifted


_FIELDS = (
    Field("name", phrase("risus-reward-name"), required=True),
    Field("effect", phrase("risus-reward-effect"), hint=phrase("risus-reward-effect-hint")),
    Field("uses", phrase("what-uses"), hint=phrase("risus-reward-uses-hint")),
    Field("note", phrase("what-note")),
)


@document("risus.reward-picker", undo="never")
@dataclass(frozen=True)
class RewardPicker:
    """Giving the item uses it up, so that a form sent twice gives one."""

    session: int
    ticked: tuple[int, ...]


class SessionReward(Cog):
    """Tick who gets an item, and then describe it."""

    @press("risus.reward")
    async def open(self, ctx: Context) -> None:
        """Start with everyone who came."""
        table = table_of(ctx)
        ctx.require_gm()
        session = await _session(ctx, ctx.press.record_id)
        came = tuple(each.id for each in await sessions.characters_of(table, session))
        await _show(table, pickers.open_own(ctx, RewardPicker(session.id, came)))

    @press("risus.reward.who")
    async def tick(self, ctx: Context) -> None:
        """Also turns the menu's pages, which ticks nobody."""
        table = table_of(ctx)
        picker = _pressed(table)
        if ctx.press.arg == "tick":
            ticked = ctx.press.ticked(_recipient_options(await _candidates(table, picker), picker))
            picker.value = replace(picker.value, ticked=tuple(map(int, ticked)))
        await _show(table, picker)

    @press("risus.reward.item", reads=True)
    async def open_form(self, ctx: Context) -> None:
        opener = _item_button(_pressed(table_of(ctx)))
        ctx.open(Form(phrase("button-reward"), _FIELDS, replace(opener, verb="risus.reward.give"), opener))

    @press("risus.reward.give")
    async def give(self, ctx: Context) -> None:
        table = table_of(ctx)
        picker = _pressed(table)
        if not (recipients := _ticked(await _candidates(table, picker), picker)):
            raise Refusal("risus-reward-nobody")
        item = item_from_form(*(ctx.press.fields.get(each.name, "") for each in _FIELDS))
        grant = Grant(tuple(each.id for each in recipients), (item,), picker.value.session)
        picker.remove()
        _grant_or_ask([holders.holder_of(table, each) for each in recipients], grant)


def _pressed(table: RisusTable) -> Record[RewardPicker]:
    table.ctx.require_gm()
    return table.pressed(RewardPicker)


async def _session(ctx: Context, id: int) -> Session:
    for session in await sessions.all_of(ctx.tx):
        if session.id == id:
            return session
    raise Refusal("button-settled")


async def _candidates(table: RisusTable, picker: Record[RewardPicker]) -> list[RisusCharacter]:
    """The party too: someone who only talked all evening left no trace in history."""
    session = await _session(table.ctx, picker.value.session)
    return await sessions.characters_of(table, session, with_party=True)


def _ticked(candidates: list[RisusCharacter], picker: Record[RewardPicker]) -> list[RisusCharacter]:
    return [each for each in candidates if each.id in picker.value.ticked]


def _recipient_options(candidates: list[RisusCharacter], picker: Record[RewardPicker]) -> list[Option]:
    return [Option(each.name, str(each.id), each.id in picker.value.ticked) for each in candidates]


def _item_button(picker: Record[RewardPicker]) -> Button:
    return Button(phrase("button-name-the-item"), "risus.reward.item", picker.id, style="primary")


async def _show(table: RisusTable, picker: Record[RewardPicker]) -> None:
    if not (candidates := await _candidates(table, picker)):
        raise Refusal("nobody-seated")
    options, recipients = _recipient_options(candidates, picker), names_of(_ticked(candidates, picker))
    menu = Menu(phrase("risus-reward-who"), "risus.reward.who", options, picker.id, "tick", 0, len(options))
    table.ctx.reply_private(
        Card(
            phrase("risus-reward-title"),
            [phrase("risus-reward-for", who=recipients) if recipients else phrase("risus-reward-nobody")],
            [menu, [_item_button(picker)] if recipients else []],
            pager=Button("", "risus.reward.who", picker.id),
        )
    )
