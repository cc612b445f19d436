"""/char create, and the three ways of answering its questions: chat, buttons and forms."""

from dataclasses import replace
from typing import Any, Literal

from bot.errors import Refusal
from bot.framework.client import Cog
from bot.framework.decorators import command, each_game, press
from bot.phrases import phrase
from bot.play import dialogue, seating
from bot.play.context import Context
from bot.play.dialogue import DraftRecord
from bot.play.documents import Draft
from bot.play.game import Game
from bot.play.table import require_campaign
from bot.ui.cards import Button, Card, Field, Form, Offer, notice


class Creation(Cog):
    @command("char create", choices={"game": each_game})
    async def create(
        self, ctx: Context, game: str | None = None, where: Literal["dm", "here"] | None = None
    ) -> None:
        await self._create(ctx, game, where)

    @press("char.create")
    async def create_pressed(self, ctx: Context) -> None:
        await self._create(ctx, ctx.press.arg or None, None)

    async def _create(self, ctx: Context, game: str | None, where: str | None) -> None:
        drafts = [record for record in await _drafts(ctx) if record.value.answering]
        if game is None and ctx.tx.campaign is None and drafts and not ctx.caller.guild_id:
            ctx.out.chat = dialogue.ask(ctx, drafts[0], in_channel=False)
            return
        if game is None and ctx.tx.campaign is None:
            games = [Button(phrase(f"choice-{key}"), "char.create", arg=key) for key in ctx.games]
            raise Offer("create-which-game", games)
        chosen = ctx.games[game] if game else require_campaign(ctx)
        await begin(ctx, chosen, here=where == "here" if where else self.bot.settings.message_content)

    @press("draft.answer", reads=True, anywhere=True)
    async def open_form(self, ctx: Context) -> None:
        """The Answer button: the same question, in a form."""
        record = await _pressed_draft(ctx)
        question = dialogue.question_of(ctx, record.value)
        assert question is not None
        field = Field(
            "text",
            phrase(f"ask-{question.key}"),
            hint=phrase(f"example-{question.key}"),
            long=True,
            required=True,
        )
        opener = Button(phrase("button-answer"), "draft.answer", record.id, record.value.step)
        ctx.open(Form(phrase("draft-title"), [field], replace(opener, verb="draft.save"), opener))

    @press("draft.save", anywhere=True)
    async def save_form(self, ctx: Context) -> None:
        """Take an answer given in that form."""
        record = await _pressed_draft(ctx)
        _go_on(ctx, record, await dialogue.take(ctx, record, ctx.press.fields["text"]))

    @press("draft.skip", "draft.back", "draft.cancel", "draft.done", anywhere=True)
    async def move(self, ctx: Context) -> None:
        """Skip, Back, Cancel and Done."""
        record = await _pressed_draft(ctx)
        _go_on(ctx, record, await dialogue.make(ctx, record, ctx.press.verb.removeprefix("draft.")))

    @press("draft.marks", anywhere=True)
    async def mark(self, ctx: Context) -> None:
        """The menu that ticks summons, or traumas to share."""
        record = await _pressed_draft(ctx, any_step=True)
        questions = ctx.games[record.value.game].dialogue.questions
        marks = next(question.marks for question in questions if question.key == ctx.press.arg)
        assert marks is not None
        record.value = replace(record.value, sheet=marks[1](record.value.sheet, ctx.press.values))
        _go_on(ctx, record, None)


async def begin(ctx: Context, game: Game[Any], *, here: bool) -> None:
    """Start or resume the caller's draft for this table. Their other drafts wait."""
    caller, campaign = ctx.caller, ctx.tx.campaign
    if caller.guild_id and not caller.server_installed:
        raise Refusal("needs-bot-in-server")
    table_id = campaign.id if campaign and campaign.game == game.key else 0
    if not table_id and game.portability is None:
        if campaign:
            raise Refusal(
                "import-other-game",
                found=phrase(f"choice-{game.key}"),
                game=phrase(f"choice-{campaign.game}"),
            )
        require_campaign(ctx, [game.key])
    drafts = await _drafts(ctx)
    record = next((r for r in drafts if (r.value.game, r.value.campaign) == (game.key, table_id)), None)
    if record is None:
        blank = game.dialogue.draft(game.dialogue.blank, ctx.language, table_id)
        record = ctx.tx.add(blank, scope=caller.id, owner=caller.id)
    here = here and bool(caller.guild_id)
    record.value = replace(record.value, language=ctx.language, channel=caller.channel_id, here=here)
    _make_answering(ctx, record)
    ctx.out.chat = dialogue.ask(ctx, record, in_channel=here)
    if caller.guild_id:
        ctx.reply_private(
            Card(lines=[phrase("draft-begun-here" if here else "draft-begun-dm")], rows=[[seating.PASTE]])
        )
        if not here:
            ctx.out.chat_by_dm = lambda again: _begin_without_dms(again, game)


async def _begin_without_dms(ctx: Context, game: Game[Any]) -> None:
    await begin(ctx, game, here=True)
    ctx.out.private_replies[0] = replace(ctx.out.private_replies[0], lines=[phrase("draft-dms-closed")])


async def _drafts(ctx: Context) -> list[DraftRecord]:
    await ctx.tx.load_scope(ctx.caller.id)
    return ctx.tx.all(Draft, ctx.caller.id)


async def answering_draft(ctx: Context) -> DraftRecord | None:
    return next((record for record in await _drafts(ctx) if record.value.answering), None)


def _make_answering(ctx: Context, chosen: DraftRecord) -> None:
    for record in ctx.tx.all(Draft, ctx.caller.id):
        record.value = replace(record.value, answering=record is chosen)


async def _pressed_draft(ctx: Context, *, any_step: bool = False) -> DraftRecord:
    record = next((record for record in await _drafts(ctx) if record.id == ctx.press.record_id), None)
    if record is None:
        raise Refusal("draft-not-yours")
    if not any_step and ctx.press.arg != str(record.value.step):
        raise Refusal("draft-moved-on")
    return record


def _go_on(ctx: Context, record: DraftRecord, closing: Card | None) -> None:
    if closing is None:
        _make_answering(ctx, record)
    ctx.out.chat = closing or dialogue.ask(ctx, record, in_channel=bool(ctx.caller.guild_id))
    ctx.out.chat_in_place = True


async def take_chat(ctx: Context, text: str, *, withheld: bool) -> None:
    record, in_channel = await answering_draft(ctx), bool(ctx.caller.guild_id)
    if record is None:
        ctx.out.chat = notice(phrase("dm-pointer"))
        return
    if record.value.last_request == ctx.caller.request_id:
        return
    record.value = replace(record.value, last_request=ctx.caller.request_id)
    question = dialogue.question_of(ctx, record.value)
    try:
        if not text:
            raise Refusal("draft-reply-needs-ping" if withheld else "draft-nothing-read")
        if in_channel and question and question.private and not dialogue.move_named(text):
            raise Refusal("draft-not-in-the-open")
        ctx.out.chat = await dialogue.take(ctx, record, text) or dialogue.ask(
            ctx, record, in_channel=in_channel
        )
    except Refusal as refusal:
        # Asking again, buttons and all, keeps the newest message one that can be replied to.
        offer = Offer(refusal.phrase.key, [], **refusal.phrase.args)
        offer.card = dialogue.ask(ctx, record, refusal.phrase, in_channel=in_channel)
        raise offer from None
