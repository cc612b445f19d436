"""Reward, on the card that ends a session: tick who gets an item, and then describe it."""

from dataclasses import dataclass, replace

from bot.cogs.risus._documents import RisusCharacter, RisusTable, table_of
from bot.cogs.risus.rewards import grant
from bot.cogs.sessions import sessions
from bot.cogs.sessions.sessions import Session
from bot.errors import Refusal
from bot.framework.client import Cog
from bot.framework.decorators import press
from bot.phrases import phrase
from bot.rules.risus.text.item_lines import item_from_form
from bot.storage.documents import Record, document
from bot.table.context import Context
from bot.table.table import names_of
from bot.ui.cards import Button, Card, Field, Form, Menu, Option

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
            ticked = ctx.press.ticked(_options(await _candidates(table, picker), picker))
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
        picker.remove()
        grant(table, recipients, item_from_form(*(ctx.press.fields.get(each.name, "") for each in _FIELDS)))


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


def _options(candidates: list[RisusCharacter], picker: Record[RewardPicker]) -> list[Option]:
    return [Option(each.name, str(each.id), each.id in picker.value.ticked) for each in candidates]


def _item_button(picker: Record[RewardPicker]) -> Button:
    return Button(phrase("button-name-the-item"), "risus.reward.item", picker.id, style="primary")


async def _show(table: RisusTable, picker: Record[RewardPicker]) -> None:
    if not (candidates := await _candidates(table, picker)):
        raise Refusal("nobody-seated")
    options, recipients = _options(candidates, picker), names_of(_ticked(candidates, picker))
    menu = Menu(phrase("risus-reward-who"), "risus.reward.who", options, picker.id, "tick", 0, len(options))
    table.ctx.reply_private(
        Card(
            phrase("risus-reward-title"),
            [phrase("risus-reward-for", who=recipients) if recipients else phrase("risus-reward-nobody")],
            [menu, [_item_button(picker)] if recipients else []],
            pager=Button("", "risus.reward.who", picker.id),
        )
    )
