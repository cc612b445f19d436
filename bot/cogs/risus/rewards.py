"""Reward items: granting, dropping and barring them, by command or from the card that ends a session."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from discord import app_commands

from bot import limits
from bot.cogs.risus import efforts
from bot.cogs.risus.documents import Barred, Reward, RisusCharacter, RisusTable, table_of
from bot.cogs.sessions import sessions
from bot.cogs.sessions.sessions import Gift, Session
from bot.errors import Refusal
from bot.framework.client import Cog
from bot.framework.decorators import after_action, command, press
from bot.framework.options import Completed, Suggestions
from bot.phrases import Phrase, joined, phrase
from bot.reading import names
from bot.rules.risus.sheet import MOST_USES, Effect, Item, new_item
from bot.rules.risus.text.item_lines import item_from_form
from bot.storage.documents import Record, document
from bot.table import undo
from bot.table.announcements import publish
from bot.table.context import Context
from bot.table.events import Action
from bot.table.table import names_of
from bot.ui.cards import Button, Card, Field, Form, Menu, Option


async def _suggest(ctx: Context, options: app_commands.Namespace) -> Suggestions:
    return [(name, name) for name, _ in efforts.rewards_of(ctx, table_of(ctx).actor(options.who))]


async def _suggest_recipients(ctx: Context, _: app_commands.Namespace) -> Suggestions:
    table = await sessions.with_those_who_left(table_of(ctx))
    everyone = [(phrase("whole-party"), "all")] if ctx.is_gm else []
    return [*everyone, *((each.name, each.name) for each in table.players if table.controls(each))]


Recipients = app_commands.Transform[str, Completed(_suggest_recipients, several=True)]
HeldItem = app_commands.Transform[str, Completed(_suggest)]


class Rewards(Cog):
    @command("risus reward")
    async def reward(
        self,
        ctx: Context,
        name: HeldItem,
        effect: Effect | None = None,
        bonus: int | None = None,
        uses: int | None = None,
        note: str | None = None,
        remove: bool = False,
        who: Recipients | None = None,
    ) -> None:
        """Grant, record, drop or bar an item."""
        table = table_of(ctx)
        named = (
            [table.subject(None)] if who is None else (await sessions.with_those_who_left(table)).group(who)
        )
        characters = [table.controlled(each) for each in named]
        if any(each.npc for each in characters):
            raise Refusal("risus-npc-no-items")
        only_named = (effect, bonus, uses, note) == (None,) * 4
        if remove:
            holders = _holders(ctx, characters, name)
            _publish(ctx, [_remove(ctx, each, name) for each in holders], holders)
        elif only_named and ctx.is_gm and (allowed := _lift_bars(ctx, characters, name)):
            _publish(ctx, allowed, characters)
        else:
            grant(table, characters, new_item(name, effect, bonus, uses, note or ""))

    @after_action("risus")
    async def keep_undo_within_the_limit(self, ctx: Context) -> None:
        for record in ctx.tx.touched() if undo.is_undoing(ctx) else ():
            if isinstance(record.latest, Reward) and record.original is None:
                undo.require_room("items", len(ctx.tx.linked(Reward, record.link)), limits.LIST)


def grant(table: RisusTable, characters: Sequence[RisusCharacter], item: Item, session: int = 0) -> None:
    """Each gets one of their own. What a player gives only to their own characters is self-recorded."""
    ctx = table.ctx
    if item.uses is not None:
        limits.within("uses", item.uses, 1, MOST_USES)
    granted = any(each.owner != ctx.caller.id for each in characters)
    reward = Reward(replace(item, source=table.name), ctx.caller.person) if granted else Reward(item)
    repeats = []
    for character in characters:
        _require_room_for(ctx, character, item)
        added = ctx.tx.add(reward, scope=character.owner, owner=character.owner, link=character.record.link)
        for label, held in efforts.rewards_of(ctx, character):
            if held is added and label != item.name:
                repeats.append(phrase("risus-deed-another-item", who=character.name, item=label))
    key = "risus-deed-granted" if granted else "risus-deed-recorded"
    summary = joined(item.name, efforts.item_summary(item))
    deed = phrase(key, who=names_of(characters), summary=summary)
    publish(ctx, Gift(text=deed, details=tuple(repeats), session=session), characters)


def _require_room_for(ctx: Context, character: RisusCharacter, item: Item) -> None:
    held = efforts.rewards_of(ctx, character)
    if len(held) >= limits.LIST:
        raise Refusal("risus-items-full", who=character.name, limit=limits.LIST)
    for _, namesake in names.exactly(item.name, held):
        if namesake.id in efforts.barred_ids(ctx) and not ctx.is_gm:
            raise Refusal("risus-item-barred", item=namesake.value.item.name)


def _publish(ctx: Context, deeds: Sequence[Phrase], characters: Sequence[RisusCharacter]) -> None:
    publish(ctx, Action(text=deeds[0], details=tuple(deeds[1:]), kind="setup"), characters)


def _holders(ctx: Context, characters: Sequence[RisusCharacter], name: str) -> Sequence[RisusCharacter]:
    """Those with an item of just that name. With none, all of them, and each must have one like it."""
    return [each for each in characters if names.exactly(name, efforts.rewards_of(ctx, each))] or characters


def _remove(ctx: Context, character: RisusCharacter, name: str) -> Phrase:
    item = names.find(name, efforts.rewards_of(ctx, character))
    words = {"who": character.name, "item": item.value.item.name}
    if character.owner == ctx.caller.id:
        item.remove()
        return phrase("risus-deed-dropped", **words)
    if item.id in efforts.barred_ids(ctx):
        raise Refusal("risus-item-barred", item=item.value.item.name)
    ctx.tx.add(Barred(item.id))
    return phrase("risus-deed-barred", **words)


def _lift_bars(ctx: Context, characters: Sequence[RisusCharacter], name: str) -> list[Phrase]:
    """A GM who names a barred item, and nothing else, allows it again."""
    bars, lifted = {bar.value.item: bar for bar in ctx.tx.all(Barred)}, []
    for character in characters:
        for label, item in names.exactly(name, efforts.rewards_of(ctx, character)):
            if item.id in bars:
                bars[item.id].remove()
                lifted.append(phrase("risus-deed-allowed", who=character.name, item=label))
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
        for abandoned in ctx.tx.all(RewardPicker):
            if abandoned.owner == ctx.caller.id:
                abandoned.remove()
        came = tuple(each.id for each in await sessions.characters_of(table, session))
        await _show(table, ctx.tx.add(RewardPicker(session.id, came), owner=ctx.caller.id))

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
        session = picker.value.session
        picker.remove()
        grant(table, recipients, item, session)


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
