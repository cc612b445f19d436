"""A player's stored drafts: asking their questions, keeping each turn, and ending them."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any

from bot.cogs.characters import exports, seating
from bot.cogs.characters.parts import Formats, Portability
from bot.cogs.creation import question_card
from bot.cogs.creation.questions import Draft
from bot.cogs.creation.steps import Steps, Turn
from bot.errors import Refusal
from bot.framework.delivery import Delivery
from bot.framework.errors import Undeliverable
from bot.phrases import Text, phrase
from bot.storage import cards
from bot.storage.database import Database
from bot.storage.documents import ARCHIVE, LoadedOnDemand, Record, document
from bot.storage.errors import Unavailable
from bot.storage.transaction import Transaction
from bot.table.context import Context
from bot.table.game import Game
from bot.ui.cards import Card, File, notice
from bot.ui.formatting import small

DraftRecord = Record[Draft[Any]]


async def of_caller(ctx: Context) -> list[DraftRecord]:
    await ctx.tx.load_scope(ctx.caller.id)
    return ctx.tx.all(Draft, ctx.caller.id)


async def answering(ctx: Context) -> DraftRecord | None:
    """The one that takes the caller's messages here. In a channel, that ends with its campaign."""
    record = next((record for record in await of_caller(ctx) if record.value.answering), None)
    return None if record and not ctx.caller.is_alone and has_lost_its_table(ctx, record) else record


def make_answering(ctx: Context, chosen: DraftRecord) -> None:
    for record in ctx.tx.all(Draft, ctx.caller.id):
        record.value = replace(record.value, answering=record is chosen)


def has_lost_its_table(ctx: Context, record: DraftRecord) -> bool:
    campaign = ctx.tx.campaign
    return bool(record.value.campaign) and not (
        campaign and campaign.id == record.value.campaign and not campaign.ended
    )


def ask(ctx: Context, record: DraftRecord, turn: Turn | None = None, *, in_channel: bool) -> None:
    """With no turn, the dialogue starts or resumes."""
    _supersede_question(ctx, record, is_last=False)
    steps, before = Steps(ctx, record.value), record.original if turn else None
    card = question_card.draw(steps, record.id, turn or steps.stay(), before, in_channel=in_channel)
    ctx.out.chat.card, ctx.out.chat.as_follow_up = card, _for_buttons_only(card)


def _for_buttons_only(question: Card) -> Card:
    """A reply reaches the bot only from an ordinary message, so a follow-up must not ask for one."""
    by_reply, by_button = small(phrase("draft-how-here")), small(phrase("draft-how-follow-up"))
    return replace(question, lines=[by_button if line == by_reply else line for line in question.lines])


def _supersede_question(ctx: Context, record: DraftRecord, *, is_last: bool) -> None:
    """The question before loses its buttons, which could only refuse, and the new one's place is noted."""
    asked = question_card.title_of(Steps(ctx, record.original or record.value))
    scope, key = ctx.caller.id, f"question {record.id}"

    async def retire(database: Database, delivery: Delivery) -> None:
        newest = delivery.chat_message
        if not (newest or is_last):
            return
        with suppress(Undeliverable, Unavailable):  # The old buttons stay, and still answer.
            async with database.writing() as connection:
                earlier = (await cards.find(connection, scope, [key])).get(key)
                await cards.save(connection, {(scope, key): None if is_last else newest})
                await connection.commit()
            if earlier and not (newest and newest.message_id == earlier.message_id):
                await delivery.edit(earlier, notice(small(asked)), ctx.out)

    ctx.out.chat.after_sending = retire


async def keep(ctx: Context, record: DraftRecord, turn: Turn) -> None:
    """Store the turn, and say what comes next."""
    if turn.ending == "done":
        await finish(ctx, record, turn.draft.sheet)
    elif turn.ending == "cancel":
        _close(ctx, record, notice(phrase("draft-canceled")))
    else:
        if turn.draft != record.value:
            record.value = replace(turn.draft, turn=turn.draft.turn + 1)
        make_answering(ctx, record)
        ask(ctx, record, turn, in_channel=not ctx.caller.is_alone)


async def finish(ctx: Context, record: DraftRecord, sheet: Any, notes: Sequence[Text] = ()) -> None:
    draft = record.value
    at_table = bool(draft.campaign) and not has_lost_its_table(ctx, record)
    made = await seating.add_character(ctx, ctx.games[draft.game], sheet, at_table=at_table, notes=notes)
    if ctx.caller.channel_id != draft.channel and at_table:
        ctx.out.cards.channel_id = draft.channel
    if not ctx.caller.is_alone and made.pager:  # The whole sheet may hold private text.
        sheet_button = replace(made.pager, label=phrase("button-sheet"))
        made = Card(made.title, made.lines[:1], [[sheet_button]], tone=made.tone)
    _close(ctx, record, replace(made, pager=None))


async def hand_over(ctx: Context, record: DraftRecord) -> None:
    """Its campaign has ended, and so does the draft. What was written is not lost."""
    steps = Steps(ctx, record.value)
    game, sheet = ctx.games[steps.draft.game], steps.draft.sheet
    try:
        steps.require_complete()
    except Refusal:
        _close(ctx, record, notice(phrase("draft-ended-unfinished"), *question_card.sheet_so_far(steps)))
        return
    if game.find(Portability):
        await finish(ctx, record, sheet, [phrase("draft-table-gone-saved")])
    else:
        shown = sheet if ctx.caller.is_alone else game[Formats].without_secrets(sheet)
        file = File(exports.file_name(sheet.name, "json"), game[Formats].write_file(shown).encode())
        _close(ctx, record, Card(sheet.name, [phrase("draft-table-gone")], files=[file]))


async def discard_for(ctx: Context, game: Game[Any]) -> None:
    """They have pasted a sheet instead."""
    tables = (0, ctx.tx.campaign.id) if ctx.tx.campaign else (0,)
    for record in await of_caller(ctx):
        is_the_one_in_hand = record.value.campaign in tables or (
            ctx.caller.is_alone and record.value.answering
        )
        if record.value.game == game.key and is_the_one_in_hand:
            _close(ctx, record, None)


def _close(ctx: Context, record: DraftRecord, closing: Card | None) -> None:
    _supersede_question(ctx, record, is_last=True)
    record.remove()
    ctx.out.chat.card, ctx.out.chat.as_follow_up = closing, None


@document("archived.answer", undo="never")
@dataclass(frozen=True)
class Answer(LoadedOnDemand):
    """It names nobody, and so outlasts `/me forget`: a private answer must not then turn up in replays."""

    message: int

    def loaded_with(self, owner: int | None) -> int:
        return ARCHIVE


def mark(ctx: Context) -> None:
    """The caller's message was for the bot, though it leaves no action: keep it out of replays."""
    if ctx.tx.campaign and ctx.caller.guild_id:
        ctx.tx.add(Answer(ctx.caller.request_id))


async def message_ids(tx: Transaction) -> set[int]:
    await tx.load_with(ARCHIVE)
    return {record.value.message for record in tx.all(Answer)}
